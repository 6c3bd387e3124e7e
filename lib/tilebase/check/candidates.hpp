#pragma once

#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

#include "tilebase/oracle/listing.hpp"
#include "tilebase/oracle/scramble.hpp"
#include "tilebase/puzzle/board_set.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/board_index.hpp"

namespace tilebase {

/// Every board within this distance of the goal is a candidate.
inline constexpr int shallow_distance = 4;

using Layers = std::vector<std::vector<Board>>;

inline Layers all_boards(const Oracle& oracle, int max_distance) {
  Layers layers;
  StopPoller poller(oracle.stop());
  for (const Board& board : oracle.boards_at({.most = max_distance})) {
    poller.step();
    const std::size_t distance = oracle.distance(board).value();
    layers.resize(std::max(layers.size(), distance + 1));
    layers[distance].push_back(board);
  }
  return layers;
}

/// Counts each board's optimal paths, and its paths that are two moves longer. Those make exactly
/// one move away from the goal, and count only if they never undo the move before. Returns the
/// boards that have one of the first kind, and the most of the second.
inline std::vector<Board> trickiest(const Oracle& oracle, const Layers& layers, int least) {
  constexpr std::size_t kept = 5000;
  const BoardIndex index(oracle.goal());
  const auto place = [&](const Board& board) { return index.find(board.packed()).value(); };
  std::vector<std::int64_t> optimal(index.size());
  std::vector<std::int64_t> longer(index.size());
  StopPoller poller(oracle.stop());
  const auto for_each_move = [&](const auto& visit) {
    for (const Board& board : layers | std::views::join) {
      poller.step();
      const std::size_t own = place(board);
      const auto distance = oracle.distance(board);
      for (const Move move : all_moves) {
        if (const auto next = board.moved(move)) {
          visit(own, place(*next), oracle.distance(*next) < distance);
        }
      }
    }
  };
  optimal[place(oracle.goal())] = 1;
  for_each_move([&](std::size_t own, std::size_t next, bool is_nearer) {
    optimal[own] += is_nearer ? optimal[next] : 0;
  });
  for_each_move([&](std::size_t own, std::size_t next, bool is_nearer) {
    // Whether the neighbour is nearer or farther, we subtract its paths that step straight back.
    const std::int64_t more = optimal[next] - optimal[own];
    longer[own] += is_nearer ? longer[next] + more : std::max<std::int64_t>(more, 0);
  });
  std::vector<std::pair<std::int64_t, Board>> ranked;
  for (const Board& board : layers | std::views::drop(least) | std::views::join) {
    poller.step();
    if (const std::size_t own = place(board); optimal[own] == 1 && longer[own] > 0) {
      ranked.emplace_back(-longer[own], board);
    }
  }
  std::ranges::stable_sort(ranked, poller.less(), &std::pair<std::int64_t, Board>::first);
  return each_of(ranked | std::views::take(kept), &std::pair<std::int64_t, Board>::second);
}

/// With costs, about one board in a hundred is cheapest to bring beside the goal by a way whose
/// last move makes it dearer than another. A search that tests for the goal on generation fails on
/// those.
inline std::vector<Board> with_a_dear_last_move(const Oracle& oracle, const Layers& layers,
                                                int least) {
  std::vector<std::pair<Oracle, int>> parents;
  oracle.metric().reversed().for_each_successor(oracle.goal(), [&](const Successor& last) {
    parents.emplace_back(Oracle::in_memory(last.board, oracle.metric()), last.cost);
  });
  std::vector<Board> boards;
  StopPoller poller(oracle.stop());
  for (const Board& board : layers | std::views::drop(std::max(least, 1)) | std::views::join) {
    poller.step();
    const auto way = [&](const auto& parent) {
      return std::pair(parent.first.distance(board).value(), parent.second);
    };
    const auto [before, last] = std::ranges::min(parents | std::views::transform(way));
    if (before + last > oracle.distance(board)) {
      boards.push_back(board);
    }
  }
  return boards;
}

/// A RandomWalkSampler finds boards of every distance in a space that is too large to list.
struct RandomWalkSampler {
  static constexpr std::uint64_t spacing = 6;

  const Oracle& oracle;
  DistanceRange distances;
  Random& random;
  const Metric& metric = oracle.metric();
  Layers layers = {};
  BoardSet seen = {};
  std::size_t found = 0;  ///< So many of the boards are far enough.

  Layers gather(std::uint64_t wanted) && {
    add(oracle.goal(), 0);
    metric.is_single_tile() ? add_shallow() : void();
    if (!is_always_proved(oracle.goal().shape(), metric)) {
      add_provable(wanted);
      return std::move(layers);
    }
    if (oracle.is_complete()) {
      const int hardest = static_cast<int>(oracle.histogram().size()) - 1;
      for (const Board& board : oracle.boards_at({.least = hardest - 1})) {
        add_path(board, 1);
      }
    }
    // Near the goal the boards run out, so the number of tries is bounded too.
    const std::size_t enough = found + wanted;
    for (std::uint64_t tries = 0; found < enough && tries < 4 * wanted; ++tries) {
      // The walk's length suits the greatest distance that is wanted.
      constexpr int well_mixed = 100;
      const std::uint64_t moves = (2 * std::min(distances.most, well_mixed)) + random.below(2);
      add_path(random_walk(oracle.goal(), moves, random), spacing);
    }
    return std::move(layers);
  }

  void add(const Board& board, int distance) {
    if (distance <= distances.most && seen.insert(board)) {
      found += distances.contains(distance) ? 1 : 0;
      layers.resize(std::max<std::size_t>(layers.size(), distance + 1));
      layers[distance].push_back(board);
    }
  }

  void add_shallow() {
    for (int distance = 0; distance < std::min(shallow_distance, distances.most); ++distance) {
      for (const Board& board : std::vector(layers[distance])) {
        for (const Move move : all_moves) {
          add(board.moved(move).value_or(board), distance + 1);
        }
      }
    }
  }

  /// On a large size, a random board may be too far away to be proved. So these are drawn at a
  /// distance that a simple solver can reach, or farther if the limits ask for that.
  void add_provable(std::uint64_t wanted) {
    const Shape shape = oracle.goal().shape();
    const int tenths = metric.is_single_tile() ? 10 : 5 * metric.greatest_cost(shape);
    const int usual_depth = 3 * tenths;
    const int deepest_unasked = 5 * tenths;
    const int depth = distances.most == DistanceRange().most ? usual_depth : deepest_unasked;
    const int least = std::min(distances.least, (max_proved_distance / 10 * tenths) + 1);
    const DistanceRange range{least, std::min(distances.most, std::max(depth, least + tenths))};
    // Twice as many as the paths should give, since they share their boards near the goal.
    const std::uint64_t count = std::min(
        wanted, 1 + (2 * spacing * wanted / std::max((range.most - least) * 10 / tenths, 1)));
    const DrawOptions options{count, random.below(Population::max_draws),
                              Effort::usual_for(shape, metric)};
    std::uint64_t next_spacing = 1;  // The first path gives a board of every distance.
    try {
      draw_at_distances(oracle, range, options, [&](DrawnBoard drawn) {
        // A single-tile scramble's own path may depend on the tables.
        if (!drawn.is_uniform && metric.is_single_tile()) {
          drawn.moves =
              unless_at_limit(oracle.first_solution(drawn.board), oracle.stop()).found_moves;
        }
        add_path(drawn.board, std::exchange(next_spacing, spacing), drawn.moves);
      });
    } catch (const Stopped&) {
      oracle.stop().throw_if_due();  // Otherwise there are just fewer boards.
    }
  }

  /// Adds `start`, and about one in `one_in` of the boards on its optimal path to the goal.
  void add_path(const Board& start, std::uint64_t one_in, const std::optional<Path>& path = {}) {
    oracle.stop().throw_if_due();
    const Path moves = path ? *path : oracle.path(start).value();
    const auto boards = replay(start, moves);
    for (std::size_t i = 0; i < boards.size();
         i += i < moves.size() ? metric.first_move(std::span(moves).subspan(i)).size() : 1) {
      if (i == 0 || random.below(one_in) == 0) {
        add(boards[i], static_cast<int>(metric.length(boards[i], std::span(moves).subspan(i))));
      }
    }
  }
};

/// Candidates are solvable boards of known distance, from which Selection chooses the boards to try
/// on a solver. Every list is in random order.
struct Candidates {
  /// All the boards if they can be listed. Otherwise they are the very shallow ones, the
  /// very hardest if those are known, and boards met along the optimal paths of random ones.
  Layers by_distance;

  /// A sloppy search is most likely to slip on these: they have one optimal path, and the most
  /// paths that are two moves longer. With costs they have a dear last move. There are none
  /// unless all the boards can be listed, nor in the multi-tile metric.
  std::vector<Board> tricky;

  /// Gathers about `wanted` boards or more, if so many lie at these distances. Throws Stopped.
  static Candidates gather(const Oracle& oracle, DistanceRange distances, std::uint64_t wanted,
                           std::uint64_t seed) {
    Random random(seed);
    const bool is_listed = capabilities(oracle.goal().shape()).is_listable && oracle.is_complete();
    Layers layers = is_listed ? all_boards(oracle, distances.most)
                              : RandomWalkSampler{oracle, distances, random}.gather(wanted);
    std::vector<Board> tricky;
    if (is_listed && !oracle.metric().is_multi_tile()) {
      const auto find = oracle.metric().has_costs() ? with_a_dear_last_move : trickiest;
      tricky = random.shuffled(find(oracle, layers, distances.least));
    }
    std::ranges::fill(layers | std::views::take(distances.least), std::vector<Board>());
    for (auto& layer : layers) {
      oracle.stop().throw_if_due();
      layer = random.shuffled(std::move(layer));
    }
    return {std::move(layers), std::move(tricky)};
  }
};

}  // namespace tilebase
