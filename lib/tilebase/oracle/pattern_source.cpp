#include <algorithm>
#include <new>

#include "tilebase/oracle/search_source.hpp"
#include "tilebase/pattern/partitions.hpp"
#include "tilebase/pattern/pattern_search.hpp"

namespace tilebase {
namespace {

using Seconds = std::chrono::duration<double>;

/// Patterns are a set of pattern databases and their search, shared by all the goals they serve.
struct Patterns {
  Patterns(PatternSet set, TableBytes bytes, const Stop& stop)
      : databases(std::move(set), std::move(bytes), stop), search(databases) {}

  [[nodiscard]] std::size_t held() const { return databases.bytes().held(); }

  PatternDatabases databases;
  PatternSearch search;
};

/// A Price says when tables are worth computing, from the seconds that this takes on one core.
struct Price {
  double seconds;

  /// A search that gets this far without them nearly always needs many times more.
  [[nodiscard]] std::uint64_t nodes_before() const {
    return static_cast<std::uint64_t>(2e6 * seconds);
  }
  [[nodiscard]] bool fits_nodes(std::uint64_t max_nodes) const {
    return static_cast<double>(max_nodes) >= std::max(12e6 * seconds, 30e6);
  }
  [[nodiscard]] bool fits_time(const Stop& stop) const {
    return leaves_time(stop, Seconds(1.5 * seconds));
  }
};

constexpr Price price_of_quick_patterns{1.5};

/// This source tries the cheapest proof first: no table, then small pattern databases that it
/// computes in a second, and then the full ones. If those are stored, it leaves out the small ones.
///
/// A board takes every step, even if the tables of a later one are at hand. Its path, and how far a
/// limit of nodes takes it, then do not depend on the rest of a batch.
class PatternSource final : public SearchSource {
 public:
  PatternSource(const Board& goal, Route route) : SearchSource(goal), route_(std::move(route)) {}

  void hold_table(const Stop& stop) override {
    held_ = patterns(first_form(), stop);
    patiently(stop, [&] { static_cast<void>(held_->databases.bytes().whole(stop)); });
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

  /// A board that misleads a beam from one end seldom does from the other. So a beam with no table
  /// goes from the goal, and then stored tables guide one from the board.
  [[nodiscard]] Path short_path(const Board& board, const PathRequest& request) const override {
    if (!is_stored() || !has_time_to_read(request.stop)) {
      return SearchSource::short_path(board, request);
    }
    const bool has_limit = request.max_nodes != no_limit().max_nodes;
    PathRequest part = request;
    part.max_nodes = has_limit ? request.max_nodes / 4 * 3 : request.max_nodes;
    part.only_from_goal = true;
    if (request.stop.deadline != Stop::Clock::time_point::max()) {
      part.stop = request.stop.within(0.4 * (request.stop.deadline - Stop::Clock::now()));
    }
    Path path = SearchSource::short_path(board, part);
    part = request;
    part.max_nodes = has_limit ? request.max_nodes / 4 : request.max_nodes;
    return std::ssize(path) > request.lower_bound ? shortened(board, std::move(path), part) : path;
  }

 private:
  [[nodiscard]] Proof prove(Inquiry& inquiry) const override {
    // The choice of tables changes no distance, so with no limit of nodes the best at hand will do.
    const bool may_skip = !inquiry.wants_path && inquiry.effort.max_nodes == no_limit().max_nodes;
    if (const auto full = may_skip && !is_stored() ? at_hand(TableForm::full) : nullptr) {
      return prove_with(*full, inquiry, inquiry.effort.max_nodes);
    }
    if (!has_first_patterns(inquiry)) {
      return SearchSource::prove(inquiry);
    }
    ProofRequest live = inquiry.request();
    live.max_nodes = std::min(live.max_nodes, live_nodes(inquiry.board, may_skip));
    Proof proof = search_optimally({inquiry.board, goal()}, live);
    if (is_settled(proof, inquiry)) {
      return proof;
    }
    try {
      const auto first = held_ ? held_ : patterns(first_form(), inquiry.stop);
      return is_stored() ? prove_with(*first, inquiry, inquiry.effort.max_nodes)
                         : prove_in_memory(*first, inquiry);
    } catch (const Stopped&) {
      return {.bound = inquiry.request().least_bound};
    }
  }

  static bool is_settled(const Proof& proof, const Inquiry& inquiry) {
    return proof.is_complete || proof.bound > inquiry.effort.longest || inquiry.stop.is_due();
  }

  /// On 4x4 every board is to be proved, so there no limit is too small for a table. Stored tables
  /// open in a moment, but for those of 6x6.
  [[nodiscard]] bool has_first_patterns(const Inquiry& inquiry) const {
    const Shape shape = goal().shape();
    if (held_ || shape == fifteen_puzzle) {
      return true;
    }
    if (is_stored()) {
      return shape != Shape(6, 6) || at_hand(TableForm::full) ||
             leaves_time(inquiry.stop, Seconds(1));
    }
    return can_afford(TableForm::light, price_of_quick_patterns, inquiry);
  }

  [[nodiscard]] bool can_afford(TableForm form, Price price, const Inquiry& inquiry) const {
    return price.fits_nodes(inquiry.effort.max_nodes) &&
           (price.fits_time(inquiry.stop) || (!inquiry.wants_path && at_hand(form)));
  }

  /// Returns how long to search with no table. A board that looks near is then proved before any
  /// table could be opened, and one that looks far loses nothing.
  [[nodiscard]] std::uint64_t live_nodes(const Board& board, bool may_skip) const {
    const int cells = goal().shape().cell_count();
    if (!is_stored() && goal().shape() != fifteen_puzzle &&
        !(may_skip && at_hand(TableForm::light))) {
      return price_of_quick_patterns.nodes_before();
    }
    if (lower_bound_of({board, goal()}) > 2 * cells) {
      return 0;
    }
    return cells <= max_cells ? 30'000 : 300'000;
  }

  [[nodiscard]] Proof prove_in_memory(const Patterns& quick, Inquiry& inquiry) const {
    const std::uint64_t max_nodes = inquiry.effort.max_nodes;
    const Price price{seconds_to_compute(stored_patterns(route_.table->upright_goal))};
    if (!can_afford(TableForm::full, price, inquiry)) {
      return prove_with(quick, inquiry, max_nodes);
    }
    Proof proof = prove_with(quick, inquiry, price.nodes_before());
    if (is_settled(proof, inquiry)) {
      return proof;
    }
    // A search with no limit must keep none, since only such a search is split between threads.
    const std::uint64_t left = max_nodes - (max_nodes != no_limit().max_nodes ? proof.expanded : 0);
    std::shared_ptr<const Patterns> full;
    try {
      full = patterns(TableForm::full, inquiry.stop);
    } catch (const std::bad_alloc&) {
      return prove_with(quick, inquiry, left);  // They will prove it too, in more time.
    }
    return prove_with(*full, inquiry, left);
  }

  [[nodiscard]] Proof prove_with(const Patterns& patterns, Inquiry& inquiry,
                                 std::uint64_t max_nodes) const {
    return patiently(inquiry.stop, [&] {
      ProofRequest request = inquiry.request();
      request.max_nodes = max_nodes;
      if (request.on_each_path) {
        request.on_each_path = [this, give = request.on_each_path](Path path) {
          route_.translation.back(path);
          give(path);
        };
      }
      Proof proof = patterns.search.prove(trip_from(inquiry.board), request,
                                          {.threads = inquiry.effort.threads});
      route_.translation.back(proof.moves);
      return proof;
    });
  }

  [[nodiscard]] Path shortened(const Board& board, Path path, const PathRequest& request) const
      try {
    const auto stored = held_ ? held_ : patterns(TableForm::full, request.stop);
    auto shorter = patiently(request.stop, [&] {
      return stored->search.shorter_path(trip_from(board), static_cast<int>(path.size()), request);
    });
    route_.translation.back(shorter);
    return shorter.empty() ? path : shorter;
  } catch (const Stopped&) {
    Stop{.token = request.stop.token}.throw_if_due();
    return path;
  }

  /// A beam needs nearly all of the tables, which are read at about this rate.
  [[nodiscard]] bool has_time_to_read(const Stop& stop) const {
    constexpr double bytes_a_second = 600e6;
    const auto known = held_ ? held_ : at_hand(TableForm::full);
    const std::size_t unread = stored().bytes() - (known ? known->held() : 0);
    return leaves_time(stop, Seconds(static_cast<double>(unread) / bytes_a_second));
  }

  template <typename Action>
  [[nodiscard]] auto patiently(const Stop& stop, const Action& action) const -> decltype(action()) {
    return waiting_for_locks(stop, route_.cache->options().on_wait, action);
  }

  [[nodiscard]] Trip trip_from(const Board& board) const {
    return {route_.translation.forward(board), route_.translation.forward(goal()), route_.detour};
  }

  [[nodiscard]] bool is_stored() const { return route_.table->source == Source::database; }
  [[nodiscard]] TableForm first_form() const {
    return is_stored() ? TableForm::full : TableForm::light;
  }
  [[nodiscard]] const Description& stored() const {
    return route_.cache->database()->description(route_.table->goal);
  }
  [[nodiscard]] std::shared_ptr<const Patterns> at_hand(TableForm form) const {
    return route_.cache->find<Patterns>(*route_.table, form);
  }

  /// Stored tables are read as a search needs them, so only computed ones need room made for them.
  [[nodiscard]] std::shared_ptr<const Patterns> patterns(TableForm form, const Stop& stop) const {
    TableCache& cache = *route_.cache;
    KnownTable& known = *route_.table;
    if (is_stored()) {
      return cache.get<Patterns>(known, form, 0, stop, [&] {
        return std::make_shared<Patterns>(*stored().patterns, cache.database()->bytes(known.goal),
                                          stop);
      });
    }
    if (auto found = at_hand(form)) {
      return found;
    }
    const PatternSet set = form == TableForm::full ? stored_patterns(known.upright_goal)
                                                   : quick_patterns(known.upright_goal);
    return cache.get<Patterns>(known, form, bytes_of(set), stop, [&] {
      return std::make_shared<Patterns>(
          set, TableBytes(compute_patterns(set, cache.begin_computing(known, stop))), stop);
    });
  }

  Route route_;
  std::shared_ptr<const Patterns> held_;
};

}  // namespace

std::unique_ptr<DistanceSource> pattern_source(const Board& goal, Route route) {
  return std::make_unique<PatternSource>(goal, std::move(route));
}

}  // namespace tilebase
