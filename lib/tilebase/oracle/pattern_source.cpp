#include <algorithm>
#include <atomic>
#include <new>

#include "tilebase/oracle/routed_patterns.hpp"
#include "tilebase/oracle/search_source.hpp"

namespace tilebase {
namespace {

using Seconds = std::chrono::duration<double>;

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

bool has_deadline(const Stop& stop) { return stop.deadline != Stop::Clock::time_point::max(); }

/// Returns the request with these shares of its nodes and of the time that is left, if it limits
/// them.
PathRequest share_of(PathRequest request, double of_nodes, double of_time) {
  if (request.max_nodes != no_limit().max_nodes) {
    request.max_nodes =
        static_cast<std::uint64_t>(of_nodes * static_cast<double>(request.max_nodes));
  }
  if (has_deadline(request.stop)) {
    request.stop = request.stop.within(of_time * (request.stop.deadline - Stop::Clock::now()));
  }
  return request;
}

/// This source tries the cheapest proof first: no table, then small pattern databases that it
/// computes in a second, and then the full ones. If those are stored, it leaves out the small ones.
///
/// A board takes every step, even if the tables of a later one are at hand. Its path, and how far a
/// limit of nodes takes it, then do not depend on the rest of a batch.
class PatternSource final : public SearchSource {
 public:
  PatternSource(const Board& goal, Route route)
      : SearchSource(goal), patterns_(goal, std::move(route)) {}

  void hold_table(const Stop& stop) override {
    held_ = first_patterns(stop);
    patterns_.read_whole(*held_, stop);
  }

  [[nodiscard]] Source source() const override {
    return patterns_.are_stored() ? Source::database : Source::memory;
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
    if (!patterns_.are_stored() || !is_worth_reading(request.stop)) {
      return SearchSource::short_path(board, request);
    }
    PathRequest backwards = share_of(request, 0.75, 0.4);
    backwards.only_from_goal = true;
    Path path = SearchSource::short_path(board, backwards);
    try {
      if (std::ssize(path) > request.lower_bound) {
        const auto stored = first_patterns(request.stop);
        if (has_deadline(request.stop)) {
          patterns_.read_whole(*stored, request.stop);  // Otherwise the first beams seem slow.
        }
        path = patterns_.shortened(*stored, board, path, share_of(request, 0.25, 1));
      }
    } catch (const Stopped&) {
      Stop{.token = request.stop.token}.throw_if_due();
    } catch (const std::bad_alloc&) {
      patterns_.give_up_stored();
    }
    return path;
  }

 private:
  /// A beam needs nearly all of the tables. They are read for it once that takes under a quarter of
  /// the time that paths have been given, which in a batch is that of all its boards so far.
  [[nodiscard]] bool is_worth_reading(const Stop& stop) const {
    const Seconds left = stop.deadline - Stop::Clock::now();
    const Seconds given =
        given_to_paths_.load() + std::clamp<Seconds>(left, {}, std::chrono::hours(1));
    given_to_paths_ = given;
    return given > 4 * patterns_.time_to_read();
  }

  [[nodiscard]] Proof prove(Inquiry& inquiry) const override {  // NOLINT(misc-no-recursion)
    // The choice of tables changes no distance, so with no limit of nodes the best at hand will do.
    const bool may_skip = !inquiry.wants_path && inquiry.effort.max_nodes == no_limit().max_nodes;
    if (const auto full =
            may_skip && !patterns_.are_stored() ? patterns_.at_hand(TableForm::full) : nullptr) {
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
    const bool were_stored = patterns_.are_stored();
    try {
      const auto first = first_patterns(inquiry.stop);
      return patterns_.are_stored() ? prove_with(*first, inquiry, inquiry.effort.max_nodes)
                                    : prove_in_memory(*first, inquiry);
    } catch (const Stopped&) {
      return {.bound = inquiry.request().least_bound};
    } catch (const std::bad_alloc&) {
      if (were_stored) {
        patterns_.give_up_stored();
        return prove(inquiry);
      }
      if (!inquiry.effort.is_limited()) {
        throw;
      }
      return SearchSource::prove(inquiry);  // Within a limit, a weaker bound is still an answer.
    }
  }

  static bool is_settled(const Proof& proof, const Inquiry& inquiry) {
    return proof.is_complete || proof.bound > inquiry.effort.longest || inquiry.stop.is_due();
  }

  /// On 4x4 every board is to be proved, so there no limit is too small for a table.
  [[nodiscard]] bool has_first_patterns(const Inquiry& inquiry) const {
    return held_ || patterns_.are_stored() || goal().shape() == fifteen_puzzle ||
           can_afford(TableForm::light, price_of_quick_patterns, inquiry);
  }

  [[nodiscard]] bool can_afford(TableForm form, Price price, const Inquiry& inquiry) const {
    return price.fits_nodes(inquiry.effort.max_nodes) &&
           (price.fits_time(inquiry.stop) || (!inquiry.wants_path && patterns_.at_hand(form)));
  }

  /// Returns how long to search with no table. A board that looks near is then proved before any
  /// table could be opened or computed, and one that looks far loses little or nothing.
  [[nodiscard]] std::uint64_t live_nodes(const Board& board, bool may_skip) const {
    const int cells = goal().shape().cell_count();
    const bool looks_near = lower_bound_of({board, goal()}) <= 2 * cells;
    if (!patterns_.are_stored() && goal().shape() != fifteen_puzzle &&
        !(may_skip && patterns_.at_hand(TableForm::light))) {
      return price_of_quick_patterns.nodes_before() / (looks_near ? 1 : 10);
    }
    const std::uint64_t in_a_moment = cells <= max_cells ? 30'000 : 300'000;
    return looks_near ? in_a_moment : 0;
  }

  [[nodiscard]] Proof prove_in_memory(const Patterns& quick, Inquiry& inquiry) const {
    const std::uint64_t max_nodes = inquiry.effort.max_nodes;
    const Price price{seconds_to_compute(patterns_.full_set())};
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
      full = patterns_.get(TableForm::full, inquiry.stop);
    } catch (const std::bad_alloc&) {
      return prove_with(quick, inquiry, left);  // They will prove it too, in more time.
    }
    return prove_with(*full, inquiry, left);
  }

  [[nodiscard]] Proof prove_with(const Patterns& patterns, Inquiry& inquiry,
                                 std::uint64_t max_nodes) const {
    const auto next_request = [&] {
      ProofRequest request = inquiry.request();
      request.max_nodes = max_nodes;
      return request;
    };
    return patterns_.prove(patterns, inquiry.board, next_request, inquiry.stop,
                           inquiry.effort.threads);
  }

  /// These are the stored tables, or else the small ones.
  [[nodiscard]] std::shared_ptr<const Patterns> first_patterns(const Stop& stop) const {
    return held_ ? held_ : patterns_.get(TableForm::light, stop);
  }

  RoutedPatterns patterns_;
  mutable std::atomic<Seconds> given_to_paths_ = Seconds();
  std::shared_ptr<const Patterns> held_;
};

}  // namespace

std::unique_ptr<DistanceSource> pattern_source(const Board& goal, Route route) {
  return std::make_unique<PatternSource>(goal, std::move(route));
}

}  // namespace tilebase
