#include "tilebase/search/search.hpp"

#include <chrono>
#include <memory>

#include "tilebase/search/deepening.hpp"
#include "tilebase/search/estimators.hpp"
#include "tilebase/search/frontiers.hpp"
#include "tilebase/search/graph_search.hpp"

namespace tilebase {
namespace {

/// Each thread keeps its pool, so that a batch of short searches allocates nothing.
NodePool& thread_pool() {
  // On the heap, or the search's inner loop would look up thread-local storage at every use.
  thread_local const auto pool = std::make_unique<NodePool>();
  return *pool;
}

template <Priority By, typename Estimator, typename Tree>
SearchResult best_first(const Problem& problem, Ties ties, const Estimator& estimator, Tree& tree) {
  NodePool& pool = thread_pool();
  const int h = estimator.of(problem.start);
  if (ties == Ties::fifo) {
    return GraphSearch(problem, pool, Buckets<By, Ties::fifo>(pool, h), estimator, tree).run();
  }
  return GraphSearch(problem, pool, Buckets<By, Ties::deepest>(pool, h), estimator, tree).run();
}

template <typename Tree>
SearchResult dispatch(const Problem& problem, const SearchOptions& options, Tree& tree) {
  constexpr NoEstimate none;
  switch (options.algorithm) {
    case Algorithm::bfs:
      return GraphSearch(problem, thread_pool(), Queue(), none, tree).run();
    case Algorithm::dfs:
      return GraphSearch(problem, thread_pool(), Stack(), none, tree).run();
    case Algorithm::ids:
      return Deepening(problem, none, tree).run();
    default:
      break;
  }
  return with_estimator(options.heuristic, problem.goal, [&](const auto& estimator) {
    switch (options.algorithm) {
      case Algorithm::idastar:
        return Deepening(problem, estimator, tree).run();
      case Algorithm::greedy:
        return best_first<Priority::h>(problem, options.ties, estimator, tree);
      default:
        return best_first<Priority::f>(problem, options.ties, estimator, tree);
    }
  });
}

template <typename Tree>
SearchResult timed_search(const Problem& problem, const SearchOptions& options, Tree& tree) {
  const auto began = std::chrono::steady_clock::now();
  const auto h = is_informed(options.algorithm)
                     ? std::optional(estimate(options.heuristic, problem.start, problem.goal))
                     : std::nullopt;
  SearchResult result;
  if (options.parity_check && !is_solvable(problem.start, problem.goal)) {
    tree.begin(problem.start, h.value_or(0));
  } else {
    result = dispatch(problem, options, tree);
  }
  result.estimate = h;
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  return result;
}

}  // namespace

SearchResult search(const Board& start, const Board& goal, const SearchOptions& options) {
  NoTree tree;
  return timed_search(Problem(start, goal, options), options, tree);
}

SearchResult search(const Board& start, const Board& goal, const SearchOptions& options,
                    SearchTree& tree) {
  SearchResult result = timed_search(Problem(start, goal, options), options, tree);
  if (result.outcome == Outcome::solved) {
    tree.mark_solution(result.moves);
  }
  return result;
}

}  // namespace tilebase
