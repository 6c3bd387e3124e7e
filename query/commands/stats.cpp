#include <algorithm>

#include <fmt/format.h>

#include "answering/input.hpp"
#include "answering/outputs.hpp"
#include "answering/record.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "commands/commands.hpp"
#include "judging/generator_report.hpp"
#include "pictures/pictures.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {
namespace {

constexpr Option histogram_option{"svg", "FILE", "Draw the histogram as a picture."};

/// Draws a bar to an eighth of a character, and never so short that it cannot be seen.
std::string bar(std::uint64_t count, std::uint64_t largest) {
  constexpr std::array<std::string_view, 9> blocks{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  constexpr std::uint64_t width = 50;
  std::string text;
  for (auto left = std::max<std::uint64_t>(8 * width * count / largest, 1); left > 0;) {
    const std::uint64_t eighths = std::min<std::uint64_t>(left, 8);
    text += blocks.at(eighths);
    left -= eighths;
  }
  return text;
}

std::string histogram_text(const GoalStatistics& stats) {
  TextTable table({"distance", "boards", "<"});
  for (std::size_t distance = 0; distance < stats.counts.size(); ++distance) {
    table.add({std::to_string(distance), with_commas(stats.counts[distance]),
               bar(stats.counts[distance], std::ranges::max(stats.counts))});
  }
  return table.text();
}

std::string hardest_text(const GoalStatistics& stats) {
  constexpr std::size_t most = 10;
  std::string text = fmt::format("The hardest, at {} moves:\n", stats.max_distance);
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
  for (const auto& [goal, kind, bytes] : tablebase.stored_tables()) {
    table.add({to_string(goal.shape()), goal_name(goal), std::string(kind), with_commas(bytes)});
  }
  return fmt::format("{} holds {}:\n{}", printable(tablebase.database()->string()),
                     counted(tablebase.stored_tables().size(), "table"), table.text());
}

std::string prose(const GoalStatistics& stats, const Tablebase& tablebase) {
  return fmt::format(
      "On {}, {} boards reach {}, in {:.2f} moves on average and at most {}.\n\n{}\n{}\n{}",
      to_string(stats.goal.shape()), with_commas(stats.states), goal_name(stats.goal),
      stats.mean_distance, stats.max_distance, histogram_text(stats), hardest_text(stats),
      database_text(tablebase));
}

Json record_of(const GoalStatistics& stats, const Tablebase& tablebase) {
  Json record{{"size", to_string(stats.goal.shape())},
              {"goal", to_string(stats.goal)},
              {"states", stats.states},
              {"max_distance", stats.max_distance},
              {"mean_distance", stats.mean_distance},
              {"counts", stats.counts},
              {"hardest", each_of(stats.hardest, [](auto& board) { return to_string(board); })},
              {"tables", Json::array()}};
  for (const auto& [goal, kind, bytes] : tablebase.stored_tables()) {
    record["tables"].push_back(
        {{"size", to_string(goal.shape())}, {"goal", to_string(goal)}, {"bytes", bytes}});
  }
  return record;
}

std::string histogram_csv(const GoalStatistics& stats) {
  std::string text = "distance,count\n";
  for (std::size_t distance = 0; distance < stats.counts.size(); ++distance) {
    text += fmt::format("{},{}\n", distance, stats.counts[distance]);
  }
  return text;
}

Exit run_stats(const Arguments& arguments) {
  Context context(arguments);
  if (arguments.has(file_option)) {
    arguments.forbid_together(file_option, histogram_option);
    arguments.note_ignored({&replace_option}, "without --svg");
    report_on_generator(context);
    return Exit::ok;
  }
  note_no_input(arguments);
  const auto file = output_file(arguments, histogram_option, svg_kind);
  const GoalStatistics stats(context.complete_oracle());
  const Tablebase& tablebase = context.tablebase();
  if (context.format == Format::text) {
    out() += prose(stats, tablebase);
  } else {
    out() += context.format == Format::json ? json_line(record_of(stats, tablebase))
                                            : histogram_csv(stats);
  }
  if (file) {
    file->finish(histogram_svg(stats.goal, stats.counts, stats.mean_distance));
  }
  return Exit::ok;
}

}  // namespace

Command stats_command() {
  return {
      .name = "stats",
      .operands = "",
      .summary = "Shows a goal's histogram, and what the database holds.",
      .description =
          "With -f it sets a generator's boards beside a uniform draw, and tests them for bias. It "
          "works on up to 12 cells.",
      .options = {&histogram_option, &replace_option, &file_option, &pairs_option, &fields_option,
                  &board_field_option, &goal_field_option},
      .examples = {"tilebase stats --goal spiral", "tilebase stats --size 2x4 --svg histogram.svg"},
      .run = run_stats,
      .unused = {&notation_option}};
}

}  // namespace tilebase::cli
