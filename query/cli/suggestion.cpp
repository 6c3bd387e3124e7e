#include "cli/suggestion.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {

std::string suggestion(std::string_view typed, std::span<const std::string_view> names,
                       std::string_view prefix) {
  constexpr std::size_t longest = 40;
  const std::string word = lowercase(typed.substr(0, longest));
  const auto distance = [&](std::string_view name) {
    return word.size() > 1 && name.starts_with(word) ? 0 : edit_distance(word, name);
  };
  const auto nearest = std::ranges::min_element(
      names, {}, [&](std::string_view name) { return std::pair(distance(name), name != word); });
  if (nearest == names.end() || 2 * distance(*nearest) > std::max(word.size(), nearest->size())) {
    return "";
  }
  return fmt::format("; did you mean {}{}?", prefix, *nearest);
}

}  // namespace tilebase::cli
