#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace tilebase {

/// Random makes seeded draws that are the same on every platform. The standard fixes the output of
/// its engines, but not that of its distributions or of std::shuffle.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// Returns a number drawn uniformly from [0, bound).
  std::uint64_t below(std::uint64_t bound) {
    const std::uint64_t biased = -bound % bound;
    std::uint64_t draw = engine_();
    while (draw < biased) {
      draw = engine_();
    }
    return draw % bound;
  }

  /// Returns up to `count` of the items, chosen uniformly and in random order.
  template <typename T>
  std::vector<T> choose(std::vector<T> items, std::uint64_t count) {
    const std::size_t kept = std::min<std::uint64_t>(count, items.size());
    for (std::size_t i = 0; i < kept; ++i) {
      std::swap(items[i], items[i + below(items.size() - i)]);
    }
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(kept), items.end());
    return items;
  }

  template <typename T>
  std::vector<T> shuffled(std::vector<T> items) {
    return choose(std::move(items), UINT64_MAX);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace tilebase
