#include "tilebase/oracle/table_cache.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "tilebase/table/make_table.hpp"

namespace tilebase {
namespace {

/// The holder may take seconds, so the wait is spent looking at the stop.
std::unique_lock<std::mutex> lock_unless_stopped(std::mutex& mutex, const Stop& stop) {
  std::unique_lock lock(mutex, std::defer_lock);
  while (!lock.try_lock()) {
    stop.throw_if_due();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return lock;
}

Solver with_patterns(const Board& goal, const Partition& partition, TableBytes bytes) {
  return {.patterns = std::make_shared<PatternSolver>(goal, partition, std::move(bytes))};
}

}  // namespace

TableCache::TableCache(std::shared_ptr<const Database> database, Options options)
    : database_(std::move(database)), options_(std::move(options)) {}

Solver TableCache::find(const KnownTable& table, Form form) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(held_, [&](const Held& held) {
    return held.table.get() == &table && (form == Form::either || held.form == form);
  });
  if (found == held_.end()) {
    return {};
  }
  std::ranges::rotate(found, std::next(found), held_.end());
  shrink_to(options_.max_bytes, 1);  // A stored table grows as it is read.
  return held_.back().solver;
}

Solver TableCache::get(const std::shared_ptr<KnownTable>& table, Form form, const Stop& stop) {
  if (Solver solver = find(*table, form)) {
    return solver;
  }
  const auto loading = lock_unless_stopped(loading_, stop);
  if (Solver solver = find(*table, form)) {
    return solver;  // Another thread has made it meanwhile.
  }
  form = form == Form::either ? cheapest_form(*table) : form;
  const Shape shape = table->goal.shape();
  const bool is_stored = table->source == Source::database;
  if (form == Form::full && has_large_table(shape) && (!is_stored || !has_complete_table(shape))) {
    const std::scoped_lock lock(mutex_);  // This one is filled at once, so room is made first.
    shrink_to(options_.max_bytes - std::min(options_.max_bytes, stored_bytes(shape)), 0);
  }
  const Solver solver = is_stored ? load(*table, stop) : compute(*table, form, stop);
  const std::scoped_lock lock(mutex_);
  held_.push_back({.table = table, .form = form, .solver = solver});
  shrink_to(options_.max_bytes, 1);
  return solver;
}

/// There are seven kinds of 12-cell goal. A batch with one of them gets the faster, full table.
/// Any further kind gets a compact one, so that all seven fit, and none is ever computed twice.
TableCache::Form TableCache::cheapest_form(const KnownTable& table) {
  const Shape shape = table.goal.shape();
  if (table.source == Source::database || !has_large_table(shape)) {
    return Form::full;
  }
  const std::scoped_lock lock(mutex_);
  const bool is_first = std::ranges::none_of(held_, [](const Held& held) {
    return held.form == Form::full && held.table->source == Source::memory &&
           has_large_table(held.table->goal.shape());
  });
  return has_complete_table(shape) && is_first ? Form::full : Form::light;
}

Solver TableCache::load(const KnownTable& table, const Stop& stop) const {
  const Board& goal = table.upright_goal;
  TableBytes bytes = database_->bytes(table.goal);
  if (has_complete_table(goal.shape())) {
    return {.complete = std::make_shared<CompleteSolver>(goal, std::move(bytes))};
  }
  reading(stop, [&] { static_cast<void>(bytes.whole(stop)); });
  return with_patterns(goal, stored_partition(goal), std::move(bytes));
}

Solver TableCache::compute(KnownTable& table, Form form, const Stop& stop) const {
  const Board& goal = table.upright_goal;
  if (!table.was_computed.exchange(true) && options_.on_compute) {
    options_.on_compute(table.goal);
  }
  BuildOptions options = options_.build;
  // A small table is made in a moment, and look-ups in it then work even when the stop is due.
  options.stop = has_large_table(goal.shape()) ? stop : Stop();
  if (!has_complete_table(goal.shape())) {
    const Partition partition = form == Form::full ? stored_partition(goal) : quick_partition(goal);
    return with_patterns(goal, partition, TableBytes(compute_patterns(goal, partition, options)));
  }
  if (form == Form::light) {
    return {.compact = std::make_shared<CompactTable>(goal, options)};
  }
  return {.complete =
              std::make_shared<CompleteSolver>(goal, TableBytes(compute_table(goal, options)))};
}

/// A table that is let go stays in memory until the calls that are using it have returned.
void TableCache::shrink_to(std::size_t bytes, std::size_t fewest_kept) {
  std::size_t total = 0;
  auto kept = held_.rbegin();
  for (; kept != held_.rend(); ++kept) {
    total += kept->solver.held();
    if (total > bytes && std::cmp_greater_equal(kept - held_.rbegin(), fewest_kept)) {
      break;
    }
  }
  held_.erase(held_.begin(), kept.base());
}

}  // namespace tilebase
