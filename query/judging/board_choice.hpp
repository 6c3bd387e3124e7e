// The boards that a check runs on, where the user gives some or leaves some out.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "answering/input.hpp"
#include "tilebase/operations/check_solver.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase::cli {

/// A GoalGroup is a goal, and those of the given boards that have it. Each group gets one report.
struct GoalGroup {
  Board goal;
  std::vector<InputBoard> inputs = {};

  /// Returns the boards in their order, without repeats.
  [[nodiscard]] std::vector<Board> boards() const {
    std::vector<Board> boards = each_of(inputs, &InputBoard::board);
    std::unordered_set<Board> seen;
    std::erase_if(boards, [&](const Board& board) { return !seen.insert(board).second; });
    return boards;
  }

  /// Works like `boards`, and notes how many it leaves out as unsolvable.
  [[nodiscard]] std::vector<Board> solvable_boards() const {
    std::vector<Board> all = boards();
    const auto lost = std::erase_if(all, [&](auto& each) { return !is_solvable(each, goal); });
    if (lost > 0) {
      note(counted(lost, "unsolvable board") +
           " left out, since only a solvable one has a distance");
    }
    return all;
  }

  /// Returns the kept fields of the record whose board a report shows, or else of the only record.
  [[nodiscard]] KeptFields kept(const auto& counterexample) const {
    const auto record = std::ranges::find_if(inputs, [&](const InputBoard& input) {
      return counterexample ? input.board == counterexample->board : inputs.size() == 1;
    });
    return record != inputs.end() ? record->kept : KeptFields();
  }
};

/// Reads the boards in these arguments and in the files of -f, and groups them in the order in
/// which their goals first come. With neither, the run's own goal has a group with no boards.
/// Throws InputError for the first board that is bad.
inline std::vector<GoalGroup> read_goal_groups(const Context& context,
                                               std::span<const std::string> texts,
                                               Printer& printer) {
  std::vector<GoalGroup> groups;
  std::unordered_map<Board, std::size_t> places;
  read_every_board(context, texts, printer, [&](const InputBoard& input) {
    const auto [place, is_new] = places.emplace(input.goal.value(), groups.size());
    if (is_new) {
      groups.push_back({.goal = *input.goal});
    }
    groups[place->second].inputs.push_back(input);
  });
  if (groups.empty()) {
    groups.push_back({.goal = context.goal_alone()});
  }
  return groups;
}

inline constexpr Option board_option{.name = "board",
                                     .value = "BOARD",
                                     .help = "Try just this board. May be repeated.",
                                     .repeats = true};

inline constexpr Option check_seed_option{
    "seed", "TEXT",
    "A number or any text, which chooses the boards. By default 1, or with --in a fresh one."};

inline constexpr Option jobs_option{
    .name = "jobs",
    .value = "N",
    .help = "Try N boards at once. By default 1, or one for each core with --algorithm.",
    .least = 1,
    .most = 256};

/// Returns all that choose the boards or bound the run. A run on one board needs none of them.
inline Options board_choice_options() {
  Options options =
      SolverRequest::options() + Options{&board_option, &jobs_option} + input_options();
  std::ranges::replace(options, &seed_option, &check_seed_option);
  return options;
}

/// Notes the options that have no effect, given whether the user has named the boards.
inline void note_unused_choices(const Arguments& arguments, bool boards_are_given) {
  boards_are_given ? arguments.note_unused(SolverRequest::choice(), "with --board or -f")
                   : note_no_input(arguments, "without --board or -f");
  if (boards_are_given && !arguments.has(file_option)) {
    arguments.note_unused(SolverRequest::distances(), "with --board");
  } else if (arguments.has(max_distance_option)) {
    arguments.note_unused({&skip_unsolvable_option}, "with --max-distance, which implies it");
  }
}

/// Returns the boards of a file, without those that the limits on distance leave out. A solvable
/// one whose distance cannot be proved counts as within, unless its bound is beyond.
inline std::vector<Board> within_limits(std::vector<Board> boards, const Oracle& oracle,
                                        const CheckOptions& options) {
  Effort effort = Effort::usual_for(oracle.goal().shape(), oracle.metric());
  effort.longest = options.max_distance.value_or(effort.longest);
  std::erase_if(boards, [&](const Board& board) {
    if (!is_solvable(board, oracle.goal())) {
      return !options.unsolvable || options.max_distance.has_value();
    }
    if (!options.min_distance && !options.max_distance) {
      return false;
    }
    const Answer answer = oracle.measure(board, effort);
    if (!answer.distance) {
      oracle.stop().throw_if_due();
    }
    return answer.lower_bound > effort.longest || answer.upper_bound() < options.min_distance;
  });
  return boards;
}

inline constexpr const char* no_board_is_left =
    "none of the boards is within the limits that were given";

/// Gives the options the boards of the group, and returns the oracle that judges them.
inline Oracle prepare_check(Context& context, const GoalGroup& group, CheckOptions& options,
                            const Stop& budget = {}) {
  // A test for solvability is judged by parity, and needs no large table.
  const bool needs_table =
      options.format.kind != AnswerKind::solvable || capabilities(group.goal.shape()).is_listable;
  const Oracle oracle = needs_table ? context.oracle(group.goal, budget) : context.live(group.goal);
  options.boards = context.arguments.has(file_option)
                       ? within_limits(group.boards(), oracle.with_stop(budget), options)
                       : group.boards();
  return oracle;
}

}  // namespace tilebase::cli
