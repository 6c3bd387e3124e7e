#pragma once

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "tilebase/pattern/pattern_set.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/table/table_bytes.hpp"

namespace tilebase {

/// A TableProvider has tables that were computed earlier. It is all that an oracle knows of
/// storage: store/database.hpp is one, and a Tablebase with none computes what it needs. Threads
/// share it.
class TableProvider {
 public:
  virtual ~TableProvider() = default;
  /// Each table was made for its goal's `upright` form.
  [[nodiscard]] virtual std::vector<TableName> names() const = 0;
  /// Returns nothing for a complete table. Throws DatabaseError if the table's description is
  /// damaged.
  [[nodiscard]] virtual const std::optional<PatternSet>& patterns(const TableName& name) const = 0;
  /// The bytes may be read on demand. A read may throw DatabaseError or Locked, so it belongs
  /// inside `waiting_for_locks`.
  [[nodiscard]] virtual TableBytes bytes(const TableName& name) const = 0;
};

/// Another program holds a lock on the tables, so the work can be tried again later. It never
/// leaves the library: `waiting_for_locks` catches it.
class Locked : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls `action` until it gets through without meeting a lock, and returns its result. Throws
/// Stopped.
///
/// SQLite could wait by itself, but it would do so inside a read that several threads share, each
/// with its own Stop. Here every thread waits for itself, and holds nothing meanwhile.
auto waiting_for_locks(const Stop& stop, const OnWait& on_wait, const auto& action) {
  constexpr int longest_pause_ms = 20;
  constexpr int noticeable_tries = 25;  // The pauses so far then add up to 0.3 s.
  for (int tries = 1;; tries = std::min(tries + 1, noticeable_tries + 1)) {
    try {
      return action();
    } catch (const Locked& lock) {
      stop.throw_if_due();
      if (tries == noticeable_tries && on_wait) {
        on_wait(lock.what());
      }
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(std::min(tries, longest_pause_ms)));
  }
}

/// Names the table to make for a goal. One set of multi-tile pattern databases serves every 4x4
/// goal.
inline TableName table_for(const TableName& wanted) {
  const bool is_shared = wanted.metric.is_multi_tile() && wanted.goal.shape() == fifteen_puzzle;
  return {is_shared ? blank_last(fifteen_puzzle) : wanted.goal, wanted.metric};
}

}  // namespace tilebase
