#include <unordered_map>

#include "answering/input.hpp"
#include "answering/outputs.hpp"
#include "commands/commands.hpp"
#include "pictures/pictures.hpp"
#include "tilebase/operations/plain_reports.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {

namespace {

constexpr Option histogram_option{"svg", "FILE", "Draw the histogram as a picture."};

/// Draws a bar to an eighth of a character, and never so short that it cannot be seen.
std::string bar(std::uint64_t count, std::uint64_t largest) {
  constexpr std::array<std::string_view, 8> ends{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  constexpr std::uint64_t width = 50;
  const auto eighths = std::max<std::uint64_t>(8 * width * count / largest, 1);
  return fmt::format("{:█<{}}{}", "", eighths / 8, ends.at(eighths % 8));
}

std::string histogram_text(const GoalStatistics& stats) {
  TextTable table({"distance", "boards", "<"});
  const std::uint64_t largest = std::ranges::max(stats.counts);
  for (std::size_t distance = 0; distance < stats.counts.size(); ++distance) {
    if (const std::uint64_t count = stats.counts[distance]; count > 0) {
      table.add({std::to_string(distance), with_commas(count), bar(count, largest)});
    }
  }
  return table.text();
}

std::string hardest_text(const GoalStatistics& stats, const Metric& metric) {
  constexpr std::size_t most = 10;
  std::string text =
      fmt::format("The hardest, at {}:\n", describe_length(stats.max_distance, metric));
  for (const Board& board : std::span(stats.hardest).first(std::min(most, stats.hardest.size()))) {
    text += fmt::format("  {}\n", to_string(board));
  }
  if (stats.hardest.size() > most) {
    text += fmt::format("  and {} more\n", with_commas(stats.hardest.size() - most));
  }
  return text;
}

std::string database_text(const Tablebase& tablebase) {
  if (!tablebase.database()) {
    return "There is no database.\n";
  }
  TextTable table({"<size", "<goal", "<kind", "bytes"});
  for (const TableInfo& each : tablebase.stored_tables()) {
    table.add({to_string(each.goal.shape()), goal_name(each.goal, each.metric),
               std::string(each.kind), with_commas(each.bytes)});
  }
  return fmt::format("{} holds {}:\n{}", printable(tablebase.database()->string()),
                     counted(tablebase.stored_tables().size(), "table"), table.text());
}

std::string mean_text(double mean, const Metric& metric) {
  return metric.has_costs() ? fmt::format("a cost of {:.2f}", mean)
                            : fmt::format("{:.2f} moves", mean);
}

std::string prose(const GoalStatistics& stats, const Metric& metric, const Tablebase& tablebase) {
  return fmt::format("On {}, {} boards reach {}, {} {} on average and at most {}.\n\n{}\n{}\n{}",
                     to_string(stats.goal.shape()), with_commas(stats.states),
                     goal_name(stats.goal, metric), metric.has_costs() ? "at" : "in",
                     mean_text(stats.mean_distance, metric), stats.max_distance,
                     histogram_text(stats), hardest_text(stats, metric), database_text(tablebase));
}

std::string verdict_on(const GeneratorStatistics& stats) {
  constexpr Names<GeneratorStatistics::Bias, 4> sentences{
      {"Their distances are not those of a uniform sample.",
       "The blank is on some cells more often than on others.",
       "They repeat more often than chance allows.",
       "Their tiles are nearer home, or farther from it, than in a uniform sample."}};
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

std::string beside_uniform(const GeneratorStatistics& stats, const Metric& metric) {
  if (stats.unsolvable == stats.boards) {
    return "None is solvable, so there is nothing to test.\n";
  }
  if (stats.counts.empty()) {
    const double mean = stats.manhattan_sum / static_cast<double>(stats.boards - stats.unsolvable);
    return fmt::format(
        "Their mean Manhattan distance is {:.2f}, and a uniform sample's is {:.2f}.\n", mean,
        stats.uniform_manhattan);
  }
  TextTable table({"distance", "boards", "uniform"});
  const double share = total_of(stats.counts) / total_of(stats.population);
  for (std::size_t distance = 0; distance < stats.counts.size(); ++distance) {
    const double expected = share * static_cast<double>(stats.population[distance]);
    if (constexpr double least_shown = 0.05;
        stats.counts[distance] > 0 || expected >= least_shown) {
      table.add({std::to_string(distance), with_commas(stats.counts[distance]),
                 fmt::format("{:.1f}", expected)});
    }
  }
  return fmt::format("The solvable ones take {} on average, and a uniform sample {:.2f}.\n\n{}",
                     mean_text(mean_of(stats.counts), metric), mean_of(stats.population),
                     table.text());
}

/// Prints how the boards of -f compare with a uniform sample, with a report for each goal among
/// them.
void report_on_generator(Context& context) {
  Printer printer(context, GeneratorReport(Oracle::in_memory(blank_last({2, 2}))));
  std::vector<GeneratorReport> reports;
  std::unordered_map<Board, std::size_t> places;
  read_every_board(context, {}, printer, [&](const InputBoard& input) {
    const auto [place, is_new] = places.emplace(input.goal.value(), reports.size());
    if (is_new) {
      reports.emplace_back(context.oracle(*input.goal));
    }
    reports[place->second].add(input.board);
  });
  if (std::ranges::all_of(reports, [](const auto& each) { return each.counts.empty(); })) {
    context.arguments.note_unused({&metric_option}, "above 12 cells, where no distance is tested");
  }
  printer.begin();
  for (const GeneratorReport& report : reports) {
    context.format == Format::text
        ? printer.print_text(verdict_on(report) + beside_uniform(report, context.metric))
        : printer.print(report);
  }
}

Exit run_stats(const CommandLine& arguments) {
  Context context(arguments);
  if (arguments.has(file_option)) {
    arguments.forbid_together(file_option, {&histogram_option});
    arguments.note_unused({&replace_option}, "without --svg");
    report_on_generator(context);
    return Exit::ok;
  }
  note_no_input(arguments);
  const auto file = output_file(arguments, histogram_option, svg_kind);
  const GoalStatistics report(context.complete_oracle());
  Printer printer(context, GoalReport::Layer());
  if (context.format == Format::text) {
    out() += prose(report, context.metric, context.tablebase());
  } else if (context.format == Format::json) {
    printer.print(GoalReport{report, context.tablebase().stored_tables()});
  } else {
    for (std::size_t distance = 0; const std::uint64_t count : report.counts) {
      printer.print(GoalReport::Layer{distance++, count});
    }
  }
  if (file) {
    file->finish(histogram_svg(report.goal, context.metric, report.counts, report.mean_distance));
  }
  return Exit::ok;
}

}  // namespace

Command stats_command() {
  return {
      .name = "stats",
      .summary = "Shows a goal's histogram, and what the database holds.",
      .description =
          "That needs at most 12 cells. With -f it compares a generator's boards of any size with "
          "a "
          "uniform sample, and tests them for bias.",
      .options = Options{&histogram_option, &replace_option, &file_option} + layout_options(),
      .examples = {"tilebase stats --goal spiral", "tilebase stats --size 2x4 --svg histogram.svg"},
      .run = run_stats,
      .unused = {&notation_option}};
}

}  // namespace tilebase::cli
