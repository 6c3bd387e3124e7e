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

/// A FullTable is a table and what has been worked out from it. The goals that it serves share it.
struct FullTable {
  FullTable(const Board& goal, TableBytes bytes, const Metric& metric)
      : table(goal, std::move(bytes), metric), walker(table) {}

  [[nodiscard]] std::size_t held() const { return table.bytes().held() + walker.held(); }

  Table table;
  Walker walker;
  mutable std::mutex mutex;  ///< Guards the histogram, which is empty until it is counted.
  mutable std::vector<std::uint64_t> histogram;
};

/// A TableSource looks boards up in a complete table.
class TableSource final : public DistanceSource {
 public:
  TableSource(const Board& goal, Route route)
      : DistanceSource(goal, route.table->metric), route_(std::move(route)) {}

  void hold_table(const Stop& stop) override {
    held_ = full_table(stop);
    plain_ = metric().is_single_tile() ? &held_->table : nullptr;
  }

  // A look-up is a few dozen instructions, so any call that g++ left in it would show.
  [[nodiscard, gnu::flatten]] int distance(const Board& board, const Stop& stop) const override {
    if (plain_ == nullptr) {
      return distance_by_any_way(board, stop);
    }
    const PackedBoard translated = route_.translation.forward(board.packed());
    const auto entry = waiting_for_locks(stop, on_wait_, [&] { return plain_->find(translated); });
    return entry ? entry->distance : -1;
  }

  [[nodiscard]] Answer measure(const Board& board, const Effort& effort) const override {
    const int moves = distance(board, effort.stop);
    return moves >= 0 ? Answer::solved(moves) : Answer{Outcome::unsolvable};
  }

  [[nodiscard]] Answer solve(const Board& board, const Effort& effort) const override {
    const PackedBoard translated = route_.translation.forward(board.packed());
    if (!held_ && !is_solvable(board, goal())) {
      return {.outcome = Outcome::unsolvable};
    }
    auto path =
        held_ ? walk(*held_, translated, effort.stop) : cheapest_path(translated, effort.stop);
    if (!path) {
      return {.outcome = Outcome::unsolvable};
    }
    route_.translation.back(*path);
    const auto length = static_cast<int>(metric().length(board, *path));
    return Answer::solved(length, std::move(*path));
  }

  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort) const override {
    Answer answer = measure(board, effort);
    if (answer.distance) {
      answer.found_moves =
          std::move(descend(board, *answer.distance, 1, 1, effort.stop).kept.front());
    }
    return answer;
  }

  [[nodiscard, gnu::flatten]] MoveFlags optimal_moves(const Board& board,
                                                      const Stop& stop) const override {
    const int here = distance(board, stop);
    MoveFlags flags{};
    metric().for_each_successor(board, [&](const Successor& next) {
      flags[number(next.move)] |= here > 0 && next.cost + distance(next.board, stop) == here;
    });
    return flags;
  }

  [[nodiscard]] Analysis analyse(const Board& board, std::size_t max_solutions,
                                 const Effort& effort) const override {
    Analysis analysis{measure(board, effort)};
    try {
      analysis.options = ranked_options(board, metric(), [&](const Successor& next) {
        return distance(next.board, effort.stop);
      });
      auto descent = descend(board, analysis.lower_bound, max_solutions, UINT64_MAX, effort.stop);
      analysis.solution_count = descent.count;
      analysis.solutions = std::move(descent.kept);
      return analysis;
    } catch (const Stopped&) {
      return {{.lower_bound = analysis.lower_bound}};
    }
  }

  [[nodiscard]] const Route* route() const override { return &route_; }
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

  void for_each_board(DistanceRange distances, const Stop& stop,
                      const std::function<void(const Board&)>& visit) const override {
    const auto full = full_table(stop);
    waiting_for_locks(stop, on_wait_, [&] { static_cast<void>(full->table.bytes().whole(stop)); });
    full->table.for_each_within(distances.least, distances.most, stop,
                                [&](PackedBoard board) { visit(route_.translation.back(board)); });
  }

 private:
  struct DistanceOf {
    int operator()(const Board& board) {
      poller.step();
      return source.distance(board, stop);
    }
    const TableSource& source;
    const Stop& stop;
    StopPoller poller{stop};
  };

  [[nodiscard]] Descent<DistanceOf> descend(const Board& board, int left, std::size_t most_kept,
                                            std::uint64_t most_counted, const Stop& stop) const {
    Descent<DistanceOf> descent{goal(), metric(), {*this, stop}, most_kept, most_counted};
    if (!descent.run(board, left)) {
      full_table(stop)->table.bytes().report_damage(dead_end);
    }
    return descent;
  }

  [[nodiscard, gnu::noinline]] int distance_by_any_way(const Board& board, const Stop& stop) const {
    const PackedBoard translated = route_.translation.forward(board.packed());
    const auto look_up = [&](const FullTable& full) {
      return waiting_for_locks(stop, on_wait_, [&] { return full.table.distance(translated); });
    };
    if (held_) {
      return look_up(*held_);
    }
    const auto full = at_hand(stop);
    return full ? look_up(*full) : solve(board, {.stop = stop}).distance.value_or(-1);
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
      route_.table->light_form_failed = true;
      return search_live(board, stop);
    }
  }

  [[nodiscard]] std::optional<Path> path_by_new_table(PackedBoard board, const Stop& stop) const {
    KnownTable& known = *route_.table;
    // There are seven kinds of 12-cell goal. Only the first to need a table gets the faster, full
    // form. The others get a compact one, so that all seven fit and none is computed twice.
    if (!metric().is_single_tile()) {
      return walk(*full_table(stop), board, stop);  // It has no compact form.
    }
    try {
      if (!known.full_form_failed &&
          table_bytes(goal().shape(), metric()) <= route_.cache->options().max_bytes &&
          route_.cache->claim_full_form(known)) {
        return walk(*full_table(stop), board, stop);
      }
    } catch (const std::bad_alloc&) {
      known.full_form_failed = true;
    }
    const auto compute = [&] {
      return std::make_shared<CompactTable>(known.upright_goal,
                                            route_.cache->begin_computing(known, stop));
    };
    return route_.cache->get<CompactTable>(known, TableForm::light, 0, stop, compute)->path(board);
  }

  /// IDA* tries the moves alphabetically, and so finds the very path that the parent moves give.
  [[nodiscard]] std::optional<Path> search_live(PackedBoard board, const Stop& stop) const {
    constexpr std::uint64_t nodes_to_start = 100;
    KnownTable& known = *route_.table;
    // A multi-tile table takes three times as long to compute, and one with costs forty times.
    const int dearer = metric().has_costs() ? 40 : 1 + (metric().is_multi_tile() ? 2 : 0);
    const std::uint64_t worth = dearer * nodes_worth_a_table;
    const std::uint64_t spent = std::min<std::uint64_t>(known.nodes_searched_live, worth);
    const bool has_no_choice =
        known.light_form_failed ||
        (!known.was_computed && !leaves_time(stop, dearer * least_time_for_a_table));
    if (spent == worth && !has_no_choice) {
      return std::nullopt;
    }
    Proof proof = search_optimally(
        {board, known.upright_goal, metric()},
        {.max_nodes = has_no_choice ? no_node_limit : worth - spent, .stop = stop}, {}, metric());
    known.nodes_searched_live += nodes_to_start + proof.expanded;
    if (!proof.distance) {
      has_no_choice ? refuse_at_limit(stop) : stop.throw_if_due();
    }
    return proof.distance ? std::optional(std::move(proof.found_moves)) : std::nullopt;
  }

  /// Returns the full table if it is stored or in memory, and otherwise null.
  [[nodiscard]] std::shared_ptr<const FullTable> at_hand(const Stop& stop) const {
    return route_.table->source == Source::database
               ? full_table(stop)
               : route_.cache->find<FullTable>(*route_.table, TableForm::full);
  }

  /// A stored table is read a chunk at a time, so only a computed one needs room made for it.
  [[nodiscard]] std::shared_ptr<const FullTable> full_table(const Stop& stop) const {
    KnownTable& known = *route_.table;
    const bool is_stored = known.source == Source::database;
    const auto make = [&] {
      return std::make_shared<FullTable>(
          known.upright_goal,
          is_stored
              ? route_.cache->provider()->bytes(known)
              : TableBytes(compute_table(known.upright_goal,
                                         route_.cache->begin_computing(known, stop), metric())),
          metric());
    };
    const std::size_t room = is_stored ? 0 : table_bytes(goal().shape(), metric());
    return held_ ? held_ : route_.cache->get<FullTable>(known, TableForm::full, room, stop, make);
  }

  Route route_;
  const OnWait& on_wait_ = route_.cache->options().on_wait;
  std::shared_ptr<const FullTable> held_;
  const Table* plain_ =
      nullptr;  ///< The held table, if it is single-tile, which has the quickest look-up.
};

}  // namespace

std::unique_ptr<DistanceSource> table_source(const Board& goal, Route route) {
  return std::make_unique<TableSource>(goal, std::move(route));
}

}  // namespace tilebase
