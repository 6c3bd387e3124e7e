// Finds the number of expanded boards among all that a solver printed.
#pragma once

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase {

/// A StatedCount is such a number, and the place of it and its label in the text.
struct StatedCount {
  std::uint64_t value;
  std::size_t begin;
  std::size_t end;
};

/// Returns the text without the marks and the words that may stand between a count and its name.
inline std::string_view before_fillers(std::string_view text) {
  for (std::string_view last; last.data() == nullptr || last.size() > text.size();) {
    last = text = text.substr(0, text.find_last_not_of(" \t_\"'") + 1);
    const std::size_t word = text.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
    const bool is_filler =
        is_any(text.substr(word), "node|nodes|state|states|board|boards|a|total|of|is|was|were");
    text = text.substr(0, is_filler ? word : text.size());
  }
  return text;
}

/// Reads the count that the word between `at` and `end` names, as in "nodes expanded by a*: 12",
/// "expanded 12" or "12 nodes expanded". The text is in lower case.
inline std::optional<StatedCount> count_named_at(std::string_view text, std::size_t at,
                                                 std::size_t end) {
  constexpr std::size_t reach = 60;
  constexpr std::string_view digits = "0123456789,";
  std::string_view before = text.substr(0, at).substr(at - std::min(at, reach));
  before = before_fillers(before.substr(before.rfind('\n') + 1));
  const std::string_view label = before.substr(before.find_last_of("0123456789,;:|") + 1);
  std::string_view gap = text.substr(end, reach);
  gap = gap.substr(0, gap.find_first_of("0123456789,;\n"));
  if (contains_any(fmt::format("{} {}", label, gap), "max|averag|mean | per |time to") ||
      contains_any(gap.substr(0, 12), "generat|queue|fr|creat|memory|open|depth")) {
    return std::nullopt;
  }
  const auto number_at = [&](std::size_t first, std::size_t begin) -> std::optional<StatedCount> {
    std::string_view figure = text.substr(first, reach);
    figure = figure.substr(0, figure.find_first_not_of("0123456789,."));
    figure = figure.substr(0, figure.find_last_not_of(",.") + 1);
    const bool is_grouped = figure.size() > 4 && figure[figure.size() - 4] == ',';
    figure = is_grouped ? figure : figure.substr(0, figure.find(','));
    const auto value = whole_value(replaced(figure, ",", ""));
    return value ? std::optional(StatedCount{*value, begin, std::max(first + figure.size(), end)})
                 : std::nullopt;
  };
  const std::size_t after_before = before.data() + before.size() - text.data();
  const std::string_view lead = before.substr(0, before.find_last_not_of(digits) + 1);
  const std::size_t first = after_before - (before.size() - lead.size());
  const auto earlier = lead.ends_with('.') ? std::nullopt : number_at(first, first);
  const std::string_view joint = before_fillers(gap);
  // In "12 expanded 30 generated" the names follow their numbers.
  const bool leads = ends_in_any(joint, ":|=") || (joint.empty() && !(earlier && lead.empty()));
  const auto later = leads ? number_at(end + gap.size(), after_before) : std::nullopt;
  return later || ends_in_any(before_fillers(lead), ":|=") ? later : earlier;
}

/// The last count with the plainest name is taken, so that a running count gives its total.
inline std::optional<StatedCount> stated_count(std::string_view printed) {
  const std::string text = lowercase(printed);
  for (const std::string_view name :
       split("expanded expansions explored examined popped visited nodes states", ' ')) {
    for (std::size_t at = text.size(); at > 0 && (at = text.rfind(name, at - 1)) < text.size();) {
      if (const auto count = count_named_at(text, at, at + name.size())) {
        return count;
      }
    }
  }
  return std::nullopt;
}

}  // namespace tilebase
