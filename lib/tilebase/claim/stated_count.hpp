// Finds the number of expanded boards among all that a solver printed. All text is in lower case.
#pragma once

#include "tilebase/support/text.hpp"

namespace tilebase {

/// A StatedCount is such a number, and the part of the text that has it and its name.
struct StatedCount {
  std::uint64_t value;
  std::string_view phrase;
};

/// Returns the text without the words at its end that may stand between a count and its name.
inline std::string_view before_fillers(std::string_view text) {
  for (bool is_filler = true; is_filler;) {
    text = text.substr(0, text.find_last_not_of(" \t_\"'") + 1);
    const std::size_t word = text.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1;
    is_filler = is_any(text.substr(word), "node|nodes|states|boards|a|total|of|is|was|were");
    text = text.substr(0, is_filler ? word : text.size());
  }
  return text;
}

/// Reads "1234" or "1,234" at the start of the text. "1 234" may be two numbers, and so is none.
inline std::optional<StatedCount> count_at(std::string_view text) {
  std::string_view figure = text.substr(0, text.find_first_not_of("0123456789,._"));
  figure = figure.substr(0, figure.find_last_not_of(",._") + 1);
  const bool is_grouped = figure.size() > 4 && figure[figure.size() - 4] == ',';
  figure = is_grouped ? figure : figure.substr(0, figure.find(','));
  const std::string_view rest = take_line(text).substr(figure.size());
  const auto value = whole_value(replaced(replaced(figure, ",", ""), "_", ""));
  const bool goes_on = rest.size() == 4 && rest[0] == ' ' && whole_number(rest.substr(1));
  return value && !goes_on ? std::optional(StatedCount{*value, figure}) : std::nullopt;
}

/// Reads the count that a name such as "expanded" has, given the line on either side of that name.
inline std::optional<StatedCount> count_between(std::string_view before, std::string_view after) {
  const std::string_view head = before_fillers(before);
  const std::string_view lead = head.substr(0, head.find_last_not_of("0123456789,.") + 1);
  const auto earlier = count_at(after_any_of(head.substr(lead.size()), ",."));
  const std::string_view gap = after.substr(0, after.find_first_of("0123456789"));
  const std::string_view joint = before_fillers(gap);
  const auto later = gap.ends_with(" -") ? std::nullopt : count_at(after.substr(gap.size()));
  const bool is_marked = after_any_of(joint, " \t\r\n:=->|.\"'").empty() && joint != ".";
  if (is_marked && contains_any(joint, ":|=")) {
    return later;
  }
  // Names follow their numbers in "12 expanded 30 generated", and lead in "generated 30 expanded
  // 12".
  if (earlier && later && joint.empty()) {
    const auto unless_first = is_digit(trimmed(take_line(after)).back()) ? later : std::nullopt;
    return is_digit(trimmed(before).front()) ? earlier : unless_first;
  }
  // In "cost: 12 expanded" the number has another name.
  if (earlier && (head.size() + 1 < before.size() || !ends_in_any(trimmed(lead), ":|="))) {
    return earlier;
  }
  const std::string_view label = after.substr(0, after.find_first_of(":=,;\n"));
  const bool is_labelled =
      after.substr(label.size()).find_first_of(":=") == 0 && !contains_any(label, ". ");
  const auto labelled =
      is_labelled ? count_at(after_any_of(after.substr(label.size()), ":=> \t\r\n")) : std::nullopt;
  return is_marked && !is_one_of('\n', joint) ? later : labelled;
}

/// Tells whether the words round a name make it that of another figure, as in "expanded per
/// second".
inline bool names_another_figure(std::string_view before, std::string_view name,
                                 std::string_view after) {
  constexpr std::string_view ends = "0123456789,.;:=|\n";
  const std::string label = std::string(before.substr(before.find_last_of(ends) + 1)) + '#' +
                            std::string(after.substr(0, after.find_first_of(ends)));
  return contains_any(label, "max|averag|mean | per |time to|un#|re-#|re#|not #|/#|#/s|#/m") ||
         (is_any(name, "nodes|states") &&
          contains_any(label, "generat|queue|frontier|fringe|creat|memory|open|depth|expanded"));
}

/// The last count with the plainest name is taken, so that a running count gives its total.
inline std::optional<StatedCount> stated_count(std::string_view text) {
  constexpr std::size_t reach = 80;
  for (const std::string_view name :
       split("expanded expansions explored examined popped dequeued visited closed nodes states",
             ' ')) {
    for (std::size_t at = text.size(); at > 0 && (at = text.rfind(name, at - 1)) < text.size();) {
      std::string_view before = text.substr(0, at).substr(at - std::min(at, reach));
      before.remove_prefix(before.rfind('\n') + 1);
      const std::string_view after = text.substr(at + name.size(), reach);
      if (const auto count = names_another_figure(before, name, after)
                                 ? std::nullopt
                                 : count_between(before, after)) {
        const std::string_view first = before.substr(before_fillers(before).size());
        const std::string_view figure = count->phrase;
        return StatedCount{count->value,
                           {std::min(figure.data(), first.data()),
                            std::max(figure.data() + figure.size(), after.data())}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace tilebase
