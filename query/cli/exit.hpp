#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace tilebase::cli {

enum class Exit : std::uint8_t {
  ok = 0,
  check_failed = 1,
  bad_input = 2,
  storage = 3,
  limit = 4,
  system = 5
};

/// Returns the more serious of two exit codes, which is the one to report if both things happened.
constexpr Exit worse(Exit a, Exit b) {
  constexpr std::array rising{Exit::ok,        Exit::limit,   Exit::check_failed,
                              Exit::bad_input, Exit::storage, Exit::system};
  return std::ranges::find(rising, a) < std::ranges::find(rising, b) ? b : a;
}

}  // namespace tilebase::cli
