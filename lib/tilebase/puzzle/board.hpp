#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilebase/puzzle/packed_board.hpp"

namespace tilebase {

/// A Board of any Shape holds each tile and the blank once. It is an immutable value that is cheap
/// to copy. Up to `max_cells` it is one word, never allocates, and works in constant expressions.
/// A larger one keeps its tiles on the heap, where its copies share them, also between threads.
class Board {  // NOLINT(bugprone-tagged-union-member-count): the tag is `is_large_`.
 public:
  /// Reads one board in any form that the programs read. Throws InputError with the cause.
  static Board parse(std::string_view text);

  /// Takes the tiles in row order, with 0 for the blank. Throws InputError with the cause.
  static Board from_tiles(Shape shape, std::span<const int> tiles);

  /// Undoes `word()`. The caller promises that the word is a board of this shape.
  static constexpr Board from_word(Shape shape, std::uint64_t word) {
    return PackedBoard(shape, word);
  }
  static constexpr Board from_word(Shape shape, std::uint64_t word, Cell blank) {
    return PackedBoard(shape, word, blank);
  }

  constexpr Board(PackedBoard packed)
      : cells_{.word = packed.word()}, shape_(packed.shape()), blank_(packed.blank()) {}

  // Moving a Board copies it, so one that has been moved from is still the same board.
  constexpr Board(const Board& other) noexcept
      : cells_(other.cells_),
        shape_(other.shape_),
        blank_(other.blank_),
        is_large_(other.is_large_) {
    if (is_large_) {
      retain(cells_.shared);
    }
  }
  constexpr Board& operator=(Board other) noexcept {
    std::swap(cells_, other.cells_);
    std::swap(is_large_, other.is_large_);
    shape_ = other.shape_;
    blank_ = other.blank_;
    return *this;
  }
  constexpr ~Board() {
    if (is_large_) {
      release(cells_.shared);
    }
  }

  [[nodiscard]] constexpr Shape shape() const { return shape_; }
  [[nodiscard]] constexpr Cell blank() const { return blank_; }

  /// `word` and `packed` throw InputError for a board of more than `max_cells` cells.
  [[nodiscard]] constexpr std::uint64_t word() const { return packed().word(); }
  [[nodiscard]] constexpr PackedBoard packed() const {
    if (is_large_) {
      require_packable(shape_);
    }
    return {shape_, cells_.word, blank_};
  }

  [[nodiscard]] constexpr Tile at(Cell cell) const {
    return is_large_ ? large_tiles()[number(cell)] : packed().at(cell);
  }

  /// Returns the tiles in row order, with 0 for the blank.
  [[nodiscard]] std::vector<int> tiles() const;

  /// Returns the board after a move, unless the blank would leave the board.
  [[nodiscard]] constexpr std::optional<Board> moved(Move move) const {
    const auto cell = shape_.neighbour(blank_, move);
    return cell ? std::optional(slid_from(*cell)) : std::nullopt;
  }

  /// Returns the board after a move that should be legal. Throws InputError if it is not.
  [[nodiscard]] Board after(Move move) const;

  /// Returns the board with the blank and the tile in `cell` exchanged.
  [[nodiscard]] constexpr Board slid_from(Cell cell) const {
    return is_large_ ? large_slid_from(cell) : packed().slid_from(cell);
  }

  constexpr bool operator==(const Board& other) const {
    return shape_ == other.shape_ &&
           (is_large_ ? large_tiles() == other.large_tiles() : cells_.word == other.cells_.word);
  }

  /// Returns 64 bits, even where std::hash has fewer. No two boards of up to `max_cells` share
  /// them.
  [[nodiscard]] std::uint64_t hash() const { return is_large_ ? large_hash() : cells_.word; }

 private:
  /// A std::shared_ptr would double the size of every board, and is not allowed in constant
  /// expressions, so a large board counts the owners of its tiles by itself.
  struct SharedTiles;
  static void retain(SharedTiles* shared);
  static void release(SharedTiles* shared);

  Board(Shape shape, std::vector<Tile> tiles, Cell blank);
  [[nodiscard]] const std::vector<Tile>& large_tiles() const;
  [[nodiscard]] Board large_slid_from(Cell cell) const;
  [[nodiscard]] std::uint64_t large_hash() const;

  union {
    std::uint64_t word;
    SharedTiles* shared;
  } cells_;
  Shape shape_;
  Cell blank_;
  bool is_large_ = false;
};

/// Returns the cell that a tile is on in the goal, which must have it.
inline Cell home_of(Tile tile, const Board& goal) {
  return *std::ranges::find(goal.shape().cells(), tile, [&](Cell cell) { return goal.at(cell); });
}

/// Returns the printed form: nine digits for 3x3, and otherwise the text of `to_rows`.
std::string to_string(const Board& board);

/// Names a board in a message: by its printed form up to 100 cells, and above by its first cells.
std::string short_form(const Board& board);

/// Writes a board as "1 2 3/4 5 0".
std::string to_rows(const Board& board);

std::ostream& operator<<(std::ostream& stream, const Board& board);

/// Tells by parity whether any moves lead from one to the other. Throws InputError if sizes differ.
bool is_solvable(const Board& board, const Board& goal);

/// Returns for each tile, in row order and without the blank, how many smaller tiles follow it.
/// Their sum is the number of inversions. `is_solvable` needs only its parity, and finds that
/// faster.
std::vector<int> inversions_by_tile(const Board& board);

/// Throws the InputError for a board whose size is not its goal's.
[[noreturn]] void refuse_other_shape(Shape shape, Shape goal_shape);

inline void require_same_shape(const Board& board, const Board& goal) {
  if (board.shape() != goal.shape()) {
    refuse_other_shape(board.shape(), goal.shape());
  }
}

/// Returns the boards along a path, the start included. They end before the first illegal move.
std::vector<Board> replay(const Board& start, std::span<const Move> path);

/// A PathEnd says where a path has led, and how many of its moves were made.
struct PathEnd {
  Board board;
  std::size_t made;
};

/// Makes the moves up to the first illegal one. Unlike `replay` it keeps no board on the way, so a
/// move takes the same short time on a board of any size.
PathEnd follow_path(const Board& start, std::span<const Move> path);

/// Tells whether every move is legal and the last one reaches the goal.
bool leads_to(const Board& start, std::span<const Move> path, const Board& goal);

/// The named goals: 123456780, 012345678 and 123804765, and their like on any size.
Board blank_last(Shape shape = eight_puzzle);
Board blank_first(Shape shape = eight_puzzle);
Board spiral(Shape shape = eight_puzzle);

struct NamedGoal {
  std::string_view name;
  Board (*board)(Shape);
};

inline constexpr std::array named_goals{NamedGoal{"blank-last", blank_last},
                                        NamedGoal{"blank-first", blank_first},
                                        NamedGoal{"spiral", spiral}};

/// Returns the goal's name if it has one, and otherwise its printed form.
std::string goal_name(const Board& goal);

}  // namespace tilebase

template <>
struct std::hash<tilebase::Board> {
  std::size_t operator()(const tilebase::Board& board) const noexcept {
    return std::hash<std::uint64_t>()(board.hash());
  }
};
