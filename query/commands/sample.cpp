#include <fmt/format.h>

#include "answering/lookup.hpp"
#include "answering/sampling.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr Option distance_option{.name = "distance",
                                 .value = "N|A-B",
                                 .help = "Only boards at this distance, or in this range.",
                                 .check = [](std::string_view text) { parse_distances(text); }};
constexpr Option count_option{"count", "N", "How many boards. By default 10."};
constexpr Option all_option{"all", "", "Every such board, in lexicographic order."};
constexpr Option unsolvable_option{"unsolvable", "", "Boards that cannot reach the goal."};

Population population_of(Context& context) {
  if (const auto distances = context.arguments.text(distance_option)) {
    const DistanceRange range = parse_distances(*distances);
    return Population::at_distances(context.complete_oracle(), range);
  }
  return context.arguments.has(unsolvable_option) ? Population::unsolvable(context.goal_alone())
                                                  : Population::solvable(context.goal_alone());
}

void draw(const Arguments& arguments, const Population& population,
          const Population::Visit& visit) {
  const auto count = arguments.number(count_option).value_or(10);
  const auto seed = seed_of(arguments);
  if (population.size() == 0) {
    note("there are 0 such boards");
  } else if (arguments.has(all_option)) {
    population.for_each(visit);
  } else {
    if (count > population.size()) {
      note(fmt::format("only {} such {}; here is every one", with_commas(population.size()),
                       population.size() == 1 ? "board exists" : "boards exist"));
    }
    population.draw(count, seed, visit);
  }
}

void note_unused_sample_options(const Context& context) {
  const Arguments& arguments = context.arguments;
  note_unused_reading_options(arguments);
  if (arguments.has(all_option)) {
    arguments.note_ignored({&seed_option}, "with --all");
  }
  if (arguments.has(unsolvable_option)) {
    arguments.note_ignored({&notation_option, &effort_option}, "with --unsolvable");
  } else if (context.format == Format::text) {
    arguments.note_ignored({&notation_option, &effort_option}, "on text, which has no paths");
  }
  if (context.format == Format::text && !arguments.has(distance_option)) {
    arguments.note_ignored({&db_option}, "on text without --distance, beyond being opened");
  }
}

Exit run_sample(const Arguments& arguments) {
  arguments.forbid_together(all_option, count_option);
  arguments.forbid_together(unsolvable_option, distance_option);
  Context context(arguments);
  note_unused_sample_options(context);
  const Population population = population_of(context);
  const Effort effort = effort_of(arguments);
  if (context.format != Format::text && !arguments.has(unsolvable_option)) {
    static_cast<void>(context.oracle(context.goal_alone()));  // A refusal must precede any output.
  }
  Batch batch(
      context,
      {.columns = std::string(solve_columns),
       .answer = std::bind_front(answer_with_record, std::cref(context), effort, Wanted::path),
       .for_searches = arguments.has(unsolvable_option) ? nullptr : &effort_option});
  draw(arguments, population, [&](const Board& board) {
    if (context.format == Format::text) {
      out().append(to_string(board)).push_back('\n');
      flush_if_full();
    } else {
      batch.add({.board = board, .goal = std::nullopt, .line = 0});
    }
  });
  return batch.finish();
}

}  // namespace

Command sample_command() {
  return {.name = "sample",
          .operands = "",
          .summary = "Draws boards uniformly, without repeats.",
          .description =
              "Text is one board a line. JSON and CSV label each with its distance and an optimal "
              "path.",
          .options = {&distance_option, &count_option, &all_option, &seed_option,
                      &unsolvable_option, &effort_option},
          .examples = {"tilebase sample --distance 20 --count 5 --seed 7",
                       "tilebase sample --all --format csv > boards.csv"},
          .run = run_sample};
}

}  // namespace tilebase::cli
