#pragma once

#include <optional>
#include <string>

#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

/// Throws InputError for a size whose table is too large to travel in a file.
void require_small_enough(Shape shape);

// Each of these files holds the oracle's whole table, so its size must be small enough.

/// Returns an HTML page to play on. Without a start, it opens on a random board.
std::string page_file(const Oracle& oracle, const std::optional<Board>& start);

/// Returns a JavaScript module with the functions `distance`, `solve` and `sample`.
std::string module_file(const Oracle& oracle);

}  // namespace tilebase::cli
