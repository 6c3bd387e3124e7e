#pragma once

// Moves are read in two stages: the text becomes steps, and the steps are then made on a board.

#include <optional>
#include <vector>

#include "tilebase/error.hpp"
#include "tilebase/notation/moves.hpp"

namespace tilebase {

/// A WrittenStep is a move as it was written: by its direction, by its tile, or by both.
struct WrittenStep {
  std::optional<Move> direction = {};  ///< The blank's direction, whichever was written.
  std::optional<Tile> tile = {};
  std::uint32_t times = 1;

  bool operator==(const WrittenStep&) const = default;
};

struct WrittenMoves {
  /// A fault is kept in parts, since most lines of prose have one that nobody will read.
  struct Fault {
    ErrorCode code;
    std::string rest;  ///< The start of the text that could not be read.
  };

  std::vector<WrittenStep> steps = {};
  std::uint64_t count = 0;  ///< Counts the moves, with their repeats.
  /// Set if the text has only letters, direction words or numbers, as a program prints them.
  bool is_plain = true;
  bool has_only_arrows = false;
  std::optional<Fault> fault = {};
};

/// Reads text that has been folded by `plain_text` and put in lower case. It never throws.
WrittenMoves scan_moves(std::string_view text, Shape shape, Notation notation);

InputError error_for(const WrittenMoves::Fault& fault, Shape shape, Notation notation);

/// Makes the steps on a board, as far as it takes to give each its direction. In the
/// multi-tile metric a tile's number also slides those between it and the blank.
ParsedMoves make_moves(std::span<const WrittenStep> steps, const Board& start,
                       const Metric& metric);

/// Returns the direction that a whole word in lower case names, as "left" and "upwards" do.
std::optional<Move> direction_named(std::string_view word);

/// Tells whether the text has a word such as "left", or one such as "uldr". In "nodes left"
/// that word says what remains.
bool mentions_a_move(std::string_view line);

/// Returns each run of two or more moves in a sentence, as letters. "Left and right" and the like
/// name directions, and are left out.
std::vector<std::string> runs_of_moves(std::string_view line);

}  // namespace tilebase
