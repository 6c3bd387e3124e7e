#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tilebase {

/// A proof recurses once for each move, so it ends at a limit on a board that is farther than this.
inline constexpr int max_proved_distance = 2000;

/// An Outcome says how a search ended. `limit` means that it was cut off before it had an answer.
enum class Outcome : std::uint8_t { solved, unsolvable, limit };

constexpr std::string_view outcome_name(Outcome outcome) {
  constexpr auto names = std::to_array<std::string_view>({"solved", "unsolvable", "limit"});
  return names.at(static_cast<std::size_t>(outcome));
}

}  // namespace tilebase
