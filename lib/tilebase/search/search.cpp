// Chooses the form of search that suits the options. The plain forms are in textbook/.

#include "tilebase/search/search.hpp"

#include <cmath>

#include <fmt/format.h>

#include "tilebase/search/frontiers.hpp"
#include "tilebase/search/graph_search.hpp"
#include "tilebase/search/ida_star.hpp"
#include "tilebase/search/incremental.hpp"

namespace tilebase {
namespace {

/// A Dispatcher compiles each algorithm for each form of heuristic, and runs the one asked for.
template <typename Tree>
struct Dispatcher {
  const Problem& problem;
  Tree tree;
  double start_h;
  const SearchOptions& options = problem.options;
  Priority by = options.algorithm == Algorithm::greedy ? Priority::h : Priority::f;
  TreeRecorder recorder{options.tree};  ///< The slower forms are not compiled again with NoTree.

  /// Takes an incremental form where one exists, and otherwise the form that serves every case.
  [[nodiscard]] SearchResult run() const {
    const bool is_packed =
        capabilities(problem.goal.shape()).is_packed && options.metric.is_single_tile();
    const AnyHeuristic any{problem};
    NodePool<Board, double> own_pool;  // The thread's pool may be needed by a user's heuristic.
    if (options.algorithm == Algorithm::ucs) {  // It is A* with an estimate of 0.
      return is_packed ? with_buckets<Priority::f>(ZeroHeuristic()) : weighted(own_pool, any);
    }
    if (!is_informed(options.algorithm)) {
      return is_packed ? uninformed(thread_pool(), ZeroHeuristic(), tree)
                       : uninformed(own_pool, Weighted<AnyHeuristic>{any, 1}, recorder);
    }
    if (const Heuristic built_in = options.heuristic; is_packed && !options.has_user_heuristic()) {
      if (built_in == Heuristic::misplaced || built_in == Heuristic::manhattan) {
        return incremental(TileCosts(built_in, problem.goal));
      }
      if (built_in == Heuristic::linear_conflict) {
        return incremental(LinearConflict(problem.goal));
      }
    }
    if (options.batch_heuristic && is_best_first(options.algorithm) && options.tree == nullptr) {
      const Weighted<AnyHeuristic> later{{.problem = problem, .is_put_off = true}, options.weight};
      const BatchingHeap heap{{own_pool, later, by, options.ties}};
      return GraphSearch{problem, own_pool, heap, later, NoTree()}.run(start_h);
    }
    return weighted(own_pool, any);
  }

  SearchResult uninformed(auto& pool, const auto& zero, auto watcher) const {
    if (options.algorithm == Algorithm::ids) {
      return IdaStar{problem, zero, watcher}.run(0);
    }
    return options.algorithm == Algorithm::bfs
               ? GraphSearch{problem, pool, Queue(), zero, watcher}.run(0)
               : GraphSearch{problem, pool, Stack(), zero, watcher}.run(0);
  }

  [[nodiscard]] SearchResult incremental(const auto& heuristic) const {
    if (options.algorithm == Algorithm::greedy) {
      return with_buckets<Priority::h>(heuristic);
    }
    if (options.weight != 1) {
      return weighted(thread_pool(), heuristic);
    }
    return options.algorithm == Algorithm::idastar
               ? IdaStar{problem, heuristic, tree}.run(static_cast<std::uint8_t>(start_h))
               : with_buckets<Priority::f>(heuristic);
  }

  template <Priority By>
  [[nodiscard]] SearchResult with_buckets(const auto& heuristic) const {
    PackedPool& pool = thread_pool();
    const auto h = static_cast<std::uint8_t>(start_h);
    const auto with = [&](auto frontier) {
      return GraphSearch{problem, pool, std::move(frontier), heuristic, tree}.run(h);
    };
    return options.ties == Ties::fifo ? with(Buckets<By, Ties::fifo>{pool, h})
                                      : with(Buckets<By, Ties::deepest>{pool, h});
  }

  template <typename Base>
  SearchResult weighted(auto& pool, const Base& base) const {
    const Weighted<Base> heuristic{base, options.weight};
    const auto h = static_cast<Base::Estimate>(start_h);
    if (options.algorithm == Algorithm::idastar) {
      return IdaStar{problem, heuristic, recorder}.run(h);
    }
    const Heap heap{pool, heuristic, by, options.ties};
    return GraphSearch{problem, pool, heap, heuristic, recorder}.run(h);
  }
};

}  // namespace

std::string_view name_of_heuristic(const SearchOptions& options) {
  const auto usual = options.has_user_heuristic() ? "user" : heuristic_name(options.heuristic);
  return options.user_name.empty() ? usual : options.user_name;
}

std::string search_name(const SearchOptions& options) {
  std::string name(algorithm_name(options.algorithm));
  if (is_informed(options.algorithm)) {
    name.append(":").append(name_of_heuristic(options));
  }
  return takes_weight(options.algorithm) && options.weight != 1
             ? fmt::format("{}*{}", name, options.weight)
             : name;
}

SearchResult search(const Board& start, const Board& goal, const SearchOptions& options) {
  const Problem problem(start, goal, options);
  const auto began = Stop::Clock::now();
  const double h = problem.estimate_of(start);
  TreeRecorder tree(options.tree);
  tree.begin(start, h);
  SearchResult result;
  if (!options.parity_check || is_solvable(start, goal)) {
    result = options.tree != nullptr ? Dispatcher{problem, tree, h}.run()
                                     : Dispatcher{problem, NoTree(), h}.run();
  }
  if (is_informed(options.algorithm)) {
    result.estimate = static_cast<int>(std::ceil(std::clamp(h, -1e9, 1e9)));
  }
  result.seconds = Seconds(Stop::Clock::now() - began).count();
  if (result.outcome == Outcome::solved) {
    tree.mark_solution(result.moves, options.metric);
  }
  return result;
}

}  // namespace tilebase
