#pragma once

#include <string>

#include "answering/input.hpp"
#include "answering/record.hpp"

namespace tilebase::cli {

// The commands that look a board up share these options and functions.

inline constexpr Option effort_option{
    "max-nodes", "N", "End a search after expanding N boards, with the bound proved so far."};

inline constexpr Option steps_option{"steps", "",
                                     "Draw each board along the path, or show why there is none."};

inline constexpr std::string_view distance_columns = "board,goal,solvable,distance";
inline constexpr std::string_view solve_columns = "board,goal,solvable,distance,moves,source";

/// Returns an Effort that honours --max-nodes, and shows the bound of a long search as it rises.
Effort effort_of(const Arguments& arguments);

enum class Wanted : std::uint8_t { distance, path };

/// Asks the oracle, with the question's share of the threads.
Answer look_up(const Question& question, const Effort& effort, Wanted wanted = Wanted::path);

/// Returns the fields of `distance_columns`, and also `lower_bound` if a limit ended the search.
Record distance_record(const Context& context, const Question& question, const Answer& answer);

/// Returns the same fields as `distance_record`, followed by the moves and their source.
Record solve_record(const Context& context, const Question& question, const Answer& answer);

/// Looks the board up, and appends one of those two records as a line of JSON or CSV.
Exit answer_with_record(const Context& context, const Effort& effort, Wanted wanted,
                        const Question& question, std::string& text);

/// Returns the answer's exit code. If a limit ended the search, it also notes how far that got.
Exit exit_for(const Question& question, const Answer& answer);

/// Words the answer, as in "4 moves from 283104765 to spiral". It adds "at least" if a limit ended
/// the search, and explains why there is no path if the board is unsolvable.
std::string describe(Context& context, const Question& question, const Answer& answer);

/// Notes that --steps has no effect, if it was given with a format that has no drawings.
void note_unused_steps(const Context& context);

/// Draws the boards along a path, or only those at its two ends if it is very long.
std::string draw_steps(const Context& context, const Board& start, const Path& path);

}  // namespace tilebase::cli
