#pragma once

#include <optional>

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// Reads back what `to_string` prints, if that has at least `least_cells` cells, and returns
/// nothing for any other text. Throws InputError if the numbers are not a board.
std::optional<Board> read_printed_form(std::string_view text, std::size_t least_cells = 0);

}  // namespace tilebase
