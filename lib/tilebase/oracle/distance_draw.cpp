// Draws boards at given distances on a size of any kind. It counts work in nodes, so a seed always
// gives the same boards, unless a timeout is so short that it changes the way of drawing.

#include <tuple>

#include <fmt/format.h>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/oracle/listing.hpp"
#include "tilebase/oracle/scramble.hpp"
#include "tilebase/pattern/partitions.hpp"
#include "tilebase/puzzle/board_set.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/tableless/optimal_walks.hpp"

namespace tilebase {
namespace {

/// Random 4x4 boards are at these distances often enough to be drawn by rejection.
constexpr DistanceRange common_on_fifteen{.least = 38, .most = 62};
constexpr int least_common_multi_tile = 27;

/// No multi-tile 4x4 board is over 43 moves from a corner goal, and any other goal is within two of
/// one.
constexpr int max_multi_tile_distance = 45;

using MaybeBoard = std::optional<DrawnBoard>;

/// A Way gives one more board, which may have come before, or nothing if this try failed.
using Way = std::function<MaybeBoard(Random&, Effort&)>;

/// Follows a board's optimal path to the first board that is in range, unless the path skips those.
MaybeBoard first_in(DistanceRange range, Board board, const Answer& far, const Metric& metric) {
  std::span rest(far.found_moves);
  std::int64_t left = far.lower_bound;
  while (left > range.most) {
    const auto move = metric.first_move(rest);
    left -= metric.length(board, move);
    board = follow_path(board, move).board;
    rest = rest.subspan(move.size());
  }
  const DrawnBoard drawn{board, false, Path(rest.begin(), rest.end())};
  return left >= range.least ? std::optional(drawn) : std::nullopt;
}

/// Tries the walks with a seed of its own. The choice of way then does not depend on the boards
/// that are drawn, which would favour the easy ones. Some boards take many times the mean, so a
/// limit on the effort must leave room for that.
bool are_affordable(const UniformWalks& walks, const Oracle& oracle, const Effort& effort) {
  constexpr int boards = 3;
  const std::uint64_t usual = Effort::brief_for(oracle.goal().shape()).max_nodes * 3 / 2;
  Effort account{.max_nodes = std::min(usual, effort.max_nodes / 4),
                 .stop = timed(effort, oracle.stop(), 0.25).stop};
  Random random(0);
  int found = 0;
  while (found < boards && walks.draw(random, account)) {
    ++found;
  }
  oracle.stop().throw_if_due();
  return found == boards;
}

Way by_uniform_walks(const Board& goal, UniformWalks walks) {
  return [goal, walks = std::move(walks)](Random& random, Effort& account) {
    const auto walk = walks.draw(random, account);
    return walk ? MaybeBoard({follow_path(goal, *walk).board, true, backwards(*walk)})
                : std::nullopt;
  };
}

/// Draws from all the boards of 4x4, and keeps one that its pattern databases put in range.
Way by_rejection(const Oracle& oracle, DistanceRange distances) {
  return [=](Random& random, Effort& account) -> MaybeBoard {
    const Board board = solvable_board(oracle.goal(), random);
    const int least = estimate(Heuristic::linear_conflict, board, oracle.goal(), oracle.metric());
    const bool has_wrong_parity = oracle.metric().is_single_tile() &&
                                  distances.least == distances.most &&
                                  (distances.most - least) % 2 != 0;
    if (least > distances.most || has_wrong_parity) {
      return std::nullopt;
    }
    account.longest = distances.most;
    const Answer found = oracle.measure(board, account);
    const bool is_in_range = found.lower_bound <= distances.most &&
                             distances.contains(unless_at_limit(found, account.stop).lower_bound);
    return is_in_range ? std::optional(DrawnBoard{board}) : std::nullopt;
  };
}

/// The farthest boards of a size are too rare for that. This solves the farthest-looking of many
/// boards, and takes the one at the least distance on its path. A failure doubles their number.
Way by_descending(const Oracle& oracle, int distance) {
  constexpr std::uint64_t most_looks = 1U << 20U;
  return [=, looks = std::uint64_t{256}](Random& random, Effort& account) mutable -> MaybeBoard {
    const Board& goal = oracle.goal();
    const auto look = [&](const Board& each) { return manhattan_distance({each, goal}); };
    Board board = goal;
    for (std::uint64_t i = 0; i < looks && !is_spent(account); ++i) {
      board = std::ranges::max(board, solvable_board(goal, random), {}, look);
    }
    const Answer far = unless_at_limit(oracle.first_solution(board, account), account.stop);
    if (far.distance < distance) {
      looks = std::min(2 * looks, most_looks);
      account.max_nodes = looks == most_looks ? 0 : account.max_nodes;
      return std::nullopt;
    }
    return first_in({distance, distance}, board, far, oracle.metric());
  };
}

/// Solves scrambles, and keeps those that are in range, so that none is chosen for being easy. Each
/// board is meant for some distance there. The scrambles grow until most fall just short of it,
/// since a near one is the quicker to rule out.
Way by_scrambling(const Oracle& oracle, DistanceRange range) {
  const int top = std::min(range.most == INT_MAX ? range.least : range.most, max_proved_distance);
  // Stored tables find some optimal path sooner than the first, and the others do not.
  const auto solve = oracle.source() == Source::database ? &Oracle::solve : &Oracle::first_solution;
  return [=, moves = top, wanted = -1](Random& random, Effort account) mutable -> MaybeBoard {
    wanted = wanted >= 0 ? wanted : top - static_cast<int>(random.below(top - range.least + 1));
    if (moves >= max_proved_distance) {  // No scramble gets so far.
      return by_descending(oracle, std::exchange(wanted, -1))(random, account);
    }
    const std::uint64_t length = (moves + random.below((moves / 4) + 1)) * (wanted + 1) / (top + 1);
    // The distance is odd just if the number of moves is.
    const Board board = random_walk(oracle.goal(), length + ((length + wanted) % 2), random);
    account.longest = range.most;
    const Answer found = std::invoke(solve, oracle, board, account);
    const bool is_too_far = found.lower_bound > range.most;
    if (is_too_far || unless_at_limit(found, account.stop).lower_bound < wanted) {
      moves += is_too_far ? -1 - (moves / 8) : 1 + (moves / 32);
      return std::nullopt;
    }
    wanted = -1;
    return DrawnBoard{board, false, found.found_moves};
  };
}

/// Costs seldom add up to just one distance. So in another metric this solves a scramble, and takes
/// the first board in range on its path. The scrambles grow while they fall short of the middle.
Way by_descending_scrambles(const Oracle& oracle, DistanceRange range) {
  const int wanted = range.most == INT_MAX ? range.least : std::midpoint(range.least, range.most);
  return [=, moves = 4](Random& random, Effort& account) mutable -> MaybeBoard {
    const Board board = random_walk(oracle.goal(), moves + random.below((moves / 4) + 1), random);
    const Answer far = unless_at_limit(oracle.first_solution(board, account), account.stop);
    moves += far.distance < wanted && moves < max_proved_distance ? 1 + (moves / 32) : 0;
    return far.distance < wanted ? std::nullopt : first_in(range, board, far, oracle.metric());
  };
}

/// Returns no way where there are only single-tile scrambles.
Way way_to(const Oracle& oracle, DistanceRange distances, const Effort& effort) {
  const Board& goal = oracle.goal();
  if (!oracle.metric().is_single_tile()) {
    const bool is_common = is_always_proved(goal.shape(), oracle.metric()) &&
                           distances.most >= least_common_multi_tile;
    return is_common ? by_rejection(oracle, distances) : by_descending_scrambles(oracle, distances);
  }
  if (goal.shape() == fifteen_puzzle && distances.most >= common_on_fifteen.least) {
    return distances.least <= common_on_fifteen.most ? by_rejection(oracle, distances)
                                                     : by_descending(oracle, distances.least);
  }
  if (distances.most <= UniformWalks::longest) {
    if (UniformWalks walks(goal, distances.least, distances.most);
        are_affordable(walks, oracle, effort)) {
      return by_uniform_walks(goal, std::move(walks));
    }
  }
  return {};
}

/// Tells whether the boards may be so few that a draw could run out of them, and can be listed.
bool is_worth_listing(const Board& goal, DistanceRange distances, std::uint64_t count) {
  constexpr double walks_a_board = 20;
  return can_list_near(goal, distances.most) &&
         UniformWalks(goal, distances.least, distances.most).count() <=
             walks_a_board * static_cast<double>(count);
}

/// A Lane draws one board after another, whatever the others do.
struct Lane {
  Way way;
  Random random;
  MaybeBoard next = {};

  /// Finds a board that has not been drawn, or nothing if only known ones turn up.
  void advance(Effort account, const BoardSet& drawn) {
    constexpr int most_repeats = 1000;
    constexpr int most_failures = 10'000;
    for (int repeats = 0, failures = 0; repeats < most_repeats;) {
      auto found = way(random, account);
      if (found && !drawn.contains(found->board)) {
        next = std::move(found);
        return;
      }
      ++(found ? repeats : failures);
      if (is_spent(account) || failures == most_failures) {
        refuse_at_limit(account.stop);
      }
    }
  }
};

/// Most of those scrambles miss their distance, so they have lanes for several threads. Their
/// number is fixed, so that the boards do not depend on the threads.
std::vector<Lane> lanes_for(const Oracle& oracle, DistanceRange range, const DrawOptions& options) {
  const Way way = way_to(oracle, range, options.effort);
  // The boards at one distance would otherwise be made of the same moves as those at another.
  const auto seed = seed_from(fmt::format("{} {}-{}", options.seed, range.least, range.most));
  std::vector<Lane> lanes;
  while (lanes.size() < (way ? 1 : 16)) {
    lanes.push_back({way ? way : by_scrambling(oracle, range), Random(seed + lanes.size())});
  }
  return lanes;
}

/// Has as many lanes find a board each as are still wanted, and visits the new ones. At a limit it
/// visits those that were found, and then throws. Returns whether there was a new one.
bool draw_round(std::span<Lane> lanes, const Oracle& oracle, const DrawOptions& options,
                BoardSet& drawn, const std::function<void(const DrawnBoard&)>& visit) {
  const std::size_t before = drawn.size();
  lanes = lanes.first(std::min<std::uint64_t>(lanes.size(), options.count - before));
  const auto take_boards = [&] {
    for (Lane& lane : lanes) {
      if (const auto next = std::exchange(lane.next, {}); next && drawn.insert(next->board)) {
        visit(*next);
      }
    }
  };
  try {
    parallel_for(lanes.size(), options.effort.threads, [&](std::size_t lane, int /*worker*/) {
      const Stop stop = timed(options.effort, oracle.stop()).stop;
      lanes[lane].advance({.max_nodes = options.effort.max_nodes, .stop = stop}, drawn);
    });
  } catch (const Stopped&) {
    take_boards();
    throw;
  }
  take_boards();
  return drawn.size() > before;
}

}  // namespace

DrawCount draw_at_distances(const Oracle& oracle, DistanceRange distances,
                            const DrawOptions& options,
                            const std::function<void(const DrawnBoard&)>& visit) {
  const Board& goal = oracle.goal();
  distances.least = std::max(distances.least, 0);
  if (oracle.is_complete() && !capabilities(goal.shape()).is_listable) {
    // The draw needs the whole table, which takes seconds to make. The timeout bounds that too.
    std::ignore = oracle.with_stop(timed(options.effort, oracle.stop()).stop).histogram();
  }
  const bool counts_tiles = oracle.metric().is_single_tile();
  if (oracle.is_complete() || (counts_tiles ? is_worth_listing(goal, distances, options.count)
                                            : list_near(oracle, distances).has_value())) {
    const Population population = Population::at_distances(oracle, distances);
    population.draw(options.count, options.seed, [&](const Board& board) { visit({board}); });
    return {std::min(options.count, population.size()), options.count >= population.size()};
  }
  require_drawable(goal.shape(), options.count);
  if (distances.least > distances.most || options.count == 0 ||
      (goal.shape() == fifteen_puzzle && !oracle.metric().has_costs() &&
       distances.least > (counts_tiles ? max_fifteen_distance : max_multi_tile_distance))) {
    return {.is_every_one = options.count > 0};
  }
  if (distances.least > max_proved_distance && !oracle.metric().has_costs()) {
    throw InputError(ErrorCode::bad_option, fmt::format("no distance above {} can be proved",
                                                        with_commas(max_proved_distance)));
  }
  std::vector<Lane> lanes = lanes_for(oracle, distances, options);
  BoardSet drawn;
  while (draw_round(lanes, oracle, options, drawn, visit)) {
  }
  return {drawn.size()};
}

}  // namespace tilebase
