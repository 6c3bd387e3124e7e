#pragma once

#include <string>
#include <vector>

#include "answering/context.hpp"

namespace tilebase::cli {

/// A Step is a board on a path, with a caption such as "start" or "3: U".
struct Step {
  Captioned drawn;
  std::optional<Cell> moved;  ///< This cell holds the tile that has just slid.
  std::size_t left_out = 0;   ///< So many boards just before this one are not drawn.
};

/// Returns the boards to draw of a legal path: all of a short one, and the two ends of a long one.
/// The time is linear in the path, on a board of any size.
std::vector<Step> steps_to_draw(const Board& start, const Path& path, Notation notation);

/// Draws those boards as text.
std::string drawn_steps(const Context& context, const Board& start, const Path& path);

}  // namespace tilebase::cli
