#pragma once

#include <chrono>
#include <memory>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/pattern/pattern_search.hpp"

namespace tilebase {

/// Patterns are a set of pattern databases and their search, shared by all the goals they serve.
struct Patterns {
  Patterns(PatternSet set, TableBytes bytes, const Stop& stop)
      : databases(std::move(set), std::move(bytes), stop), search(databases) {}

  [[nodiscard]] std::size_t held() const { return databases.bytes().held(); }

  PatternDatabases databases;
  PatternSearch search;
};

/// RoutedPatterns gets the pattern databases that serve one goal, and searches them in that goal's
/// terms. Its calls wait while the database is locked, and may throw Stopped.
class RoutedPatterns {
 public:
  RoutedPatterns(const Board& goal, Route route) : goal_(goal), route_(std::move(route)) {}

  [[nodiscard]] bool are_stored() const { return route_.table->source == Source::database; }

  /// From now on the tables count as not stored. This is for when they leave too little memory.
  void give_up_stored() const { route_.cache->give_up(*route_.table); }

  /// Returns the set that a build would store.
  [[nodiscard]] PatternSet full_set() const;

  /// Returns the tables if they are open or computed, and otherwise null.
  [[nodiscard]] std::shared_ptr<const Patterns> at_hand(TableForm form) const {
    return route_.cache->find<Patterns>(*route_.table, form);
  }

  /// Opens the stored tables, whose form is `full`, if there is room for them. Otherwise it
  /// computes those of this form.
  [[nodiscard]] std::shared_ptr<const Patterns> get(TableForm form, const Stop& stop) const;

  /// Returns about how long it would take to read the rest of the stored tables.
  [[nodiscard]] std::chrono::duration<double> time_to_read() const;

  void read_whole(const Patterns& patterns, const Stop& stop) const;

  /// `next_request` is called again if the search has to begin anew, after meeting a lock.
  [[nodiscard]] Proof prove(const Patterns& patterns, const Board& board,
                            const std::function<ProofRequest()>& next_request, const Stop& stop,
                            int threads) const;

  /// Returns a shorter path if it finds one, and otherwise the given one.
  [[nodiscard]] Path shortened(const Patterns& patterns, const Board& board, const Path& path,
                               const PathRequest& request) const;

 private:
  [[nodiscard]] const Description& stored() const {
    return route_.cache->database()->description(route_.table->goal);
  }
  [[nodiscard]] const OnWait& on_wait() const { return route_.cache->options().on_wait; }
  [[nodiscard]] Trip trip_from(const Board& board) const {
    return {route_.translation.forward(board), route_.translation.forward(goal_), route_.detour};
  }

  Board goal_;
  Route route_;
};

}  // namespace tilebase
