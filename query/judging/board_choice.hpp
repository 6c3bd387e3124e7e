#pragma once

#include "answering/goal_groups.hpp"
#include "answering/sampling.hpp"
#include "cli/shared_options.hpp"

namespace tilebase::cli {

// These options of `check-solver` choose its boards, and bound its run.

inline constexpr Option board_option{.name = "board",
                                     .value = "BOARD",
                                     .help = "Try just this board. May be repeated.",
                                     .repeats = true};

inline constexpr Option check_seed_option{
    "seed", "TEXT",
    "A number or any text, which chooses the boards. By default 1, or with --in a fresh one."};

/// Returns them all. A run on one board needs none of them.
Options board_choice_options();

/// Throws InputError for options that contradict each other.
CheckOptions check_options(const Context& context);

/// Notes the options that have no effect, given whether the user has named the boards.
void note_unused_choices(const Context& context, bool boards_are_given);

/// Returns the group's boards, without those of a file that the limits on distance leave out.
std::vector<Board> boards_within_limits(const Context& context, const Oracle& oracle,
                                        const GoalGroup& group, const CheckOptions& options);

}  // namespace tilebase::cli
