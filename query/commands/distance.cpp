#include <fmt/format.h>

#include "answering/lookup.hpp"
#include "commands/commands.hpp"

namespace tilebase::cli {
namespace {

void append_text(std::optional<int> distance, std::string& text) {
  if (distance) {
    const fmt::format_int digits(*distance);
    std::ranges::copy(digits.data(), digits.data() + digits.size(), std::back_inserter(text));
    text.push_back('\n');
  } else {
    text += "unsolvable\n";
  }
}

Exit run_distance(const Arguments& arguments) {
  Context context(arguments);
  const Lookup lookup(context, Wanted::distance);
  const auto answer_one = [&](const Question& question, std::string& text) {
    // A million small boards take so little time that even making a Finding for each would show.
    if (context.format == Format::text && is_looked_up(question)) {
      append_text(question.oracle.distance(question.board), text);
      return Exit::ok;
    }
    const Finding finding = lookup.find(question);
    if (context.format != Format::text) {
      return lookup.append_record(question, finding, text);
    }
    if (finding.is_open()) {
      text += "unproved\n";
    } else {
      append_text(finding.has_path() ? std::optional(finding.lower_bound) : std::nullopt, text);
    }
    return lookup.exit_for(question, finding);
  };
  return answer_boards(context, lookup.answerer(answer_one));
}

}  // namespace

Command distance_command() {
  return {.name = "distance",
          .operands = "[BOARD]...",
          .summary = "Prints the fewest moves from each board to the goal.",
          .description =
              "There is one line for each board: the number, unsolvable, unproved at a limit, or "
              "error for a bad board.",
          .options = with_layout_options({&file_option, &search_timeout_option, &effort_option}),
          .examples = {"tilebase distance 867254301",
                       "tilebase distance -f boards.txt --goal spiral --format csv"},
          .run = run_distance,
          .unused = {&notation_option}};
}

}  // namespace tilebase::cli
