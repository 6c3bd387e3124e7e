#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tilebase {

/// An Outcome says how a search ended. `limit` means that it was cut off before it had an answer.
enum class Outcome : std::uint8_t { solved, unsolvable, limit };

constexpr std::string_view outcome_name(Outcome outcome) {
  constexpr auto names = std::to_array<std::string_view>({"solved", "unsolvable", "limit"});
  return names.at(static_cast<std::size_t>(outcome));
}

}  // namespace tilebase
