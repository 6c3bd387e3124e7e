#include "tilebase/notation/parse.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/notation/board_reader.hpp"
#include "tilebase/puzzle/goal.hpp"
#include "tilebase/puzzle/symmetry.hpp"

namespace tilebase {
namespace {

class OneBoard : public ReadSink {
 public:
  void puzzle(const Puzzle& puzzle) override {
    if (board_) {
      error(puzzle.line, "there is more than one board");
    }
    board_ = puzzle.board;
  }

  void error(std::size_t /*line*/, const std::string& cause) override {
    cause_ = cause_.empty() ? cause : cause_;
  }

  [[nodiscard]] Board board(std::string_view text) const {
    if (cause_ == BoardReader::nothing_found) {
      throw InputError(fmt::format("{} in {}", cause_, echo(text)));
    }
    if (!board_ || !cause_.empty()) {
      throw InputError(cause_);
    }
    return *board_;
  }

 private:
  std::optional<Board> board_;
  std::string cause_;
};

/// Null if the text names no goal.
const NamedGoal* find_named_goal(std::string_view text) {
  std::string name = lowercase(trimmed(text));
  std::ranges::replace_if(name, [](char c) { return c == '_' || c == ' '; }, '-');
  const auto* named = std::ranges::find(named_goals, name, &NamedGoal::name);
  return named != named_goals.end() ? named : nullptr;
}

}  // namespace

Board Board::parse(std::string_view text) { return parse_board(text, {}); }

// NOLINTNEXTLINE(misc-no-recursion): no deeper than max_record_depth.
Board parse_board(std::string_view text, const ReadOptions& options) {
  if (const auto board = nine_digits(text, options)) {
    return *board;
  }
  OneBoard sink;
  BoardReader reader(options, sink);
  reader.feed(text);
  reader.finish();
  return sink.board(text);
}

std::string as_typed(const Board& board, const ReadOptions& options) {
  return to_string(options.column_major ? transposition.of(board) : board);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than max_record_depth.
Goal Goal::parse(std::string_view text, const ReadOptions& options) {
  Goal goal;
  if (const NamedGoal* named = find_named_goal(text)) {
    goal.named_ = named->board;
    return goal;
  }
  if (std::ranges::none_of(text, is_digit)) {
    throw InputError(
        fmt::format("the goal {} is neither a board nor one of blank-last, blank-first and spiral",
                    echo(text)));
  }
  try {
    goal.board_ = parse_board(text, options);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the goal {} is not a board: {}", echo(text), error.what()));
  }
  return goal;
}

bool Goal::is_a_name(std::string_view text) { return find_named_goal(text) != nullptr; }

Board Goal::for_shape(Shape shape) const {
  if (board_ && board_->shape() != shape) {
    throw InputError(fmt::format("the board is {} and the goal is {}", to_string(shape),
                                 to_string(board_->shape())));
  }
  return board_ ? *board_ : named_(shape);
}

Board Goal::alone(std::optional<Shape> size) const {
  return for_shape(size.value_or(board_ ? board_->shape() : eight_puzzle));
}

}  // namespace tilebase
