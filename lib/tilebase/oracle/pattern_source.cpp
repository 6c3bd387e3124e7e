#include <algorithm>
#include <atomic>
#include <new>

#include "tilebase/oracle/search_source.hpp"
#include "tilebase/pattern/multi_tile_search.hpp"
#include "tilebase/pattern/partitions.hpp"
#include "tilebase/pattern/pattern_search.hpp"

namespace tilebase {
namespace {

/// A Price says when tables are worth computing, from the seconds that this takes on one core.
struct Price {
  double seconds;
  double nodes_a_second = 2e6;

  /// A search that gets this far without them nearly always needs many times more.
  [[nodiscard]] std::uint64_t nodes_before() const {
    return static_cast<std::uint64_t>(nodes_a_second * seconds);
  }
};

constexpr Price price_of_quick_patterns{1.5};

bool has_deadline(const Stop& stop) { return stop.deadline != Stop::Clock::time_point::max(); }

/// Returns the effort with these shares of its nodes and of the time that is left, if it limits
/// them.
Effort share_of(Effort effort, double of_nodes, double of_time) {
  if (effort.max_nodes != no_node_limit) {
    effort.max_nodes = static_cast<std::uint64_t>(of_nodes * static_cast<double>(effort.max_nodes));
  }
  if (has_deadline(effort.stop)) {
    effort.stop = effort.stop.within(of_time * (effort.stop.deadline - Stop::Clock::now()));
  }
  return effort;
}

/// Leaves out the spare tables of a set that is larger than this.
PatternSet within(std::size_t bytes, PatternSet set) {
  if (bytes_of(set) > bytes) {
    set.tables.resize(set.tables.size() - set.other_blanks.size());
    set.other_blanks.clear();
  }
  return set;
}

/// Patterns are a set of pattern databases and their search, shared by all the goals they serve.
struct Patterns {
  Patterns(PatternSet set, TableBytes bytes, const Stop& stop) {
    set.is_multi_tile
        ? void(multi_tile.emplace(set, std::move(bytes)))
        : void(search.emplace(databases.emplace(std::move(set), std::move(bytes), stop)));
  }

  [[nodiscard]] const TableBytes& bytes() const {
    return multi_tile ? multi_tile->bytes() : databases.value().bytes();
  }
  [[nodiscard]] std::size_t held() const { return bytes().held(); }
  [[nodiscard]] bool are_read() const {
    return databases ? databases->are_read() : bytes().is_whole();
  }
  void read(const Stop& stop) const {
    databases ? databases->read(stop) : void(bytes().whole(stop));
  }

  std::optional<PatternDatabases> databases;
  std::optional<PatternSearch> search;
  std::optional<MultiTileSearch> multi_tile;  ///< Takes the place of those two.
  mutable std::atomic<std::uint64_t> paid;    ///< The nodes spent for want of larger tables.
};

/// A PatternSource tries the cheapest proof first: no table, then small pattern databases that it
/// computes in a second, and then the full ones. If those are stored, it leaves out the small ones.
///
/// A board takes every step, even if the tables of a later one are at hand. Its path, and how far a
/// limit of nodes takes it, then do not depend on the rest of a batch.
class PatternSource final : public SearchSource {
 public:
  using SearchSource::SearchSource;

  void hold_table(const Stop& stop) override {
    held_ = first_patterns(stop);
    read_whole(*held_, stop);
  }

  [[nodiscard]] std::shared_ptr<const PatternDatabases> databases(const Stop& stop) const override {
    const auto full = get(TableForm::full, stop);
    read_whole(*full, stop);
    return {full, &full->databases.value()};
  }

  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort) const override {
    PathTally paths{1, &metric, WantedPaths::first};
    const Answer answer = inquire(board, effort, &paths);
    return answer.distance ? Answer::solved(*answer.distance, *paths.kept.begin()) : answer;
  }

  /// A board that misleads a beam from one end seldom does from the other. So a beam with no table
  /// goes from the goal, and then stored tables guide one from the board.
  [[nodiscard]] Path short_path(const Board& board, const Effort& effort,
                                int lower_bound) const override {
    if (!are_stored() || !metric.is_single_tile() || !is_worth_reading(effort.stop)) {
      return SearchSource::short_path(board, effort, lower_bound);
    }
    Path path =
        find_short_path(board, goal, metric, share_of(effort, 0.75, 0.4), lower_bound, true);
    try {
      if (std::ssize(path) > lower_bound) {
        const auto stored = first_patterns(effort.stop);
        if (has_deadline(effort.stop)) {
          read_whole(*stored, effort.stop);  // Otherwise the first beams seem slow.
        }
        const Effort rest = share_of(effort, 0.25, 1);
        Path shorter = waiting_for_locks(rest.stop, on_wait_, [&] {
          return stored->search.value().shorter_path(
              endpoints_of(board), static_cast<int>(path.size()), rest, lower_bound);
        });
        route->translation.back(shorter);
        return shorter.empty() ? path : shorter;
      }
    } catch (const Stopped&) {
      Stop{.token = effort.stop.token}.throw_if_due();
    } catch (const std::bad_alloc&) {
      give_up_stored();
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
    constexpr double bytes_a_second = 1e9;
    const auto open = at_hand(TableForm::full);
    const auto needed = bytes_of(within(0, stored_set()));
    const std::size_t unread = needed - std::min(needed, open ? open->held() : 0);
    return given.count() > 4 * static_cast<double>(unread) / bytes_a_second;
  }

  [[nodiscard]] Answer prove(Inquiry& inquiry) const override {  // NOLINT(misc-no-recursion)
    // The choice of tables changes no distance, so with no limit of nodes the best at hand will do.
    const bool may_skip = !inquiry.wants_path && inquiry.effort.max_nodes == no_node_limit;
    if (const auto full = may_skip ? at_hand(TableForm::full) : nullptr; full && full->are_read()) {
      return prove_with(*full, inquiry, inquiry.effort.max_nodes);
    }
    if (!has_first_patterns(inquiry)) {
      return SearchSource::prove(inquiry);
    }
    Proof proof = inquiry.without_table(
        std::min(inquiry.effort.max_nodes, live_nodes(inquiry.board, may_skip)));
    if (is_settled(proof, inquiry)) {
      return proof;
    }
    const bool were_stored = are_stored();
    try {
      // The small tables of 4x4 take a tenth of a second. Under a shorter timeout, as for the hints
      // of a game, every board would begin them and throw them away.
      const Stop& stop = inquiry.effort.stop;
      const bool are_brief =
          !were_stored && goal.shape() == fifteen_puzzle && metric.is_single_tile();
      const auto first = first_patterns(are_brief ? Stop{.token = stop.token} : stop);
      return are_stored() ? prove_with(*first, inquiry, inquiry.effort.max_nodes)
                          : prove_in_memory(*first, inquiry, may_skip);
    } catch (const Stopped&) {
      return {.lower_bound = inquiry.lower_bound()};
    } catch (const std::bad_alloc&) {
      if (were_stored) {
        give_up_stored();
        return prove(inquiry);
      }
      if (!inquiry.effort.is_limited()) {
        throw;
      }
      return SearchSource::prove(inquiry);  // Within a limit, a weaker bound is still an answer.
    }
  }

  static bool is_settled(const Proof& proof, const Inquiry& inquiry) {
    return proof.distance || proof.lower_bound > inquiry.effort.longest ||
           inquiry.effort.stop.is_due();
  }

  /// On 4x4 every board is to be proved, so there no limit is too small for a table.
  [[nodiscard]] bool has_first_patterns(const Inquiry& inquiry) const {
    return held_ || are_stored() || goal.shape() == fifteen_puzzle ||
           can_afford(TableForm::light, price_of_quick_patterns, inquiry);
  }

  [[nodiscard]] bool can_afford(TableForm form, Price price, const Inquiry& inquiry) const {
    const Effort& effort = inquiry.effort;
    return static_cast<double>(effort.max_nodes) >= std::max(12e6 * price.seconds, 30e6) &&
           (leaves_time(effort.stop, Seconds(1.5 * price.seconds)) ||
            (!inquiry.wants_path && at_hand(form)));
  }

  /// Returns how long to search with no table. A board that looks near is then proved before any
  /// table could be opened or computed, and one that looks far loses little or nothing.
  [[nodiscard]] std::uint64_t live_nodes(const Board& board, bool may_skip) const {
    const int cells = goal.shape().cell_count();
    const bool looks_near = lower_bound_of({board, goal}) <= (cells == 16 ? 28 : 2 * cells);
    if (!are_stored() && goal.shape() != fifteen_puzzle &&
        !(may_skip && at_hand(TableForm::light))) {
      return price_of_quick_patterns.nodes_before() / (looks_near ? 1 : 10);
    }
    const std::uint64_t in_a_moment = cells <= max_cells ? 30'000 : 300'000;
    return looks_near ? in_a_moment : 0;
  }

  /// Where the choice of tables changes no answer, the boards of a batch pay the price together. It
  /// falls on one of them, which must not miss its deadline for that.
  [[nodiscard]] Proof prove_in_memory(const Patterns& quick, Inquiry& inquiry,
                                      bool may_skip) const {
    const std::uint64_t max_nodes = inquiry.effort.max_nodes;
    const PatternSet set = full_set();
    // The multi-tile search gets through its nodes faster.
    const Price price{seconds_to_compute(set), metric.is_multi_tile() ? 1e7 : 2e6};
    if (!can_afford(TableForm::full, price, inquiry) || bytes_of(set) > max_bytes_) {
      return prove_with(quick, inquiry, max_nodes);
    }
    const bool shares = may_skip && leaves_time(inquiry.effort.stop, Seconds(5 * price.seconds));
    const std::uint64_t paid = shares ? std::min(quick.paid.load(), price.nodes_before()) : 0;
    Proof proof = prove_with(quick, inquiry, price.nodes_before() - paid);
    quick.paid += proof.expanded;
    if (is_settled(proof, inquiry)) {
      return proof;
    }
    // A search with no limit must keep none, since only such a search is split between threads.
    const std::uint64_t left = max_nodes - (max_nodes != no_node_limit ? proof.expanded : 0);
    std::shared_ptr<const Patterns> full;
    try {
      full = get(TableForm::full, inquiry.effort.stop);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the small ones will do.
    }
    quick.paid = 0;
    return prove_with(full ? *full : quick, inquiry, left);
  }

  [[nodiscard]] Proof prove_with(const Patterns& patterns, Inquiry& inquiry,
                                 std::uint64_t max_nodes) const {
    const auto search = [&](const Effort& effort, Watcher watcher) {
      if (watcher.on_each_path) {
        route->translation.back(watcher.names);
        watcher.on_each_path = [this, give = watcher.on_each_path](Path path) {
          route->translation.back(path);
          give(path);
        };
      }
      const Endpoints ends = endpoints_of(inquiry.board);
      return patterns.multi_tile ? patterns.multi_tile->prove(ends, effort, watcher)
                                 : patterns.search.value().prove(ends, effort, watcher);
    };
    Proof proof = waiting_for_locks(inquiry.effort.stop, on_wait_,
                                    [&] { return inquiry.attempt(max_nodes, search); });
    route->translation.back(proof.found_moves);
    return proof;
  }

  [[nodiscard]] Endpoints endpoints_of(const Board& board) const {
    return {route->translation.forward(board), route->translation.forward(goal), route->detour};
  }

  /// The stored tables, or else the small ones.
  [[nodiscard]] std::shared_ptr<const Patterns> first_patterns(const Stop& stop) const {
    return held_ ? held_ : get(TableForm::light, stop);
  }

  /// Opens the stored tables, whose form is `full`, if there is room for them. Otherwise it
  /// computes those of this form. Stored ones are read as a search needs them, so no room is made
  /// for them.
  [[nodiscard]] std::shared_ptr<const Patterns> get(TableForm form, const Stop& stop) const {
    TableCache& cache = *route->cache;
    KnownTable& known = *route->table;
    if (are_stored()) {
      auto opened = cache.get<Patterns>(known, TableForm::full, 0, stop, [&] {
        TableBytes bytes = cache.provider->bytes(known);
        const PatternSet set = within(bytes.has_room() ? max_bytes_ : 0, stored_set());
        bytes.keep_only(bytes_of(set));
        return std::make_shared<Patterns>(set, std::move(bytes), stop);
      });
      if (opened->bytes().has_room()) {
        return opened;
      }
      give_up_stored();
    }
    if (auto found = at_hand(form)) {
      return found;
    }
    const PatternSet set =
        form == TableForm::full ? full_set() : quick_patterns(known.upright_goal, metric);
    return cache.get<Patterns>(known, form, bytes_of(set), stop, [&] {
      return std::make_shared<Patterns>(
          set, TableBytes(compute_patterns(set, cache.begin_computing(known, stop))), stop);
    });
  }

  /// Returns the tables if they are open or computed, and otherwise null.
  [[nodiscard]] std::shared_ptr<const Patterns> at_hand(TableForm form) const {
    return route->cache->find<Patterns>(*route->table, form);
  }

  void read_whole(const Patterns& patterns, const Stop& stop) const {
    waiting_for_locks(stop, on_wait_, [&] { patterns.read(stop); });
  }

  [[nodiscard]] PatternSet full_set() const {
    return within(max_bytes_, stored_patterns(route->table->upright_goal, metric));
  }
  [[nodiscard]] const PatternSet& stored_set() const {
    return route->cache->provider->patterns(*route->table).value();
  }
  [[nodiscard]] bool are_stored() const { return route->table->source == Source::database; }
  /// From now on the tables count as not stored. It is for when they leave too little memory.
  void give_up_stored() const { route->cache->give_up(*route->table); }

  const OnWait& on_wait_ = route->cache->options.on_wait;
  std::size_t max_bytes_ = route->cache->options.max_bytes;
  mutable std::atomic<Seconds> given_to_paths_ = Seconds();
  std::shared_ptr<const Patterns> held_;
};

}  // namespace

std::unique_ptr<DistanceSource> pattern_source(const TableName& wanted, Route route) {
  return std::make_unique<PatternSource>(wanted, std::move(route));
}

}  // namespace tilebase
