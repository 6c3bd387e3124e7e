#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <variant>

#include "tilebase/oracle/table_provider.hpp"
#include "tilebase/oracle/tablebase.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

/// A KnownTable is one that is stored or can be computed, whether or not it is in memory yet.
struct KnownTable : TableName {
  KnownTable(const TableName& name, Source from)
      : TableName(name), upright_goal(upright(goal, metric)), source(from) {}

  Board upright_goal;          ///< The table is made for this form of the goal.
  std::atomic<Source> source;  ///< A stored table that proves too large is computed instead.
  /// Counts the nodes of the live searches that the table would have spared.
  std::atomic<std::uint64_t> nodes_searched_live = 0;
  std::atomic<bool> was_computed = false;
  // Set once there has been too little memory to compute that form.
  std::atomic<bool> full_form_failed = false;
  std::atomic<bool> light_form_failed = false;
};

/// The full form of a table is what a database stores. A large table that is computed also has a
/// light form, which takes less memory and answers more slowly.
enum class TableForm : std::uint8_t { light, full };

/// Pattern databases of a user's choice are kept as one more form of the goal's table.
using AnyForm = std::variant<TableForm, PatternSet>;

/// A TableCache is what a Tablebase and its oracles share: the provider, the known tables, and
/// those in memory. It keeps their memory within a bound by dropping the least recently used. It
/// knows nothing of their kinds, and is safe to share between threads.
class TableCache {
 public:
  TableCache(std::shared_ptr<const TableProvider> stored, TablebaseOptions given)
      : options(std::move(given)), provider(std::move(stored)) {
    for (const TableName& name : provider ? provider->names() : std::vector<TableName>()) {
      known_.emplace_back(name, Source::database);
    }
  }

  /// Returns the result of `choose`, which may look through the known tables and add one.
  auto with_known_tables(const auto& choose) {
    const std::scoped_lock lock(mutex_);
    return choose(known_);
  }

  /// Returns the table in that form if it is in memory, and otherwise null.
  template <typename Contents>
  [[nodiscard]] std::shared_ptr<const Contents> find(const KnownTable& table, const AnyForm& form) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(
        held_, [&](const Held& held) { return held.table == &table && held.form == form; });
    if (found == held_.end()) {
      return nullptr;
    }
    std::ranges::rotate(found, std::next(found), held_.end());
    shrink_to(options.max_bytes, 1);  // A stored table grows as it is read.
    return std::static_pointer_cast<const Contents>(held_.back().contents);
  }

  /// Returns the table in that form. If it is not in memory, this frees `room` bytes and calls
  /// `make`. Contents must have `held()`, which tells the memory that they take. Throws Stopped.
  template <typename Contents>
  [[nodiscard]] std::shared_ptr<const Contents> get(const KnownTable& table, const AnyForm& form,
                                                    std::size_t room, const Stop& stop,
                                                    const auto& make) {
    if (auto found = find<Contents>(table, form)) {
      return found;
    }
    // Another thread may take seconds to make its table, which may be this very one.
    std::unique_lock turn(making_, std::defer_lock);
    while (!turn.try_lock()) {
      stop.throw_if_due();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    if (auto found = find<Contents>(table, form)) {
      return found;
    }
    std::unique_lock lock(mutex_);
    shrink_to(options.max_bytes - std::min(options.max_bytes, room), 0);
    lock.unlock();
    std::shared_ptr<const Contents> contents = make();
    lock.lock();
    held_.push_back({&table, form, contents, std::bind_front(&Contents::held, contents.get())});
    shrink_to(options.max_bytes, 1);
    return contents;
  }

  /// Lets a stored table go for good, so that smaller ones can be computed in its place.
  void give_up(KnownTable& table) {
    const std::scoped_lock lock(mutex_);
    table.was_computed = true;  // `on_compute` would advise storing it.
    if (table.source.exchange(Source::memory) == Source::database) {
      std::erase_if(held_, [&](const Held& held) { return held.table == &table; });
    }
  }

  /// Announces that a table is about to be computed, and returns the options to do it with.
  [[nodiscard]] WorkOptions begin_computing(KnownTable& table, const Stop& stop) const {
    if (!table.was_computed.exchange(true) && options.on_compute) {
      options.on_compute(table.goal);
    }
    // A small table is made in a moment, and look-ups in it then work even when the stop is due.
    const bool is_small = capabilities(table.goal.shape()).is_listable;
    return {options.work.threads, options.work.progress, is_small ? Stop() : stop};
  }

  /// Only the first table to claim the full form gets it. Returns whether this table is that one.
  [[nodiscard]] bool claim_full_form(const KnownTable& table) {
    const std::scoped_lock lock(mutex_);
    full_form_claimed_by_ = full_form_claimed_by_ != nullptr ? full_form_claimed_by_ : &table;
    return full_form_claimed_by_ == &table;
  }

  const TablebaseOptions options;
  const std::shared_ptr<const TableProvider> provider;  ///< May be null.

 private:
  struct Held {
    const KnownTable* table;
    AnyForm form;
    std::shared_ptr<const void> contents;
    std::function<std::size_t()> bytes;
  };

  /// A table that is let go stays in memory until the calls that are using it have returned.
  void shrink_to(std::size_t bytes, std::size_t fewest_kept) {
    std::size_t total = 0;
    auto kept = held_.rbegin();
    for (; kept != held_.rend(); ++kept) {
      total += kept->bytes();
      if (total > bytes && std::cmp_greater_equal(kept - held_.rbegin(), fewest_kept)) {
        break;
      }
    }
    held_.erase(held_.begin(), kept.base());
  }

  /// One thread makes tables at a time, to bound the memory that making takes. The mutex is
  /// recursive because a user's `on_compute` may ask for another oracle.
  std::recursive_mutex making_;
  std::mutex mutex_;  ///< Guards the members below.
  std::deque<KnownTable> known_;
  std::vector<Held> held_;  ///< The one used last is at the end.
  const KnownTable* full_form_claimed_by_ = nullptr;
};

}  // namespace tilebase
