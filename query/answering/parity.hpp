#pragma once

#include <string>

#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

/// Shows why a board cannot reach its goal, by the count of inversions that people make by hand.
std::string parity_working(const Board& board, const Board& goal);

}  // namespace tilebase::cli
