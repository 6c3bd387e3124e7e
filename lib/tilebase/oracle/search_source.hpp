#pragma once

#include <cstdint>
#include <set>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/oracle/proof_watch.hpp"

namespace tilebase {

/// A PathTally counts a board's optimal paths, which may come in any order, and keeps the
/// alphabetically first few.
struct PathTally {
  std::size_t most_kept;
  std::uint64_t count = 0;
  MoveFlags begins_a_path = {};
  std::set<Path> kept = {};

  void add(const Path& path);
};

/// An Inquiry is one question about a solvable board, which may take several searches in turn.
struct Inquiry {
  const Board& board;
  const Effort& effort;
  const Stop& stop;
  ProofWatch watch;
  /// This is set if the answer is one of the optimal paths, so that it matters which search finds
  /// it.
  bool wants_path = true;
  std::optional<PathTally> every_path = {};  ///< If this is given, it gets every optimal path.

  /// Returns the request for the next search, which starts from the bound of the one before.
  [[nodiscard]] ProofRequest request();
};

/// A SearchSource proves each answer by IDA*, whose every pass proves a bound. By itself it has no
/// table, and uses linear conflicts.
class SearchSource : public DistanceSource {
 public:
  using DistanceSource::DistanceSource;

  [[nodiscard]] Answer solve(const Board& board, const Effort& effort,
                             const Stop& stop) const override;
  [[nodiscard]] Measure measure(const Board& board, const Effort& effort,
                                const Stop& stop) const override;

  /// The search tries the moves alphabetically, so the path that it finds is the first.
  [[nodiscard]] Answer first_solution(const Board& board, const Effort& effort,
                                      const Stop& stop) const override {
    return solve(board, effort, stop);
  }

  [[nodiscard]] MoveFlags optimal_moves(const Board& board, const Stop& stop) const override;

  /// One search finds every optimal path. A move leads one nearer if a path starts with it, and
  /// otherwise one farther.
  [[nodiscard]] Analysis analyse(const Board& board, std::size_t max_solutions,
                                 const Effort& effort, const Stop& stop) const override;

 protected:
  [[nodiscard]] virtual Proof prove(Inquiry& inquiry) const;

 private:
  [[nodiscard]] Answer answer(const Board& board, const Effort& effort, const Stop& stop,
                              bool wants_path) const;
};

}  // namespace tilebase
