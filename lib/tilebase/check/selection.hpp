#pragma once

#include <algorithm>
#include <climits>
#include <ranges>
#include <utility>
#include <vector>

#include <boost/dynamic_bitset.hpp>
#include <fmt/format.h>

#include "tilebase/check/candidates.hpp"
#include "tilebase/check/solver_check.hpp"
#include "tilebase/oracle/population.hpp"
#include "tilebase/puzzle/board_set.hpp"
#include "tilebase/support/random.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {

/// A run has this many unsolvable boards among the others.
inline constexpr std::size_t unsolvable_count = 4;

/// A Selection chooses the boards to try on a solver. It goes by properties of the table alone, and
/// never chooses a board twice. Any call may throw Stopped.
struct Selection {
  Oracle oracle;
  int least_distance;
  Candidates candidates;
  std::size_t room;  ///< So many more may be chosen.
  BoardSet taken = {};
  std::vector<Board> chosen = {};

  /// Chooses boards in an order that shows faults early: the goal, the very shallow ones, one of
  /// each distance up to the hardest, and then tricky boards mixed with more of each distance.
  /// Returns how many of them it takes to have one of each of their distances.
  std::size_t take_first_run(std::vector<Board> unsolvable) {
    // The shallow boards get at most an eighth of a short run.
    const std::size_t share = room / 8;
    for (auto& layer : candidates.by_distance | std::views::take(shallow_distance + 1)) {
      while (chosen.size() <= share && take_from(layer)) {
      }
    }
    constexpr std::size_t shortest_with_unsolvable = 4;
    const std::size_t kept_back = !unsolvable.empty() && room >= shortest_with_unsolvable ? 1 : 0;
    take_ladder(room - kept_back);
    const std::size_t end_of_ladder = chosen.size();
    take_mixture(std::move(unsolvable));
    return end_of_ladder;
  }

  /// Returns up to `count` boards nearer the goal than one that failed. Those on its optimal path
  /// come first, since they often fail for the same cause. Tricky and slightly nearer ones follow.
  std::vector<Board> shallower_than(const Board& failed, std::size_t count) {
    room = count;
    const auto path = oracle.path(failed).value_or(Path{});
    const auto along = replay(failed, path);
    const auto distance = static_cast<std::size_t>(oracle.metric().length(failed, path));
    for (std::size_t i = along.size(); i-- > 0;) {
      if (oracle.metric().length(along[i], std::span(path).subspan(i)) >= least_distance) {
        take(along[i]);
      }
    }
    for (const Board& board : candidates.tricky) {
      if (room > count / 2 && oracle.distance(board) < static_cast<int>(distance)) {
        take(board);
      }
    }
    constexpr std::size_t nearest_distances = 6;
    const std::size_t end = std::min(distance, candidates.by_distance.size());
    for (bool took = true; took;) {
      took = false;
      for (std::size_t layer = end - std::min(end, nearest_distances); layer < end; ++layer) {
        took |= take_from(candidates.by_distance[layer]);
      }
    }
    return std::exchange(chosen, {});
  }

  bool take(const Board& board) {
    if (taken.size() % steps_between_looks == steps_between_looks - 1) {
      oracle.stop().throw_if_due();
    }
    if (room == 0 || !taken.insert(board)) {
      return false;
    }
    --room;
    chosen.push_back(board);
    return true;
  }

  bool take_from(std::vector<Board>& boards) {
    bool took = false;
    while (!took && room > 0 && !boards.empty()) {
      took = take(boards.back());
      boards.pop_back();
    }
    return took;
  }

  /// Takes one board of each distance not yet seen, or of `most` evenly spaced distances.
  void take_ladder(std::size_t most) {
    const std::size_t first =
        chosen.empty() ? least_distance : oracle.distance(chosen.back()).value() + 1;
    std::vector<std::vector<Board>*> layers;  // With costs, many distances have no board.
    for (auto& layer : candidates.by_distance | std::views::drop(first)) {
      layer.empty() ? void() : layers.push_back(&layer);
    }
    // Costs give more distances than most runs have boards, so half is left for the tricky ones.
    const std::size_t rungs =
        std::min(layers.size(), oracle.metric().has_costs() ? (most + 1) / 2 : most);
    for (std::size_t rung = 1; rung <= rungs; ++rung) {
      take_from(*layers[(rung * layers.size() / rungs) - 1]);
    }
  }

  void take_mixture(std::vector<Board> unsolvable) {
    constexpr int tricky_per_plain = 3;
    for (bool took = true; took;) {
      took = take_from(unsolvable);
      for (auto& layer : candidates.by_distance | std::views::reverse) {
        for (int i = 0; i < tricky_per_plain; ++i) {
          took |= take_from(candidates.tricky);
        }
        took |= take_from(layer);
      }
    }
  }
};

inline std::vector<Board> unsolvable_boards(const Oracle& oracle, const CheckOptions& options) {
  if (!options.unsolvable || options.max_distance) {
    return {};
  }
  const Board& goal = oracle.goal();
  auto boards =
      Population::unsolvable(goal, oracle.stop()).draw(unsolvable_count - 1, options.seed);
  boards.push_back(with_last_tiles_swapped(goal));
  return boards;
}

/// A BoardList has the boards that a check tries on a solver, in their order.
struct BoardList {
  std::vector<Board> boards;
  /// A run that ends before this many has missed a distance, or for solvability a cell of the
  /// blank.
  std::size_t essential;
  /// Can give more boards, if the list was chosen by distance.
  std::optional<Selection> selection = {};
};

/// Returns how many boards the options ask for. Throws InputError if the size cannot support them.
inline std::size_t run_length(const Oracle& oracle, const CheckOptions& options) {
  const Shape shape = oracle.goal().shape();
  const bool tests_solvability = options.format.kind == AnswerKind::solvable;
  if (!options.boards.empty()) {
    return options.boards.size();
  }

  if (options.all) {
    require_listable(shape);
    const std::uint64_t solvable = solvable_count(shape);
    return solvable + (tests_solvability ? solvable : unsolvable_count);
  }
  require_holdable(shape, options.count.value_or(0));
  return options.count.value_or(oracle.is_complete() || tests_solvability ? 1000 : 200);
}

/// Returns for each cell the goal with its blank walked straight there, the nearest cells first.
/// On a large board it stops at about `most` of them, which leaves room for random boards.
inline std::vector<Board> blank_on_every_cell(const Board& goal, std::size_t most) {
  std::vector<Board> boards{goal};
  for (std::size_t next = 0; next < boards.size() && boards.size() < most; ++next) {
    for (const Move move : all_moves) {
      const auto board = boards[next].moved(move);
      if (board && std::ranges::count(boards, board->blank(), &Board::blank) == 0) {
        boards.push_back(*board);
      }
    }
  }
  return boards;
}

/// Each solvable board comes with its unsolvable twin. They are shuffled, so that no pattern in the
/// order gives the answer away.
inline BoardList boards_for_solvability(const Oracle& oracle, const CheckOptions& options) {
  const Board& goal = oracle.goal();
  const std::size_t count = run_length(oracle, options);
  auto solvable = blank_on_every_cell(goal, std::max<std::size_t>(max_cells, count / 4));
  const std::size_t essential = 2 * solvable.size();
  Population::solvable(goal, oracle.stop())
      .draw((count + 1) / 2, options.seed, [&](const Board& board) { solvable.push_back(board); });
  BoardSet taken;
  std::array<std::vector<Board>, 2> parts;
  for (const Board& board : solvable) {
    for (const Board& twin : {board, with_last_tiles_swapped(board)}) {
      if (taken.size() < count && taken.insert(twin)) {
        parts.at(taken.size() <= essential ? 0 : 1).push_back(twin);
      }
    }
  }
  Random random(options.seed);
  BoardList list{.boards = random.shuffled(parts[0]), .essential = parts[0].size()};
  std::ranges::copy(random.shuffled(parts[1]), std::back_inserter(list.boards));
  return list;
}

/// Without a complete table the distances are not known beforehand, so every board may be new.
inline std::size_t boards_until_each_distance(const Oracle& oracle, std::span<const Board> boards) {
  if (!capabilities(oracle.goal().shape()).is_listable || !oracle.is_complete()) {
    return boards.size();
  }
  boost::dynamic_bitset<> seen(oracle.histogram().size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const auto distance = oracle.distance(boards[i]);
    count = distance && !seen.test_set(*distance) ? i + 1 : count;
  }
  return count;
}

/// Throws InputError as `run_length` does, or if no board is far enough. Throws Stopped.
inline BoardList choose_boards(const Oracle& oracle, const CheckOptions& options) {
  if (options.nodes && !has_expansion_bounds(oracle.goal().shape(), *options.nodes)) {
    throw InputError(ErrorCode::bad_option,
                     "counts of nodes are judged for bfs, ucs and astar, on up to 10 cells",
                     {{"option", "nodes"}});
  }
  if (!options.boards.empty()) {
    return {options.boards, boards_until_each_distance(oracle, options.boards)};
  }
  if (options.format.kind == AnswerKind::solvable) {
    return boards_for_solvability(oracle, options);
  }
  const std::size_t count = run_length(oracle, options);
  const DistanceRange range{std::max(options.min_distance.value_or(0), 0),
                            std::max(options.max_distance.value_or(INT_MAX), 0)};
  Selection selection{oracle, range.least, Candidates::gather(oracle, range, count, options.seed),
                      count};
  const std::size_t essential = selection.take_first_run(unsolvable_boards(oracle, options));
  if (options.min_distance && essential == 0) {
    throw InputError(
        ErrorCode::bad_option,
        fmt::format("no board {}was found at a distance of {} or more",
                    options.max_distance ? "within the limit " : "", *options.min_distance),
        {{"option", "min_distance"}});
  }
  return {std::exchange(selection.chosen, {}), essential, std::move(selection)};
}

}  // namespace tilebase
