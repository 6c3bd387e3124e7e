#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "tilebase/oracle/link.hpp"
#include "tilebase/store/database.hpp"

namespace tilebase {

/// Hands out oracles for any goal, and shares a few tables among them all: the database's if one
/// serves, and otherwise one computed when first needed. Safe to share between threads.
class Tablebase {
 public:
  struct Options {
    BuildOptions build;
    /// Told the goal before a table is computed for it.
    std::function<void(const Board&)> on_compute;
  };

  /// The database may be null.
  explicit Tablebase(std::shared_ptr<const Database> database = nullptr, Options options = {});

  /// Throws InputError for a size that has no table.
  [[nodiscard]] Oracle oracle(const Board& goal);

  [[nodiscard]] const Database* database() const { return database_.get(); }

 private:
  struct Held {
    Board goal;  ///< As the database names it.
    Board table_goal;
    Source source;
    std::optional<Solver> solver = {};
  };

  [[nodiscard]] std::optional<Oracle> best_held(const Board& goal);
  [[nodiscard]] Solver load(const Held& held) const;

  std::shared_ptr<const Database> database_;
  Options options_;
  std::vector<Held> held_;
  std::mutex mutex_;
};

}  // namespace tilebase
