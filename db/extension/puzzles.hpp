#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "tilebase/tilebase.hpp"

namespace tilebase::sql {

/// A Value is a board or a goal as SQL holds it: an integer, or text in any form.
using Value = std::variant<std::int64_t, std::string_view>;

/// Puzzles answers the questions of one connection. SQLite keeps results in indexes, and takes a
/// different one for damage. So a result, and whether a search reaches its limit, depend on the
/// arguments alone: never on a stored table, the clock or an earlier call.
///
/// Every call throws InputError for a bad board or goal, and a search throws Stopped at its limit.
class Puzzles {
 public:
  /// A long call asks `is_interrupted` now and then, on the caller's thread. If that holds, the
  /// call throws Stopped with the code `stop_requested`.
  explicit Puzzles(std::function<bool()> is_interrupted)
      : is_interrupted_(std::move(is_interrupted)) {}

  /// `distance` and `solve` return nothing for an unsolvable board.
  [[nodiscard]] std::optional<int> distance(Value board, const std::optional<Value>& goal);
  [[nodiscard]] std::optional<std::string> solve(Value board, const std::optional<Value>& goal);

  /// Sets the metric of the calls that follow. Throws InputError.
  void set_metric(std::string_view text);

  /// Returns the printed form, whether or not the board is solvable.
  [[nodiscard]] std::string printed_form(Value board, const std::optional<Value>& goal);

 private:
  struct Puzzle {
    Board start;
    Board goal;
  };

  /// A Goal is the goal argument. If that is a board, it also gives a flat board its shape.
  struct Goal {
    GoalChoice choice = {};
    ReadOptions reading = {};
  };

  [[nodiscard]] Puzzle read(Value board, const std::optional<Value>& goal);
  [[nodiscard]] const Goal& read_goal(const std::optional<Value>& goal);
  [[nodiscard]] const Oracle& oracle_for(const Board& goal);

  template <typename Question>
  auto ask(const Board& goal, const Question& question);

  std::function<bool()> is_interrupted_;
  Tablebase tablebase_{nullptr, {}};
  Goal usual_goal_;
  std::string metric_text_ = to_string(Metric());
  Metric metric_;
  // Most queries give every row the same goal, so the last one is kept, and its oracle.
  std::optional<std::variant<std::int64_t, std::string>> last_argument_;
  Goal last_goal_;
  std::optional<Oracle> last_oracle_;
  std::optional<Oracle> hurried_;  ///< It is the same oracle, with a stop that is always due.
  Effort effort_;                  ///< The limit for the size of that oracle.
};

}  // namespace tilebase::sql
