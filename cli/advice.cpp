#include "cli/advice.hpp"

#include <fmt/format.h>

#include "tilebase/operations/arguments.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

using enum ErrorCode;

constexpr auto advice = std::to_array<Advice>({
    {unknown_symbol, "; if it is the blank, name it with --blank"},
    {no_blank, "; if {0} is the blank, give --blank {0}", "tile"},
    {unknown_size, ", or what --size says"},
    {unexpected_size, ", as --size says"},
    {not_a_board, "; a pipe is not read ahead, so name the file with -f, or give --size",
     "answered"},
    {count_or_board, "; if it is a board itself, give --size"},
    {transposed_list, "; give --column-major"},
    {header_or_board, ", and if it is a board, give --fields 1-{0}", "cells"},
    {bad_record, ", or give --board-field {0}", "field"},
    {more_than_a_board, "", "goal"},
    {more_than_a_board,
     "; --board-field or --fields picks a board out of each line, and --pairs reads a start and "
     "its goal"},
    {goal_after_start, "; a pipe is not read ahead, so name the file with -f, or give --pairs"},
    {doubtful_goal, "; if it is, give --goal-field {0}, and if not, --keep {0} or --goal", "field"},
    {doubtful_goal,
     "; label the goal as in 'goal: spiral', or give --pairs, or --goal if it is none of these "
     "boards"},
    {tile_for_direction, ", and tile numbers need --notation number"},
    {bad_move, "; if the answer stands among other numbers, --extract picks it out", "numbers"},
    {no_table, "; other sizes are searched, and need none"},
    {database_missing, "; make it with: tilebase-build --db {0}", "path"},
    {database_empty, "; fill it with: tilebase-build --db {0}", "path"},
    {database_foreign,
     "; name another file, or move this one away and run: tilebase-build --db {0}", "path"},
    {database_too_new,
     "; use a newer tilebase, or move the file away and run: tilebase-build --db {0}", "path"},
    {database_damaged, "; repair it with: tilebase-build --db {0} --repair", "path"},
});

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

}  // namespace

std::string with_advice(const Error& error) {
  std::string message = error.what();
  if (error.code() == ambiguous_size) {
    return message.insert(message.find_last_not_of(')') + 1, "; say which with --size");
  }
  return message + (error.code() == ambiguous_answer
                        ? advice_on_readings(error.facts().at("first"), error.facts().at("second"))
                        : advice_on(error, advice, shell_word));
}

}  // namespace tilebase::cli
