#pragma once

#include <optional>
#include <string>

#include "answering/input.hpp"
#include "answering/record.hpp"

namespace tilebase::cli {

// The commands that run live searches share these options and functions.

inline constexpr Option algorithm_option{"algorithm", "NAME", "The search to run.",
                                         algorithm_names};
inline constexpr Option heuristic_option{
    "heuristic", "NAME",
    "The estimate of the distance. By default manhattan. hamming means misplaced.",
    heuristic_names};
inline constexpr Option max_nodes_option{
    "max-nodes", "N",
    "End a search after expanding N boards. By default "
    "4,000,000, or 100,000,000 for ids and idastar; fewer above 16 cells."};
inline constexpr Option no_parity_check_option{
    "no-parity-check", "",
    "Search an unsolvable board to the end, instead of telling it by parity."};

inline constexpr std::string_view search_columns =
    "board,goal,algorithm,heuristic,estimate,outcome,length,moves,expanded,generated,enqueued,"
    "max_frontier,seconds,distance";

/// Returns the given options, followed by those that tune any search.
Options with_search_options(Options options);

SearchOptions search_options(const Context& context);

/// Tells the user of each option that was given but that none of these algorithms uses.
void note_unused_search_options(const Context& context, std::span<const Algorithm> algorithms);

/// Returns the time in a unit that suits it, as in "35 us" or "1.20 s".
std::string duration_text(double seconds);

}  // namespace tilebase::cli
