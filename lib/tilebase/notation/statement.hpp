#pragma once

#include <cstdint>
#include <string_view>

#include "tilebase/notation/grid.hpp"

namespace tilebase {

/// What a line of text is, or several lines that brackets join, before its neighbours are known.
struct Statement {
  enum class Kind : std::uint8_t {
    gap,      ///< Nothing but separators.
    rule,     ///< Part of a frame.
    caption,  ///< Words, with too few cells to be a damaged board.
    lone,     ///< One symbol: a size, a count, or a row without spaces.
    row,      ///< Symbols that may be a row of a grid.
    board     ///< Symbols that must be a whole board.
  };

  Kind kind;
  Grid grid = {};
  std::string_view label = {};  ///< As in `start = ...`, or `Board 2: ...`.
  std::string_view value = {};  ///< The text after it.
};

/// Whether a name or caption sounds like that of a goal.
bool suggests_a_goal(std::string_view name);

/// Whether the first cell is `#N/A` or its like, which would otherwise pass for a comment or title.
bool starts_with_spreadsheet_error(std::string_view line);

/// Classifies plain text that has no comments.
Statement read_statement(std::string_view text, const ReadOptions& options);

}  // namespace tilebase
