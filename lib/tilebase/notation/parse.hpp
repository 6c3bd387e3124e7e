#pragma once

#include <optional>
#include <string_view>

#include "tilebase/notation/read_options.hpp"

namespace tilebase {

/// Reads text that holds exactly one board. Throws InputError with the cause.
Board parse_board(std::string_view text, const ReadOptions& options);

/// Text that `parse_board` reads as this board under these options.
std::string as_typed(const Board& board, const ReadOptions& options);

/// A goal as the user gave it: a board, or a name that stands for a board of any size.
class Goal {
 public:
  /// blank-last.
  Goal() = default;

  /// Throws InputError with the cause.
  static Goal parse(std::string_view text, const ReadOptions& options);

  /// Whether `parse` takes the text for a name.
  static bool is_a_name(std::string_view text);

  /// Whether it is this board, or names it.
  [[nodiscard]] bool is(const Board& board) const {
    return board == (board_ ? *board_ : named_(board.shape()));
  }

  /// Throws InputError if the goal is a board of another shape.
  [[nodiscard]] Board for_shape(Shape shape) const;

  /// The goal where no board is at hand: of the size given, or else its own, or else 3x3.
  [[nodiscard]] Board alone(std::optional<Shape> size) const;

 private:
  Board (*named_)(Shape) = blank_last;
  std::optional<Board> board_;
};

}  // namespace tilebase
