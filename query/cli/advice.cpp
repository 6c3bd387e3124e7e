#include "cli/advice.hpp"

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

std::string advice_on_database(ErrorCode code, const std::string& build) {
  switch (code) {
    case ErrorCode::database_missing:
      return "; make it with: " + build;
    case ErrorCode::database_empty:
      return "; fill it with: " + build;
    case ErrorCode::database_foreign:
      return "; name another file, or move this one away and run: " + build;
    case ErrorCode::database_too_new:
      return "; use a newer tilebase, or move the file away and run: " + build;
    case ErrorCode::database_damaged:
      return "; repair it with: " + build + " --repair";
    default:
      return "";
  }
}

std::string advice_on_readings(const std::string& first, const std::string& second) {
  if (first == second) {
    return first == "moves" ? "; --extract picks one, and --answer steps joins them"
                            : "; --extract picks one";
  }
  if (first == "any" || second == "any") {
    return fmt::format("; give --answer {} or --extract", first == "any" ? second : first);
  }
  return fmt::format("; give --answer {} or --answer {}", first, second);
}

/// Returns the part of the message that names a bad goal, or nothing if the fault is a board's.
std::string goal_at_fault(const Error& error) {
  constexpr std::string_view ending = "is not a board: ";
  const std::string message = error.what();
  return error.facts().contains("goal") ? message.substr(0, message.rfind(ending)).append(ending)
                                        : "";
}

}  // namespace

std::string with_advice(const Error& error) {
  std::string message = error.what();
  Error::Facts facts = error.facts();
  const std::string subject = goal_at_fault(error);  // Two causes are reworded after it.
  switch (error.code()) {
    case ErrorCode::unknown_symbol:
      return message + "; if it is the blank, name it with --blank";
    case ErrorCode::no_blank:
      return message + fmt::format("; if {0} is the blank, give --blank {0}", facts["tile"]);
    case ErrorCode::ambiguous_size:
      return message.insert(message.find_last_not_of(')') + 1, "; say which with --size");
    case ErrorCode::unknown_size:
      return message + ", or what --size says";
    case ErrorCode::unexpected_size:
      return subject +
             fmt::format("the board is {}, and --size says {}", facts["size"], facts["expected"]);
    case ErrorCode::count_or_board:
      return message + "; if it is a board itself, give --size";
    case ErrorCode::transposed_list:
      return message + "; give --column-major";
    case ErrorCode::header_or_board:
      return message + fmt::format(", and if it is a board, give --fields 1-{}", facts["cells"]);
    case ErrorCode::bad_record:
      return message + (facts.contains("field")
                            ? ", or give --board-field " + shell_word(facts["field"])
                            : "");
    case ErrorCode::more_than_a_board:
      return message +
             (subject.empty()
                  ? "; --board-field or --fields picks a board out of each line, and --pairs "
                    "reads a start and its goal"
                  : "");
    case ErrorCode::goal_after_start:
      return message + "; a pipe is not read ahead, so name the file with -f, or give --pairs";
    case ErrorCode::doubtful_goal:
      return message +
             (facts.contains("field")
                  ? fmt::format(
                        "; if it is, give --goal-field {0}, and if not, --keep {0} or --goal",
                        shell_word(facts["field"]))
                  : "; label the goal as in 'goal: spiral', or give --pairs, or --goal if it is "
                    "none of these boards");
    case ErrorCode::tile_for_direction:
      return message + ", and tile numbers need --notation number";
    case ErrorCode::ambiguous_answer:
      return message + advice_on_readings(facts["first"], facts["second"]);
    case ErrorCode::no_table:
      return message + "; other sizes are searched, and need none";
    default:
      if (facts.contains("answered")) {
        return message + "; a pipe is not read ahead, so name the file with -f, or give --size";
      }
      return facts.contains("path")
                 ? message + advice_on_database(error.code(), build_command(facts["path"]))
                 : message;
  }
}

std::string build_command(const std::filesystem::path& database) {
  return "tilebase-build --db " + shell_word(database.string());
}

}  // namespace tilebase::cli
