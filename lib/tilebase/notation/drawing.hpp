#pragma once

#include <span>
#include <string>
#include <vector>

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// A board as a grid of text, a string for each row, with "_" for the blank. It reads back in.
std::vector<std::string> draw(const Board& board);

struct Captioned {
  std::string caption;
  Board board;
};

/// Boards side by side under their captions, in as many bands as 80 columns call for.
std::string draw_strip(std::span<const Captioned> boards);

}  // namespace tilebase
