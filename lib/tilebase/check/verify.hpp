#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tilebase/store/database.hpp"

namespace tilebase {

/// Each fault is a message that names the command which repairs it.
struct Verification {
  struct TableResult {
    Board goal;
    std::optional<std::string> fault;
  };

  std::vector<TableResult> tables;
  /// In what belongs to no one table.
  std::optional<std::string> shared_fault;

  [[nodiscard]] std::optional<std::string> first_fault() const;
};

/// Checks everything stored. A complete table is proved, and its SQL rows are compared with it.
/// A pattern table holds too few bits for such a proof, so it is computed again and compared.
/// Throws Stopped.
Verification verify(const Database& database, int threads, const Stop& stop,
                    const std::function<void(const Board& goal, double fraction)>& progress);

}  // namespace tilebase
