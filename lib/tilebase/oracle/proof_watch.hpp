#pragma once

#include <cstdint>

#include "tilebase/oracle/oracle.hpp"
#include "tilebase/solver/optimal_search.hpp"

namespace tilebase {

/// A ProofWatch tells an Effort's callbacks how the searches for one board are getting on. A proof
/// has no path until it ends, so the watch looks for short ones itself.
class ProofWatch {
 public:
  /// The arguments must outlive this.
  ProofWatch(const Board& board, const Board& goal, const Effort& effort, const Stop& stop)
      : board_(board), goal_(goal), effort_(effort), stop_(stop) {}

  /// Returns the request for the next search. Its callbacks point at this watch.
  [[nodiscard]] ProofRequest request();

 private:
  void on_bound(int bound);
  void on_nodes(std::uint64_t nodes);

  const Board& board_;
  const Board& goal_;
  const Effort& effort_;
  const Stop& stop_;
  int bound_ = -1;
  std::uint64_t earlier_nodes_ = 0;  ///< These were expanded by the searches before this one.
  std::uint64_t nodes_ = 0;
  std::optional<Stop::Clock::time_point> began_;
  std::chrono::duration<double> next_report_{0.5};
  std::chrono::duration<double> next_path_{0};
  Path best_path_;
};

}  // namespace tilebase
