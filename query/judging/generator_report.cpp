#include "judging/generator_report.hpp"

#include <numeric>
#include <unordered_map>

#include <fmt/format.h>

#include "answering/input.hpp"
#include "answering/record.hpp"
#include "cli/output.hpp"
#include "tilebase/support/names.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view generator_columns = "size,goal,boards,unsolvable,repeats,counts,uniform";

std::string verdict_on(const GeneratorStatistics& stats) {
  constexpr Names<GeneratorStatistics::Bias, 3> sentences{
      {"Their distances are not those of a uniform draw.",
       "The blank is on some cells more often than on others.",
       "They repeat more often than chance allows."}};
  const auto biases = stats.biases();
  const std::string_view unless_biased =
      stats.unsolvable < stats.boards ? "NO BIAS FOUND" : "NOT TESTED";
  std::string text = fmt::format("{} for goal {}: {}, {} unsolvable, {}.\n",
                                 biases.empty() ? unless_biased : "NOT UNIFORM",
                                 goal_name(stats.goal()), counted(stats.boards, "board"),
                                 with_commas(stats.unsolvable), counted(stats.repeats, "repeat"));
  for (const auto bias : biases) {
    text += fmt::format("{}\n", sentences.of(bias));
  }
  return with_verdict_colour(text, biases.empty());
}

std::string beside_uniform(const GeneratorStatistics& stats) {
  if (stats.unsolvable == stats.boards) {
    return "None is solvable, so there is nothing to test.\n";
  }
  TextTable table({"distance", "boards", "uniform"});
  for (std::size_t distance = 0; distance < stats.counts.size(); ++distance) {
    const double expected = total_of(stats.counts) *
                            static_cast<double>(stats.population[distance]) /
                            total_of(stats.population);
    if (constexpr double least_shown = 0.05;
        stats.counts[distance] > 0 || expected >= least_shown) {
      table.add({std::to_string(distance), with_commas(stats.counts[distance]),
                 fmt::format("{:.1f}", expected)});
    }
  }
  return fmt::format(
      "The solvable ones take {:.2f} moves on average, and a uniform draw {:.2f}.\n\n{}",
      mean_of(stats.counts), mean_of(stats.population), table.text());
}

}  // namespace

void report_on_generator(Context& context) {
  KeptColumns kept(context, generator_columns);
  std::vector<GeneratorStatistics> reports;
  std::unordered_map<Board, std::size_t> places;
  read_every_board(context, {}, kept, [&](const InputBoard& input) {
    const auto [place, is_new] = places.emplace(input.goal.value(), reports.size());
    if (is_new) {
      reports.emplace_back(context.complete_oracle(*input.goal));
    }
    reports[place->second].add(input.board);
  });
  out() += kept.csv_header(generator_columns);
  for (const GeneratorStatistics& stats : reports) {
    if (context.format == Format::text) {
      out() += (&stats == reports.data() ? "" : "\n") + verdict_on(stats) + beside_uniform(stats);
      continue;
    }
    const Json record{{"size", to_string(stats.goal().shape())},
                      {"goal", context.text(stats.goal())},
                      {"boards", stats.boards},
                      {"unsolvable", stats.unsolvable},
                      {"repeats", stats.repeats},
                      {"counts", stats.counts},
                      {"uniform", stats.biases().empty()}};
    out() += record_line(context, record, generator_columns);
  }
}

}  // namespace tilebase::cli
