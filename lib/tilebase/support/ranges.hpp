#pragma once

#include <functional>
#include <type_traits>
#include <vector>

namespace tilebase {

/// Returns what the function or member gives for each item. In C++23 this is `std::ranges::to`.
template <typename Items, typename Function>
auto each_of(const Items& items, const Function& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) {
    results.push_back(std::invoke(function, item));
  }
  return results;
}

}  // namespace tilebase
