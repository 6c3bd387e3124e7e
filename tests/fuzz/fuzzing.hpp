#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "tilebase/notation/boards.hpp"

/// libFuzzer calls this with each input.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace tilebase::fuzz {

/// The first two bytes of an input choose the options, and the rest is the text.
struct Input {
  Input(const std::uint8_t* data, std::size_t size)
      : choice(size > 1 ? data[0] + (256 * data[1]) : 0),
        text(reinterpret_cast<const char*>(data), size) {
    text.remove_prefix(size > 1 ? 2 : size);
  }

  /// Takes a choice among `count` out of those bytes.
  unsigned choose(unsigned count) { return std::exchange(choice, choice / count) % count; }

  Shape shape() {
    return std::array{eight_puzzle, fifteen_puzzle, Shape(2, 3),
                      Shape(2, 2),  Shape(2, 9),    Shape(5, 5)}
        .at(choose(6));
  }

  unsigned choice;
  std::string_view text;
};

inline void require(bool property) {
  if (!property) {
    std::abort();
  }
}

}  // namespace tilebase::fuzz
