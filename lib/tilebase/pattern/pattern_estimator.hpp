#pragma once

#include <atomic>

#include <boost/container/static_vector.hpp>

#include "tilebase/pattern/pattern_databases.hpp"

namespace tilebase {

/// A PatternEstimator gives the greatest sum of pattern databases for one board at a time, as
/// searches that know nothing of the tables ask for it. It is safe to share between threads.
///
/// A value from nothing takes a walk down its table, and one from a neighbour's a single look-up.
/// So each thread keeps the trail of boards that it was asked about, and goes back along it to a
/// neighbour of the next. A depth-first search always has one there.
class PatternEstimator {
 public:
  explicit PatternEstimator(std::shared_ptr<const PatternDatabases> databases)
      : databases_(std::move(databases)) {}

  /// The board is one for the goal of the databases.
  [[nodiscard]] int of(const Board& board) const {
    constexpr std::size_t longest_trail = 1000;
    thread_local std::pair<std::uint64_t, std::vector<Visit>> kept;
    auto& [owner, trail] = kept;
    if (std::exchange(owner, id_) != id_ || trail.size() > longest_trail) {
      trail.clear();
    }
    while (!trail.empty() && !are_neighbours(trail.back().board, board)) {
      trail.pop_back();
    }
    trail.push_back(trail.empty() ? first_visit(board) : next_visit(trail.back(), board));
    std::array<int, max_partitions> sums{};
    for (std::size_t n = 0; n < trail.back().states.size(); ++n) {
      databases_->patterns[n].add_to(sums, trail.back().states[n].value);
    }
    return std::ranges::max(sums);
  }

 private:
  struct Visit {
    Board board;
    boost::container::static_vector<PatternDatabases::State, max_patterns> states = {};
  };

  static bool are_neighbours(const Board& from, const Board& to) {
    return from.shape().steps_between(from.blank(), to.blank()) == 1 &&
           from.slid_from(to.blank()) == to;
  }

  [[nodiscard]] Visit first_visit(const Board& board) const {
    Visit visit{board};
    for (const Position position(board, goal_); const auto& pattern : databases_->patterns) {
      visit.states.push_back(databases_->state_of(pattern, position));
    }
    return visit;
  }

  [[nodiscard]] Visit next_visit(const Visit& last, const Board& board) const {
    Visit visit{board, last.states};
    const Cell hole = last.board.blank();
    const Cell home = home_of(board.at(hole), goal_);
    for (std::size_t n = 0; n < visit.states.size(); ++n) {
      if (const auto& pattern = databases_->patterns[n]; holds(pattern.cells, home)) {
        auto& [key, value] = visit.states[n];
        value += databases_->slide(pattern, key, pattern.seen(board.blank()), pattern.seen(hole));
      }
    }
    return visit;
  }

  static inline std::atomic<std::uint64_t> made = 0;
  std::uint64_t id_ = ++made;  ///< Unlike an address, it never comes to stand for other databases.
  std::shared_ptr<const PatternDatabases> databases_;
  Board goal_ = databases_->set.goal;
};

}  // namespace tilebase
