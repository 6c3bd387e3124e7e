#pragma once

#include <set>
#include <utility>

#include "tilebase/notation/record.hpp"

namespace tilebase {

/// A Pairing has each record made a board or an error, and gives the starts their goals. A goal
/// belongs to the unpaired start just before it, and otherwise serves the starts after it. Starts
/// are held back in case a goal follows, and then go to the sink in their order.
class Pairing {
 public:
  Pairing(const ReadOptions& options, ReadSink& sink) : options_(options), sink_(sink) {}

  void add(Record record) {  // NOLINT(misc-no-recursion): no deeper than max_record_depth.
    add(make_board(std::move(record), options_));
  }

  /// Adds a board that has no label. Once a long file has shown no goal, this takes a shortcut, and
  /// holds back just that board, without the cost of a ParsedRecord.
  void add(const Board& board, std::size_t line) {
    if (records_ <= most_held || has_goals_) {
      add(ParsedRecord{.line = line, .board = board});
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

  void add(ParsedRecord&& reading) {
    hold_last_plain();
    ++records_;
    boards_ += reading.board ? 1 : 0;
    const Role role = options_.ignore_goals ? Role::none : reading.role;
    if (role == Role::mentions_goal) {
      doubt(reading.line, "the label on line {} speaks of a goal, but is not one that is known",
            reading.board ? std::optional(GoalChoice(*reading.board)) : std::nullopt);
    } else if (role == Role::both) {
      reading.fault = not_a_board("the label names both a start and a goal");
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

  /// Takes something that was not read as a goal, and may be one. It is an error for each start
  /// that has no other, unless it `says` what that start is given anyway. {} in the cause is the
  /// line.
  void doubt(std::size_t line, std::string_view cause, const std::optional<GoalChoice>& says = {}) {
    if (options_.has_usual_goal || options_.ignore_goals || (doubt_ && !doubted_goal_)) {
      return;
    }
    hold_last_plain();
    has_goals_ = true;
    doubted_goal_ = !doubt_ || says == doubted_goal_ ? says : std::nullopt;
    doubt_ = {ErrorCode::doubtful_goal, replaced(cause, "{}", std::to_string(line))};
    if (last_shape_ && is_doubted(*last_shape_) && std::exchange(any_left_unpaired_, false)) {
      sink_.error(
          line, doubtful_goal("{}, and boards above were answered without it", doubt_->what()), {});
    }
  }

  /// Takes words that are no board, which may yet name the goal.
  // NOLINTNEXTLINE(misc-no-recursion): a goal is read with `ignore_goals`.
  void pass_over(std::string_view words, std::size_t line) {
    constexpr std::string_view cause =
        "line {} names a goal in a comment or a title, which is not read";
    try {
      if (const auto goal = options_.ignore_goals ? std::nullopt : goal_named_in(words)) {
        doubt(line, cause, GoalChoice::parse(*goal));
      }
    } catch (const InputError&) {
      doubt(line, cause);
    }
  }

  /// Notes the sizes that a line near the start speaks of, since a flat board may be one of them.
  void note_sizes(std::string_view line) {
    if (records_ < most_held && !options_.size) {
      add_sides(line.substr(0, max_board_bytes), sides_);
    }
  }

  /// Makes the board on this line an error, or adds the error if the board has been passed on.
  void retract(std::size_t line, const InputError& fault) {
    hold_last_plain();
    if (leading_goal_ && leading_goal_->line == line) {
      leading_goal_->fault = fault;
    }
    const auto start = std::ranges::find(held_, line, &ParsedRecord::line);
    (start != held_.end() ? *start : held_.emplace_back(ParsedRecord{.line = line})).fault = fault;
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

  /// How much has been added: all of it, and the part that was boards.
  [[nodiscard]] std::uint64_t records() const { return records_; }
  [[nodiscard]] std::uint64_t boards() const { return boards_; }

 private:
  /// Reading ahead no further than this keeps the memory of a long file constant.
  static constexpr std::size_t most_held = 256;

  [[nodiscard]] bool awaits_goal() const { return !held_.empty() && !held_.back().goal; }

  [[nodiscard]] bool is_doubted(Shape shape) const {
    return doubt_ && !(doubted_goal_ && doubted_goal_->is(blank_last(shape)));
  }

  void hold_last_plain() {
    if (last_plain_.line > 0) {
      held_.push_back({.line = std::exchange(last_plain_.line, 0), .board = last_plain_.board});
    }
  }

  /// Gives the start this goal, or else the goal's fault.
  static void serve(ParsedRecord& start, const ParsedRecord& goal) {
    if (goal.fault && !start.fault) {
      start.fault = goal.board || goal.goal ? *goal.fault : bad_goal("", *goal.fault);
      start.line = goal.line;
    }
    start.goal = goal.goal.value_or(GoalChoice());
  }

  void add_goal(ParsedRecord goal) {
    has_goals_ = true;
    if (awaits_goal()) {
      ParsedRecord& start = held_.back();
      serve(start, goal);
      const bool was_unpaired = std::exchange(any_left_unpaired_, false);
      doubt(goal.line,
            "this start has no goal of its own, and the one on line {} may or may not be meant for "
            "it",
            start.fault ? std::nullopt : start.goal);
      if (was_unpaired && start.board && is_doubted(start.board->shape())) {
        start.fault = doubtful_goal(
            "the goal after this start may be meant for boards far above too, which "
            "were answered without it");
      } else {
        any_left_unpaired_ = was_unpaired;
      }
    } else if (held_.empty() && last_left_unpaired_) {
      const std::string cause = "this goal follows its start, which was answered without it";
      sink_.error(goal.line, {ErrorCode::goal_after_start, cause}, {});
    } else if (!leading_goal_ || goal.fault || leading_goal_->goal != goal.goal) {
      if (leading_goal_is_idle_) {
        goal.fault = not_a_board("this goal follows another, and either may be meant");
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
      held_.back().fault =
          not_a_board("this start has a goal, and then another follows it; either may be meant");
    } else {
      ParsedRecord& error = held_.emplace_back(ParsedRecord{.line = leading_goal_->line});
      serve(error, *leading_goal_);
      error.fault = error.fault.value_or(not_a_board("this goal has no start"));
    }
  }

  /// Passes on all the held starts but the last few.
  void release(std::ptrdiff_t kept) {
    for (ParsedRecord& start : std::span(held_.begin(), held_.end() - kept)) {
      last_left_unpaired_ = !start.goal;
      try {
        start.fault ? sink_.error(start.line, *start.fault, start.kept) : pass_on(start);
      } catch (const InputError& fault) {
        sink_.error(start.line, fault, start.kept);
      }
    }
    held_.erase(held_.begin(), held_.end() - kept);
  }

  void pass_on(ParsedRecord& start) {
    if (!start.goal && options_.pairs) {
      throw not_a_board("this start has no goal after it to make a pair");
    }
    const Shape shape = start.board.value().shape();
    if (!start.goal && is_doubted(shape)) {
      throw InputError(*doubt_);
    }
    InputBoard input{.board = *start.board, .goal = {}, .line = start.line};
    if (start.goal) {
      input.goal = start.goal->for_shape(shape);
    }
    for (const std::uint64_t side : start.has_no_shape ? sides_ : std::set<std::uint64_t>()) {
      if (std::cmp_less(side, shape.rows()) && shape.cell_count() % side == 0 &&
          sides_.contains(shape.cell_count() / side)) {
        throw ambiguous_size("this board would be {}, but the text speaks of {} by {}",
                             to_string(shape), side, shape.cell_count() / side);
      }
    }
    const Shape last = last_shape_.value_or(shape);
    if (start.may_lack_rows && shape.rows() < last.rows() && shape.columns() == last.columns()) {
      throw not_a_board(
          "this board is {0}, and the one before it {1}; if no row is missing, write {0} on a line "
          "above it",
          to_string(shape), to_string(last));
    }
    last_shape_ = shape;
    any_left_unpaired_ = any_left_unpaired_ || !input.goal;
    input.kept = std::move(start.kept);
    sink_.board(input);
  }

  const ReadOptions& options_;
  ReadSink& sink_;
  std::vector<ParsedRecord> held_;
  /// The board that the shortcut holds back, unless its line is 0.
  InputBoard last_plain_{.board = Board::from_word(eight_puzzle, 0), .goal = {}, .line = 0};
  bool has_goals_ = options_.pairs;
  std::optional<ParsedRecord> leading_goal_;
  bool leading_goal_is_idle_ = false;  ///< Set until that goal has served a start.
  std::optional<InputError> doubt_;
  std::optional<GoalChoice> doubted_goal_;
  // Whether the last start that was passed on had no goal, and whether any had none.
  bool last_left_unpaired_ = false;
  bool any_left_unpaired_ = false;
  std::optional<Shape> last_shape_;
  std::set<std::uint64_t> sides_;
  std::uint64_t records_ = 0;
  std::uint64_t boards_ = 0;
};

}  // namespace tilebase
