#include <algorithm>
#include <new>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/pattern/pattern_search.hpp"

namespace tilebase {
namespace {

/// The small patterns take about 0.7 s for this many nodes, and the full ones take 2 s to compute.
/// A search that gets this far nearly always needs many times more.
constexpr std::uint64_t nodes_worth_full_patterns = 8'000'000;

/// A search limited to fewer nodes or less time is not worth computing the full patterns for.
constexpr std::chrono::seconds least_time_for_full_patterns{4};
constexpr std::uint64_t least_limit_for_full_patterns = 50'000'000;

/// Patterns are a set of pattern databases and their search, shared by all the goals they serve.
struct Patterns {
  Patterns(const Board& goal, const Partition& partition, TableBytes bytes)
      : databases(goal, partition, std::move(bytes)), search(databases) {}

  [[nodiscard]] std::size_t held() const { return databases.bytes().held(); }

  PatternDatabases databases;
  PatternSearch search;
};

/// This source runs IDA* over pattern databases. If none are stored, it computes small ones in a
/// moment, and the full ones only for a search that turns out to be long.
class PatternSource final : public DistanceSource {
 public:
  PatternSource(const Board& goal, Route route) : DistanceSource(goal), route_(std::move(route)) {}

  void hold_table(const Stop& stop) override { held_ = first_patterns(stop); }

  [[nodiscard]] Answer solve(const Board& board, const Effort& effort,
                             const Stop& stop) const override {
    if (!is_solvable(board, goal())) {
      return {.outcome = Outcome::unsolvable};
    }
    auto [result, paths] = search(board, request_for(effort, stop));
    return {outcome_of(result), result.bound, result.finished ? std::move(paths.front()) : Path()};
  }

  /// The choice of patterns can change the path, or how far a limit gets, but never the distance.
  /// So with no limit this goes straight to the full ones, if they are in memory.
  [[nodiscard]] Measure measure(const Board& board, const Effort& effort,
                                const Stop& stop) const override {
    const auto full = route_.cache->find<Patterns>(*route_.table, TableForm::full);
    if (!full || effort.max_nodes != PatternSearch::no_limit || !is_solvable(board, goal())) {
      return DistanceSource::measure(board, effort, stop);
    }
    const auto result = search_with(*full, board, request_for(effort, stop)).result;
    return {outcome_of(result), result.bound};
  }

  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort,
                                      const Stop& stop) const override {
    if (!is_solvable(board, goal())) {
      return {.outcome = Outcome::unsolvable};
    }
    const Analysis analysis = analyse(board, 1, effort, stop);
    return {analysis.outcome, analysis.distance,
            analysis.solutions.empty() ? Path() : analysis.solutions.front()};
  }

  [[nodiscard]] MoveFlags optimal_moves(const Board& board, const Stop& stop) const override {
    return optimal_moves_by_analysis(board, stop);
  }

  /// One search finds every optimal path. A move leads one nearer if a path starts with it, and
  /// otherwise one farther.
  [[nodiscard]] Analysis analyse(const Board& board, std::size_t max_solutions,
                                 const Effort& effort, const Stop& stop) const override {
    PatternSearch::Request request = request_for(effort, stop);
    request.every_path = true;
    Found found = search(board, request);
    if (!found.result.finished) {
      return {.outcome = Outcome::limit, .distance = found.result.bound};
    }
    const auto distance_after = [&](Move move) {
      const auto starts_so = [&](const Path& path) {
        return !path.empty() && path.front() == move;
      };
      return found.result.bound + (std::ranges::any_of(found.paths, starts_so) ? -1 : 1);
    };
    Analysis analysis{Outcome::solved, found.result.bound, ranked_options(board, distance_after),
                      found.paths.size()};
    std::ranges::sort(found.paths);
    found.paths.resize(std::min(found.paths.size(), max_solutions));
    analysis.solutions = std::move(found.paths);
    return analysis;
  }

 private:
  struct Found {
    PatternSearch::Result result;
    std::vector<Path> paths;
  };

  static Outcome outcome_of(const PatternSearch::Result& result) {
    return result.finished ? Outcome::solved : Outcome::limit;
  }

  static PatternSearch::Request request_for(const Effort& effort, const Stop& stop) {
    return {.max_nodes = effort.max_nodes,
            .on_bound = effort.on_bound,
            .stop = stop,
            .threads = effort.threads};
  }

  [[nodiscard]] bool is_stored() const { return route_.table->source == Source::database; }

  /// With nothing stored, each board begins with the small patterns even if the full ones are at
  /// hand. Its path, and how far a limit takes it, then do not depend on the rest of a batch.
  [[nodiscard]] Found search(const Board& board, PatternSearch::Request request) const {
    const auto first = first_patterns(request.stop);
    const std::uint64_t max_nodes = request.max_nodes;
    const bool has_time = leaves_time(request.stop, least_time_for_full_patterns) ||
                          route_.cache->find<Patterns>(*route_.table, TableForm::full);
    if (is_stored() || max_nodes < least_limit_for_full_patterns || !has_time) {
      return search_with(*first, board, request);
    }
    request.max_nodes = nodes_worth_full_patterns;
    Found found = search_with(*first, board, request);
    if (found.result.finished) {
      return found;
    }
    // A search with no limit must keep none, since only such a search is split between threads.
    request.max_nodes =
        max_nodes - (max_nodes != PatternSearch::no_limit ? found.result.expanded : 0);
    request.least_bound = found.result.bound;
    std::shared_ptr<const Patterns> best;
    try {
      best = patterns(TableForm::full, request.stop);
    } catch (const std::bad_alloc&) {
      best = first;  // The small patterns will prove it too, in more time.
    } catch (const Stopped&) {
      return found;
    }
    return request.stop.is_due() ? found : search_with(*best, board, request);
  }

  [[nodiscard]] Found search_with(const Patterns& patterns, const Board& board,
                                  PatternSearch::Request request) const {
    const Translation& translation = route_.translation;
    std::vector<Path> paths;
    request.on_path = [&](const Path& path) { translation.back(paths.emplace_back(path)); };
    const auto result =
        patterns.search.run(translation.forward(board.packed()),
                            translation.forward(goal().packed()), route_.detour, request);
    return {.result = result, .paths = std::move(paths)};
  }

  [[nodiscard]] std::shared_ptr<const Patterns> first_patterns(const Stop& stop) const {
    return held_ ? held_ : patterns(is_stored() ? TableForm::full : TableForm::light, stop);
  }

  [[nodiscard]] std::shared_ptr<const Patterns> patterns(TableForm form, const Stop& stop) const {
    TableCache& cache = *route_.cache;
    KnownTable& known = *route_.table;
    const Board& goal = known.upright_goal;
    const auto make = [&] {
      const Partition partition =
          form == TableForm::full ? stored_partition(goal) : quick_partition(goal);
      TableBytes bytes =
          is_stored()
              ? cache.database()->bytes(known.goal)
              : TableBytes(compute_patterns(goal, partition, cache.begin_computing(known, stop)));
      waiting_for_locks(stop, cache.options().on_wait,
                        [&] { static_cast<void>(bytes.whole(stop)); });
      return std::make_shared<Patterns>(goal, partition, std::move(bytes));
    };
    return cache.get<Patterns>(known, form, form == TableForm::full ? stored_pattern_bytes() : 0,
                               stop, make);
  }

  Route route_;
  std::shared_ptr<const Patterns> held_;
};

}  // namespace

std::unique_ptr<DistanceSource> pattern_source(const Board& goal, Route route) {
  return std::make_unique<PatternSource>(goal, std::move(route));
}

}  // namespace tilebase
