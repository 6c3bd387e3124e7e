#pragma once

#include <utility>

#include <fmt/format.h>

#include "tilebase/notation/record.hpp"

namespace tilebase {

/// A Pairing has each record made a board or an error, and gives the starts their goals. A goal
/// belongs to the unpaired start just before it, and otherwise serves the starts after it. Starts
/// are held back in case a goal follows, and then go to the sink in their order.
class Pairing {
 public:
  Pairing(const ReadOptions& options, ReadSink& sink) : options_(options), sink_(sink) {}

  void add(Record record) {  // NOLINT(misc-no-recursion): no deeper than max_record_depth.
    if (fill_gap(record, options_)) {
      const std::string line = std::to_string(record.line);
      note(record.line,
           "a row is short in the board on line " + line + ", so the blank is read at its end");
    }
    add(make_board(std::move(record), options_));
  }

  /// Adds a board that has no label. Once a long file has shown no goal, this takes a shortcut, and
  /// holds back just that board, without the cost of a Reading.
  void add(const Board& board, std::size_t line) {
    if (records_ <= most_held || has_goals_) {
      add(Reading{.line = line, .board = board});
      return;
    }
    if (!held_.empty()) {
      release(0);
    }
    if (last_plain_.line > 0) {
      sink_.board(last_plain_);
    }
    last_plain_.board = board;
    last_plain_.line = line;
    ++records_;
    ++boards_;
  }

  void add(Reading&& reading) {
    hold_last_plain();
    ++records_;
    boards_ += reading.board ? 1 : 0;
    const Role role = options_.ignore_goals ? Role::none : reading.role;
    if (role == Role::mentions_goal) {
      sink_.note(reading.line,
                 {ErrorCode::goal_read_as_board,
                  "the label speaks of a goal, but this is read as a board to solve"});
    } else if (role == Role::both) {
      reading.fault = {ErrorCode::not_a_board, "the label names both a start and a goal"};
    }
    if (role == Role::goal ||
        (options_.pairs && awaits_goal() && role < Role::start && !reading.goal)) {
      reading.goal = reading.board ? GoalChoice(*reading.board) : reading.goal;
      add_goal(std::move(reading));
      return;
    }
    if (!reading.goal && leading_goal_) {
      serve(reading, *leading_goal_);
      leading_goal_is_idle_ = false;
    }
    held_.push_back(std::move(reading));
    if (held_.size() > most_held) {
      release(1);
    }
  }

  void note(std::size_t line, const std::string& doubt) {
    sink_.note(line, {ErrorCode::doubtful_reading, doubt});
  }

  /// Passes on the starts that must not wait for more input. It is called after each line.
  void end_line() {
    if (options_.at_once) {
      hold_last_plain();
      release(options_.pairs && awaits_goal() ? 1 : 0);
    }
  }

  void finish() {
    hold_last_plain();
    reject_idle_goal();
    release(0);
  }

  /// These count what has been added: all of it, and the part that was boards.
  [[nodiscard]] std::uint64_t records() const { return records_; }
  [[nodiscard]] std::uint64_t boards() const { return boards_; }

 private:
  /// Reading ahead no further than this keeps the memory of a long file constant.
  static constexpr std::size_t most_held = 256;

  [[nodiscard]] bool awaits_goal() const { return !held_.empty() && !held_.back().goal; }

  void hold_last_plain() {
    if (last_plain_.line > 0) {
      held_.push_back({.line = std::exchange(last_plain_.line, 0), .board = last_plain_.board});
    }
  }

  /// Gives the start this goal, or else the goal's fault.
  static void serve(Reading& start, const Reading& goal) {
    if (goal.fault && !start.fault) {
      start.fault = goal.board || goal.goal ? *goal.fault : bad_goal("", *goal.fault);
      start.line = goal.line;
    }
    start.goal = goal.goal.value_or(GoalChoice());
  }

  void add_goal(Reading goal) {
    has_goals_ = true;
    if (awaits_goal()) {
      Reading& start = held_.back();
      serve(start, goal);
      const bool is_default =
          start.board && !start.fault && start.goal->is(blank_last(start.board->shape()));
      other_goal_line_ = is_default || options_.has_usual_goal ? other_goal_line_ : goal.line;
      if (other_goal_line_ > 0 && std::exchange(any_left_unpaired_, false)) {
        start.fault = {ErrorCode::doubtful_goal,
                       "the goal after this start may be meant for boards far above too, which "
                       "were answered without it"};
      }
    } else if (held_.empty() && last_left_unpaired_) {
      sink_.error_in(goal.line,
                     {ErrorCode::goal_after_start,
                      "this goal follows its start, which was answered without it"},
                     {});
    } else if (!leading_goal_ || goal.fault || leading_goal_->goal != goal.goal) {
      if (leading_goal_is_idle_) {
        goal.fault = {ErrorCode::not_a_board, "this goal follows another, and either may be meant"};
      }
      leading_goal_ = std::move(goal);
      leading_goal_is_idle_ = true;
    }
  }

  /// A last goal that has served no start may have been meant for the start before it.
  void reject_idle_goal() {
    if (!leading_goal_is_idle_) {
      return;
    }
    if (!held_.empty() && !held_.back().fault && held_.back().line <= leading_goal_->line) {
      held_.back().fault = {
          ErrorCode::not_a_board,
          "this start has a goal, and then another follows it; either may be meant"};
    } else {
      Reading& error = held_.emplace_back(Reading{.line = leading_goal_->line});
      serve(error, *leading_goal_);
      error.fault =
          error.fault.value_or(InputError(ErrorCode::not_a_board, "this goal has no start"));
    }
  }

  /// Passes on all the held starts but the last few.
  void release(std::ptrdiff_t kept) {
    for (Reading& start : std::span(held_.begin(), held_.end() - kept)) {
      last_left_unpaired_ = !start.goal;
      try {
        start.fault ? sink_.error_in(start.line, *start.fault, start.kept) : pass_on(start);
      } catch (const InputError& fault) {
        sink_.error_in(start.line, fault, start.kept);
      }
    }
    held_.erase(held_.begin(), held_.end() - kept);
  }

  void pass_on(Reading& start) {
    if (!start.goal && options_.pairs) {
      throw InputError(ErrorCode::not_a_board, "this start has no goal after it to make a pair");
    }
    if (!start.goal && other_goal_line_ > 0) {
      throw InputError(ErrorCode::doubtful_goal,
                       fmt::format("this start has no goal of its own, and the one on line {} may "
                                   "or may not be meant for it",
                                   other_goal_line_));
    }
    const Shape shape = start.board.value().shape();
    const auto goal = start.goal ? std::optional(start.goal->for_shape(shape)) : std::nullopt;
    if (const Shape last = std::exchange(last_shape_, shape).value_or(shape);
        shape.rows() < last.rows() && shape.columns() == last.columns()) {
      note(start.line, fmt::format("this board is {}, and the one before it {}; is a row missing?",
                                   to_string(shape), to_string(last)));
    }
    any_left_unpaired_ = any_left_unpaired_ || !goal;
    sink_.board(
        {.board = *start.board, .goal = goal, .line = start.line, .kept = std::move(start.kept)});
  }

  const ReadOptions& options_;
  ReadSink& sink_;
  std::vector<Reading> held_;
  /// This is the board that the shortcut holds back, unless its line is 0.
  InputBoard last_plain_{.board = Board::from_word(eight_puzzle, 0), .goal = {}, .line = 0};
  bool has_goals_ = options_.pairs;
  std::optional<Reading> leading_goal_;
  bool leading_goal_is_idle_ = false;  ///< This is set until that goal has served a start.
  std::size_t other_goal_line_ = 0;    ///< A goal there might be meant for the unpaired starts too.
  // These say whether the last start that was passed on had no goal, and whether any had none.
  bool last_left_unpaired_ = false;
  bool any_left_unpaired_ = false;
  std::optional<Shape> last_shape_;
  std::uint64_t records_ = 0;
  std::uint64_t boards_ = 0;
};

}  // namespace tilebase
