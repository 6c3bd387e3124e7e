#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tilebase/puzzle/metric.hpp"

namespace tilebase {

/// A Notation says how a move is written.
enum class Notation : std::uint8_t {
  blank,  ///< A move is the direction in which the blank goes.
  tile,   ///< A move is the direction in which the tile goes.
  number  ///< A move is the number of the tile that slides.
};

/// The names are in the order of the values.
inline constexpr auto notation_names = std::to_array<std::string_view>({"blank", "tile", "number"});

inline constexpr std::size_t max_moves = 10'000'000;

struct ParsedMoves {
  Path moves;
  /// Counts the moves in the text. It exceeds the size of `moves` only if a numbered tile
  /// cannot slide as it is told. Such a move is illegal and has no direction, so `moves` ends
  /// before it.
  std::size_t written;
};

/// Reads "ULDR" in either case, "R2U2", words such as "['Up', 'Left']" or "move the blank up, then
/// left", arrows, tiles with their directions ("8D 6R"), or tile numbers if the notation says so.
/// Moves need not be legal. Throws InputError for anything else, and past `max_moves`.
ParsedMoves parse_moves(std::string_view text, const Board& start,
                        Notation notation = Notation::blank, const Metric& metric = {});

/// Returns the board after the moves. Throws InputError, which names the first illegal one.
Board apply_moves(const Board& start, const ParsedMoves& moves,
                  Notation notation = Notation::blank);

/// Writes letters, or tile numbers with spaces between. Numbers stop before the first illegal move.
std::string format_moves(const Board& start, std::span<const Move> path, Notation notation);

/// Writes each run of equal letters once, with its length, as in R2U3.
std::string in_runs(std::string_view letters);

/// Works like `format_moves`, but has runs in the multi-tile metric, and shows only the two ends of
/// a path of more than `longest` moves.
std::string abbreviate_moves(const Board& start, const Path& path, Notation notation,
                             const Metric& metric = {}, std::size_t longest = 100);

}  // namespace tilebase
