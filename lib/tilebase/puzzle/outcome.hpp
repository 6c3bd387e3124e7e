#pragma once

#include <cstdint>

namespace tilebase {

/// How a search ended. `limit` means that it was cut off before it knew.
enum class Outcome : std::uint8_t { solved, unsolvable, limit };

}  // namespace tilebase
