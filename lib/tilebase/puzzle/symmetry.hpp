#pragma once

#include <array>
#include <optional>
#include <span>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/puzzle/capabilities.hpp"

namespace tilebase {

/// A Symmetry is one of the eight ways to lay a rectangle down. It flips first, then transposes.
struct Symmetry {
  bool flip_rows = false;
  bool flip_columns = false;
  bool transpose = false;

  [[nodiscard]] Shape of(Shape shape) const { return transpose ? shape.transposed() : shape; }
  [[nodiscard]] Cell of(Cell cell, Shape shape) const;
  [[nodiscard]] Move of(Move move) const;
  [[nodiscard]] Board of(const Board& board) const;

  bool operator==(const Symmetry&) const = default;
};

inline constexpr Symmetry transposition{.transpose = true};

/// The identity comes first.
inline constexpr std::array<Symmetry, 8> all_symmetries{{{false, false, false},
                                                         {true, false, false},
                                                         {false, true, false},
                                                         {true, true, false},
                                                         {false, false, true},
                                                         {true, false, true},
                                                         {false, true, true},
                                                         {true, true, true}}};

/// A Translation restates a puzzle for another goal. Neither renaming the tiles nor turning the
/// board changes a distance, so one table serves every goal whose blank is on the same or a
/// symmetric cell. The boards must have at most `max_pattern_cells` cells.
class Translation {
 public:
  /// Returns a translation that takes `from` to `to`, if there is one.
  static std::optional<Translation> between(const Board& from, const Board& to);

  /// Returns the translation that does so by way of this symmetry, if there is one.
  static std::optional<Translation> between(const Board& from, const Board& to, Symmetry symmetry);

  [[nodiscard]] PackedBoard forward(PackedBoard board) const {
    return is_identity_ ? board : forward_.apply(board);
  }
  [[nodiscard]] Board forward(const Board& board) const;
  [[nodiscard]] PackedBoard back(PackedBoard board) const { return back_.apply(board); }

  /// Turns a path that solves a translated board into one that solves the original.
  void back(std::span<Move> path) const;

 private:
  struct Mapping {
    Shape shape;
    std::array<Cell, max_pattern_cells> cells{};
    std::array<Tile, max_pattern_cells> tiles{};

    [[nodiscard]] PackedBoard apply(PackedBoard board) const;
  };

  Translation(const Board& from, const Board& to, Symmetry symmetry);

  Mapping forward_;
  Mapping back_;
  std::array<Move, all_moves.size()> moves_back_{};
  bool is_identity_;
};

}  // namespace tilebase
