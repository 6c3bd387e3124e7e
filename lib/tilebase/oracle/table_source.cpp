#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/compact_table.hpp"
#include "tilebase/table/make_table.hpp"
#include "tilebase/table/walker.hpp"
#include "tilebase/tableless/optimal_search.hpp"

namespace tilebase {
namespace {

/// Live IDA* takes under 0.1 s for this many nodes, and a 12-cell table takes 0.4 s. Computing the
/// table only after that means that no answer takes much longer than the cheaper way would have.
/// The effort is counted in nodes, and not in seconds, so that every run does the same.
constexpr std::uint64_t nodes_worth_a_table = 2'000'000;

/// With less time than this before a deadline, the live search goes on instead.
constexpr std::chrono::seconds least_time_for_a_table{2};

/// A board's word has its first cell lowest. With it highest, words sort as their boards do.
std::uint64_t with_cells_reversed(std::uint64_t word) {
  constexpr std::uint64_t low_halves = 0x0F0F'0F0F'0F0F'0F0F;
  return __builtin_bswap64(((word & low_halves) << 4U) | ((word >> 4U) & low_halves));
}

/// A FullTable is a table and what has been worked out from it. The goals that it serves share it.
struct FullTable {
  FullTable(const Board& goal, TableBytes bytes, const Metric& metric)
      : table(goal, std::move(bytes), metric) {}

  [[nodiscard]] std::size_t held() const { return table.bytes().held() + walker.held(); }

  Table table;
  Walker walker{table};
  mutable std::mutex mutex;  ///< Guards the histogram, which is empty until it is counted.
  mutable std::vector<std::uint64_t> histogram;
};

/// A TableSource looks boards up in a complete table.
class TableSource final : public DistanceSource {
 public:
  using DistanceSource::DistanceSource;

  void hold_table(const Stop& stop) override {
    held_ = full_table(stop);
    plain_ = metric.is_single_tile() ? &held_->table : nullptr;
  }

  // A look-up is a few dozen instructions, so any call that g++ left in it would show.
  [[nodiscard, gnu::flatten]] int distance(const Board& board, const Stop& stop) const override {
    if (plain_ == nullptr) {
      return distance_by_any_way(board, stop);
    }
    const PackedBoard translated = route->translation.forward(board.packed());
    const auto entry = waiting_for_locks(stop, on_wait_, [&] { return plain_->find(translated); });
    return entry ? entry->distance : -1;
  }

  [[nodiscard]] Answer measure(const Board& board, const Effort& effort) const override {
    const int moves = distance(board, effort.stop);
    return moves >= 0 ? Answer::solved(moves) : Answer{Outcome::unsolvable};
  }

  [[nodiscard]] Answer solve(const Board& board, const Effort& effort) const override {
    const PackedBoard translated = route->translation.forward(board.packed());
    if (!held_ && !is_solvable(board, goal)) {
      return {.outcome = Outcome::unsolvable};
    }
    auto path =
        held_ ? walk(*held_, translated, effort.stop) : cheapest_path(translated, effort.stop);
    if (!path) {
      return {.outcome = Outcome::unsolvable};
    }
    route->translation.back(*path);
    const auto length = static_cast<int>(metric.length(board, *path));
    return Answer::solved(length, std::move(*path));
  }

  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort) const override {
    Answer answer = measure(board, effort);
    if (answer.distance) {
      answer.found_moves =
          std::move(descend(board, *answer.distance, 1, 1, effort.stop).solutions[0]);
    }
    return answer;
  }

  [[nodiscard]] MoveFlags optimal_moves(const Board& board, const Stop& stop) const override {
    const int here = distance(board, stop);
    MoveFlags flags{};
    metric.for_each_successor(board, [&](const Successor& next) {
      flags[number(next.move)] |= here > 0 && next.cost + distance(next.board, stop) == here;
    });
    return flags;
  }

  [[nodiscard]] Analysis analyse(const Board& board, const Effort& effort,
                                 std::size_t max_solutions) const override {
    const int left = distance(board, effort.stop);
    try {
      auto options = ranked_options(
          board, metric, [&](const Successor& next) { return distance(next.board, effort.stop); });
      Analysis analysis = descend(board, left, max_solutions, UINT64_MAX, effort.stop);
      analysis.options = std::move(options);
      return analysis;
    } catch (const Stopped&) {
      return {{.lower_bound = left}};
    }
  }

  [[nodiscard]] bool is_complete() const override { return true; }

  /// The table is counted outside the lock, so that no caller waits on another past its own stop.
  [[nodiscard]] std::vector<std::uint64_t> histogram(const Stop& stop) const override {
    const auto full = full_table(stop);
    std::unique_lock lock(full->mutex);
    if (full->histogram.empty()) {
      lock.unlock();
      auto counts = waiting_for_locks(stop, on_wait_, [&] { return full->table.histogram(stop); });
      lock.lock();
      full->histogram = std::move(counts);
    }
    return full->histogram;
  }

  [[nodiscard]] std::vector<Board> boards_at(DistanceRange distances,
                                             const Stop& stop) const override {
    std::vector<std::uint64_t> keys;
    keys.reserve(distances.count_in(histogram(stop)));
    const auto full = full_table(stop);
    waiting_for_locks(stop, on_wait_, [&] { static_cast<void>(full->table.bytes().whole(stop)); });
    const Translation to_goal = Translation::between(full->table.goal(), goal).value();
    full->table.for_each_within(distances.least, distances.most, stop, [&](PackedBoard board) {
      keys.push_back(with_cells_reversed(to_goal.forward(board).word()));
    });
    StopPoller poller(stop);
    std::ranges::sort(keys, poller.less());
    return each_of(keys, [&](std::uint64_t key) {
      poller.step();
      return Board::from_word(goal.shape(), with_cells_reversed(key));
    });
  }

 private:
  /// Counts the optimal paths of a board at this distance, and lists the first of them.
  [[nodiscard]] Analysis descend(const Board& board, int left, std::size_t most_kept,
                                 std::uint64_t most_counted, const Stop& stop) const {
    StopPoller poller(stop);
    const auto distance_of = [&](const Board& each) {
      poller.step();
      return distance(each, stop);
    };
    Descent<decltype(distance_of)> descent{goal, metric, distance_of, most_kept, most_counted};
    if (!descent.run(board, left)) {
      full_table(stop)->table.bytes().report_damage(dead_end);
    }
    return {Answer::solved(left), {}, descent.count, std::move(descent.kept)};
  }

  [[nodiscard, gnu::noinline]] int distance_by_any_way(const Board& board, const Stop& stop) const {
    const PackedBoard translated = route->translation.forward(board.packed());
    const auto found = held_ ? nullptr : at_hand(stop);
    if (const auto& full = held_ ? held_ : found) {
      return waiting_for_locks(stop, on_wait_, [&] { return full->table.distance(translated); });
    }
    return solve(board, {.stop = stop}).distance.value_or(-1);
  }

  [[nodiscard]] std::optional<Path> walk(const FullTable& full, PackedBoard board,
                                         const Stop& stop) const {
    return waiting_for_locks(stop, on_wait_, [&] { return full.walker.path(board); });
  }

  /// Uses a table if one is at hand. Otherwise it searches, until searches have cost enough to be
  /// worth computing one. Every way gives the same path.
  [[nodiscard]] std::optional<Path> cheapest_path(PackedBoard board, const Stop& stop) const {
    if (const auto full = at_hand(stop)) {
      return walk(*full, board, stop);
    }
    if (auto path = search_live(board, stop)) {
      return path;
    }
    try {
      return path_by_new_table(board, stop);
    } catch (const std::bad_alloc&) {
      route->table->light_form_failed = true;
      return search_live(board, stop);
    }
  }

  [[nodiscard]] std::optional<Path> path_by_new_table(PackedBoard board, const Stop& stop) const {
    KnownTable& known = *route->table;
    // There are seven kinds of 12-cell goal. Only the first to need a table gets the faster, full
    // form. The others get a compact one, so that all seven fit and none is computed twice.
    if (!metric.is_single_tile()) {
      return walk(*full_table(stop), board, stop);  // It has no compact form.
    }
    try {
      if (!known.full_form_failed &&
          table_bytes(goal.shape(), metric) <= route->cache->options.max_bytes &&
          route->cache->claim_full_form(known)) {
        return walk(*full_table(stop), board, stop);
      }
    } catch (const std::bad_alloc&) {
      known.full_form_failed = true;
    }
    const auto compute = [&] {
      return std::make_shared<CompactTable>(known.upright_goal,
                                            route->cache->begin_computing(known, stop));
    };
    return route->cache->get<CompactTable>(known, TableForm::light, 0, stop, compute)->path(board);
  }

  /// IDA* tries the moves alphabetically, and so finds the very path that the parent moves give.
  [[nodiscard]] std::optional<Path> search_live(PackedBoard board, const Stop& stop) const {
    constexpr std::uint64_t nodes_to_start = 100;
    KnownTable& known = *route->table;
    // A multi-tile table takes three times as long to compute, and one with costs forty times.
    const int dearer = metric.has_costs() ? 40 : 1 + (metric.is_multi_tile() ? 2 : 0);
    const std::uint64_t worth = dearer * nodes_worth_a_table;
    const std::uint64_t spent = std::min<std::uint64_t>(known.nodes_searched_live, worth);
    const bool has_no_choice =
        known.light_form_failed ||
        (!known.was_computed && !leaves_time(stop, dearer * least_time_for_a_table));
    if (spent == worth && !has_no_choice) {
      return std::nullopt;
    }
    Proof proof = search_optimally(
        {board, known.upright_goal, metric},
        {.max_nodes = has_no_choice ? no_node_limit : worth - spent, .stop = stop}, {}, metric);
    known.nodes_searched_live += nodes_to_start + proof.expanded;
    if (!proof.distance) {
      has_no_choice ? refuse_at_limit(stop) : stop.throw_if_due();
    }
    return proof.distance ? std::optional(std::move(proof.found_moves)) : std::nullopt;
  }

  /// Returns the full table if it is stored or in memory, and otherwise null.
  [[nodiscard]] std::shared_ptr<const FullTable> at_hand(const Stop& stop) const {
    return route->table->source == Source::database
               ? full_table(stop)
               : route->cache->find<FullTable>(*route->table, TableForm::full);
  }

  /// A stored table is read a chunk at a time, so only a computed one needs room made for it.
  [[nodiscard]] std::shared_ptr<const FullTable> full_table(const Stop& stop) const {
    KnownTable& known = *route->table;
    const bool is_stored = known.source == Source::database;
    const auto make = [&] {
      TableBytes bytes =
          is_stored ? route->cache->provider->bytes(known)
                    : TableBytes(compute_table(known.upright_goal,
                                               route->cache->begin_computing(known, stop), metric));
      return std::make_shared<FullTable>(known.upright_goal, std::move(bytes), metric);
    };
    const std::size_t room = is_stored ? 0 : table_bytes(goal.shape(), metric);
    return held_ ? held_ : route->cache->get<FullTable>(known, TableForm::full, room, stop, make);
  }

  const OnWait& on_wait_ = route->cache->options.on_wait;
  std::shared_ptr<const FullTable> held_;
  /// The held table, if it is single-tile, which has the quickest look-up.
  const Table* plain_ = nullptr;
};

}  // namespace

std::unique_ptr<DistanceSource> table_source(const TableName& wanted, Route route) {
  return std::make_unique<TableSource>(wanted, std::move(route));
}

}  // namespace tilebase
