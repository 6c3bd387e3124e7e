#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "tilebase/oracle/link.hpp"
#include "tilebase/store/database.hpp"

namespace tilebase {

/// Hands out oracles for any goal, and shares a few tables among them all: the database's if one
/// serves, and otherwise one that is computed. Safe to share between threads.
class Tablebase {
 public:
  using Options = TableCache::Options;

  /// The database may be null.
  explicit Tablebase(std::shared_ptr<const Database> database = nullptr, Options options = {});

  /// An oracle that gets a large table only when an answer needs it, and does not keep it in
  /// memory. Throws InputError for a size that has no table.
  [[nodiscard]] Oracle oracle(const Board& goal);

  /// An oracle that gets its table now, and keeps it. Throws Stopped too.
  [[nodiscard]] Oracle ready_oracle(const Board& goal, const Stop& stop = {});

  [[nodiscard]] const Database* database() const { return cache_->database(); }

 private:
  [[nodiscard]] Oracle::Link link_for(const Board& goal);

  std::shared_ptr<TableCache> cache_;
  std::vector<std::shared_ptr<KnownTable>> tables_;
  std::mutex mutex_;
};

}  // namespace tilebase
