#pragma once

#include <array>
#include <string>
#include <string_view>

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

struct NamedGoal {
  std::string_view name;
  Board (*board)(Shape);
};

/// The first is the default.
inline constexpr std::array named_goals{NamedGoal{"blank-last", blank_last},
                                        NamedGoal{"blank-first", blank_first},
                                        NamedGoal{"spiral", spiral}};

/// The goal's name if it has one, and otherwise its printed form.
std::string goal_name(const Board& goal);

}  // namespace tilebase
