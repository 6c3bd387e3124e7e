#include "cli/suggestion.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

/// Counts the fewest insertions, deletions, changes and swaps of neighbours that turn a into b.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(edits[0].begin(), edits[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    edits[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                              edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

}  // namespace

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
