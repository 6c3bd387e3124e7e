#include "tilebase/report/sample.hpp"

#include <utility>

#include <fmt/format.h>

#include "answering/sample_output.hpp"
#include "answering/sampling.hpp"
#include "answering/scramble_tally.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr Option distance_option{
    .name = "distance",
    .value = "N|A-B,...",
    .help = "Only boards at this proved distance, or in this range. A list gives --count of each.",
    .check = [](std::string_view text) { parse_distance_list(text); }};
constexpr Option walk_option{
    .name = "walk",
    .value = "N",
    .help =
        "Scrambles of N random moves from the goal, none undoing the last. A note tells how "
        "much nearer they are.",
    .most = max_moves};
constexpr Option count_option{"count", "N", "How many boards. By default 10."};
constexpr Option all_option{"all", "", "Every such board, in lexicographic order."};
constexpr Option unsolvable_option{"unsolvable", "", "Boards that cannot reach the goal."};

void note_unused_sample_options(const Context& context) {
  const Arguments& arguments = context.arguments;
  note_unused_reading_options(arguments);
  if (arguments.has(all_option)) {
    arguments.note_ignored({&seed_option}, "with --all");
  }
  const bool is_text = context.format == Format::text;
  const bool needs_distances =
      !is_text || arguments.has(distance_option) || arguments.has(walk_option);
  if (arguments.has(unsolvable_option)) {
    arguments.note_ignored({&notation_option, &effort_option, &search_timeout_option},
                           "with --unsolvable");
  } else if (needs_distances) {
    note_unused_limits(arguments, context.goal_alone().shape(), arguments.has(distance_option));
  } else {
    arguments.note_ignored({&effort_option, &search_timeout_option},
                           "on text, which has no distances");
  }
  if (is_text && !arguments.has(unsolvable_option)) {
    arguments.note_ignored({&notation_option}, "on text, which has no paths");
  }
  if (!needs_distances) {
    arguments.note_ignored({&db_option}, "on text without --distance, beyond being opened");
  }
}

Exit draw_at(DistanceRange range, Context& context, const Sample& sample, SampleOutput& output) {
  bool has_drawn = false;
  try {
    sample.draw(context.oracle(context.goal_alone()), range, [&](const DrawnBoard& next) {
      has_drawn = true;
      output.print(next);
    });
    return Exit::ok;
  } catch (const Stopped&) {
    output.catch_up();
    note(fmt::format(
        "{} ended the search for {} board{}; one so far away may be costly to prove, or not exist",
        sample.options.effort.is_limited() ? name_of_limit(context.arguments) : "a fixed limit",
        has_drawn ? "another" : "a", where(range)));
    return Exit::limit;
  }
}

Exit draw_walks(std::uint64_t moves, Context& context, const Sample& sample) {
  SampleOutput output(context, "walk");
  ScrambleTally tally(context, moves, sample.options);
  const Oracle& oracle = tally.oracle();
  sample.scramble(oracle, moves, [&](const Board& board, const Path& back) {
    output.print({board, oracle.goal(), oracle}, {tally.measure(board, back)},
                 std::to_string(moves));
  });
  output.catch_up();
  if (sample.options.count > 0) {
    note(tally.text(sample.options.count));
  }
  return output.finish();
}

Exit run_sample(const Arguments& arguments) {
  arguments.forbid_together(all_option, count_option);
  arguments.forbid_together(unsolvable_option, distance_option);
  for (const Option* other : {&distance_option, &unsolvable_option, &all_option}) {
    arguments.forbid_together(walk_option, *other);
  }
  Context context(arguments);
  note_unused_sample_options(context);
  const Board goal = context.goal_alone();
  DrawOptions options{arguments.number(count_option).value_or(DrawOptions().count),
                      seed_of(arguments), effort_of(arguments).or_usual_for(goal.shape())};
  options.effort.threads = context.threads;
  const Sample sample{options, arguments.has(all_option), arguments.has(unsolvable_option), note};
  if (const auto moves = arguments.number(walk_option)) {
    return draw_walks(*moves, context, sample);
  }
  const auto list = arguments.text(distance_option);
  SampleOutput output(context, list ? "uniform" : "");
  Exit exit = Exit::ok;
  if (list) {
    for (const DistanceRange range : parse_distance_list(*list)) {
      exit = worse(exit, draw_at(range, context, sample, output));
    }
  } else {
    sample.draw(Oracle::live(goal), std::nullopt, [&](const auto& next) { output.print(next); });
  }
  return worse(output.finish(), exit);
}

}  // namespace

Command sample_command() {
  return {.name = "sample",
          .operands = "",
          .summary = "Draws boards: uniformly, at a proved distance, or by scrambling.",
          .description =
              "Text is one board a line. JSON and CSV label each with its distance and an optimal "
              "path.",
          .options = {&distance_option, &walk_option, &count_option, &all_option, &seed_option,
                      &unsolvable_option, &search_timeout_option, &effort_option},
          .examples = {"tilebase sample --distance 20 --count 5 --seed 7",
                       "tilebase sample --all --format csv > boards.csv"},
          .run = run_sample};
}

}  // namespace tilebase::cli
