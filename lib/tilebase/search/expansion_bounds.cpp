// With a consistent heuristic, A* expands every board whose f = g* + h is below the distance, and
// none whose f is above it. Only the boards in between depend on the order of moves and on ties.
// BFS and uniform-cost search are the case h = 0.

#include <numeric>

#include "tilebase/search/frontiers.hpp"
#include "tilebase/search/incremental.hpp"
#include "tilebase/search/problem.hpp"

namespace tilebase {
namespace {

/// A Sweep visits, by rising g, every board whose f is at most the distance.
template <typename Heuristic, typename Pool, typename Frontier>
struct Sweep {
  using State = Heuristic::State;
  using Estimate = Heuristic::Estimate;
  static constexpr bool is_packed = std::is_same_v<State, PackedBoard>;  ///< Each move costs 1.

  const Problem& problem;
  const Heuristic& heuristic;
  Pool& pool;
  Frontier frontier;
  int distance;
  State start = Heuristic::state_of(problem.start);
  State goal = Heuristic::state_of(problem.goal);
  Estimate start_h = static_cast<Estimate>(problem.estimate_of(problem.start));
  StopPoller poller{problem.options.stop};
  std::size_t waiting = 0;
  std::vector<int> fewest = {};  ///< The fewest moves that give each node its g.
  std::vector<std::uint64_t> at_f = std::vector<std::uint64_t>(distance + 1);  ///< Not the goal.
  int first_sight = distance;  ///< The least f of a board that has the goal as a successor.
  int shortest = 0;            ///< The fewest moves that an optimal path has.
  std::uint64_t pops = 0;      ///< For a program that queues every successor, seen or not.
  std::uint64_t beyond = 0;    ///< The successors whose f is above the distance.

  /// The move back changes only the sums that `allows` needs.
  void run(bool steps_back) {
    pool.clear();
    reach(start, Problem::no_move, 0, start_h, 0);
    for (; waiting > 0; --waiting, poller.step()) {
      const NodeId id = frontier.pop();
      pool.reserve(2 * max_listed_cells, {}) ? void() : throw std::bad_alloc();
      const auto& node = pool[id];
      const State board = board_of(node.key, goal.shape(), node.blank);
      const int moves = is_packed ? node.g : fewest[number(id)];
      if (!node.is_waiting || board == goal) {
        shortest = node.is_waiting ? moves : shortest;
        continue;
      }
      const auto f = static_cast<int>(node.g + node.h);
      const auto visit = [&](const State& child, Move move, int cost) {
        first_sight = child == goal ? std::min(first_sight, f) : first_sight;
        reach(child, move, node.g + cost, heuristic.after(node.h, board, child), moves + 1);
        return false;
      };
      ++at_f[f];
      std::ignore = problem.any_child(board, steps_back ? Problem::no_move : node.move, visit);
    }
  }

  void reach(const State& board, Move move, int g, Estimate h, int moves) {
    if (g + h > distance) {
      ++beyond;
      return;
    }
    std::uint32_t& slot = pool.slot(key_of(board));
    if (auto* seen = pool.node_in(slot); seen == nullptr || seen->g > g) {
      seen != nullptr ? void(seen->is_waiting = false) : void();
      const typename Pool::Node node{key_of(board), {}, {}, g, h, move, true, board.blank()};
      frontier.push(pool.add(node, slot));
      is_packed ? void() : fewest.push_back(moves);
      ++waiting;
    } else if (!is_packed && seen->g == g) {
      int& known = fewest[seen - &pool[NodeId::start]];
      known = std::min(known, moves);
    }
    ++pops;
  }

  [[nodiscard]] ExpansionBounds bounds(bool tests_on_generation) const {
    const int last = tests_on_generation ? first_sight : distance;
    const std::uint64_t below = std::reduce(at_f.begin(), at_f.begin() + last, std::uint64_t{0});
    const int at_least = tests_on_generation && problem.metric.has_costs() ? 0 : shortest;
    return {std::max<std::uint64_t>(below + (last < distance ? 1 : 0), at_least),
            below + at_f[last]};
  }

  /// A blind search may count every board that it has seen. In A* that would hide a weak heuristic.
  [[nodiscard]] bool allows(std::uint64_t count) {
    constexpr std::uint64_t largest_tree = 20'000'000;  // Its queue would take gigabytes.
    return count >= std::max<std::uint64_t>(bounds(true).least, 1) - 1 &&
           (count <= pops + (is_informed(problem.options.algorithm) ? 0 : beyond) ||
            (count <= largest_tree && has_tree_of(count, start, start, 0, start_h)));
  }

  /// Tells whether so many paths stay within the distance, and never step straight back.
  // NOLINTBEGIN(misc-no-recursion): no deeper than the distance.
  bool has_tree_of(std::uint64_t& left, const State& board, State parent, int g, Estimate h) {
    poller.step();
    const auto goes_on = [&](const State& child, Move /*move*/, int cost) {
      return child != parent &&
             has_tree_of(left, child, State(board), g + cost, heuristic.after(h, board, child));
    };
    return g + h <= distance &&
           (--left == 0 || problem.any_child(board, Problem::no_move, goes_on));
  }
  // NOLINTEND(misc-no-recursion)
};

/// The defaults are those of a search that has no bounds.
struct Findings {
  std::optional<ExpansionBounds> bounds = {};
  bool allows_count = true;
};

Findings swept(const Board& start, const Board& goal, const SearchOptions& given,
               std::optional<int> distance, std::optional<std::uint64_t> count) {
  if (!has_expansion_bounds(goal.shape(), given) || !is_solvable(start, goal)) {
    return {};
  }
  SearchOptions options = given;
  if (options.algorithm == Algorithm::bfs && options.metric.has_costs()) {
    options.metric = {};
    distance.reset();
  }
  if (!distance) {
    const Path path =
        search(start, goal, {.max_nodes = no_node_limit, .metric = options.metric}).moves;
    distance = options.metric.length(start, path);
  }
  const Problem problem(start, goal, options);
  const auto with = [&](const auto& heuristic, auto& pool, auto frontier) {
    Sweep sweep{problem, heuristic, pool, std::move(frontier), *distance};
    sweep.run(count.has_value());
    return Findings{sweep.bounds(problem.test_on_generation), !count || sweep.allows(*count)};
  };
  if (!options.metric.is_single_tile()) {
    NodePool<Board, double> pool;
    const Weighted<AnyHeuristic> by_g{{problem}, 0};
    return with(by_g, pool, Heap{pool, by_g, Priority::f, Ties::fifo});
  }
  if (!is_informed(options.algorithm)) {
    return with(ZeroHeuristic(), thread_pool(), Queue());
  }
  return options.heuristic == Heuristic::linear_conflict
             ? with(LinearConflict(goal), thread_pool(), Queue())
             : with(TileCosts(options.heuristic, goal), thread_pool(), Queue());
}

}  // namespace

bool has_expansion_bounds(Shape shape, const SearchOptions& options) {
  return capabilities(shape).is_listable &&
         (options.algorithm == Algorithm::bfs || options.algorithm == Algorithm::ucs ||
          (options.algorithm == Algorithm::astar && options.weight == 1 &&
           !options.has_user_heuristic()));
}

std::optional<ExpansionBounds> expansion_bounds(const Board& start, const Board& goal,
                                                const SearchOptions& options,
                                                std::optional<int> distance) {
  return swept(start, goal, options, distance, std::nullopt).bounds;
}

bool is_possible_count(std::uint64_t count, const Board& start, const Board& goal,
                       const SearchOptions& options, std::optional<int> distance) {
  return swept(start, goal, options, distance, count).allows_count;
}

}  // namespace tilebase
