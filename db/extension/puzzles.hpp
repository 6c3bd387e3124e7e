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

struct Puzzle {
  Board start;
  Board goal;
};

/// Puzzles answers the questions of one connection. SQLite keeps results in indexes, and takes a
/// different one for damage. So a result, and whether a search reaches its limit, depend on the
/// arguments alone: never on a stored table, the clock or an earlier call.
class Puzzles {
 public:
  using Question = Answer (Oracle::*)(const Board&, const Effort&) const;

  /// A long call asks `is_interrupted` now and then, on the caller's thread. If that holds, the
  /// call throws Stopped with the code `stop_requested`.
  explicit Puzzles(std::function<bool()> is_interrupted)
      : is_interrupted_(std::move(is_interrupted)) {}

  /// Sets the metric of the calls that follow. Throws InputError.
  void set_metric(std::string_view text);

  /// Throws InputError for a bad board or goal.
  [[nodiscard]] Puzzle read(Value board, const std::optional<Value>& goal);

  /// Throws Stopped if a search reaches its limit.
  [[nodiscard]] Answer ask(Question question, const Puzzle& puzzle);

 private:
  using KeptValue = std::variant<std::int64_t, std::string>;

  /// A Goal is the goal argument. If that is a board, it also gives a flat board its shape.
  struct Goal {
    GoalChoice choice = {};
    ReadOptions reading = {};
  };

  [[nodiscard]] const Goal& read_goal(Value goal);
  void choose_oracle(const Board& goal);

  std::function<bool()> is_interrupted_;
  Tablebase tablebase_{nullptr, {}};
  Goal usual_goal_;
  // Most queries give every row the same metric and goal, so the last are kept, with their oracle.
  std::string metric_text_ = to_string(Metric());
  Metric metric_;
  KeptValue goal_value_ = "blank-last";
  Goal goal_;
  std::optional<Oracle> oracle_;
  std::optional<Oracle> hurried_;  ///< It is the same oracle, with a stop that is always due.
  Effort effort_;                  ///< The limit for the size of that oracle.
};

}  // namespace tilebase::sql
