#pragma once

// Finds the part of a text that it sets apart as its answer, as language models do.
// All text is from `folded_output`.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilebase/claim/printed_text.hpp"
#include "tilebase/claim/vocabulary.hpp"
#include "tilebase/notation/written_moves.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

inline constexpr std::size_t no_match = std::string_view::npos;

/// Returns what follows a model's <think> block, or all the text if it has none. A block that is
/// never closed has been cut off, and holds no answer.
inline std::string_view without_thoughts(std::string_view text) {
  constexpr std::string_view closing = "</think>";
  const std::size_t end = text.find(closing);
  return end == no_match ? text.substr(0, text.find("<think>")) : text.substr(end + closing.size());
}

struct MarkedText {
  enum class Form : std::uint8_t {
    closed,  ///< The answer stands in tags such as <answer>, or in \boxed{}.
    label,   ///< It follows the last "answer:" or "[moves]:", and `answer` runs to the text's end.
    fence    ///< It is in the code fence that ends the text.
  };

  Form form;
  std::string_view answer;  ///< A part of the text. All that comes before it is the working.
  /// What stands in the same tags before the answer. It is no working, since it may be a hedge.
  std::vector<std::string_view> earlier = {};
  std::string_view after = {};
};

using Parts = std::vector<std::string_view>;

/// Returns what stands between each pair of these tags. Of several openings the last counts.
inline Parts tagged_parts(std::string_view text, std::string_view opening,
                          std::string_view closing) {
  Parts parts;
  for (std::size_t end = 0; (end = text.find(closing, text.find(opening))) != no_match;) {
    const std::size_t first = text.rfind(opening, end) + opening.size();
    parts.push_back(text.substr(first, end - first));
    text.remove_prefix(end);
  }
  return parts;
}

/// A box may hold braces of its own, as in \boxed{\text{u}, \text{l}}.
inline Parts boxed_parts(std::string_view text) {
  constexpr std::string_view opening = "\\boxed{";
  Parts parts;
  for (std::size_t at = text.find(opening); at != no_match; at = text.find(opening)) {
    text.remove_prefix(at + opening.size());
    std::size_t depth = 1;
    const auto end = std::ranges::find_if(text, [&](char c) {
      depth += c == '{' ? 1 : 0;
      return c == '}' && --depth == 0;
    });
    if (end != text.end()) {
      parts.emplace_back(text.begin(), end);
    }
    text = {end, text.end()};
  }
  return parts;
}

/// Of these kinds of mark, only the first that the text has counts.
inline Parts enclosed_parts(std::string_view text) {
  for (const std::string tag : {"final_answer>", "answer>", "solution>"}) {
    if (Parts parts = tagged_parts(text, "<" + tag, "</" + tag); !parts.empty()) {
      return parts;
    }
  }
  return boxed_parts(text);
}

/// Returns where the answer begins, if the line has "answer:", "answer is", a heading "answer", or
/// a label in brackets.
inline std::size_t end_of_label(std::string_view line) {
  const std::string_view text = after_any_of(line, " *#");
  const std::size_t bracket = text.starts_with('[') ? text.find(']') : no_match;
  // "[solution 2]" is one of several.
  const std::string_view label = bracket == no_match ? "" : text.substr(0, bracket);
  const bool is_bracketed = contains_any(label, path_words) && names_a_length(label) &&
                            std::ranges::none_of(label, is_digit);
  constexpr std::string_view word = "answer";
  for (std::size_t at = is_bracketed ? 0 : text.find(word); at != no_match;
       at = text.find(word, at + 1)) {
    const std::size_t end = is_bracketed && at == 0 ? bracket + 1 : at + word.size();
    const std::string_view rest = after_any_of(text.substr(end), " *_'\"");
    const bool is_heading = rest.empty() && (at == 0 || text.substr(0, at) == "final ");
    const bool has_words =
        rest.starts_with("is ") || rest.starts_with("is:") || rest.starts_with("- ");
    if (is_heading || has_words || rest.starts_with(':') || rest.starts_with('=')) {
      return offers_another(text.substr(0, at))
                 ? no_match
                 : line.size() - after_any_of(rest.substr(has_words ? 2 : 0), " :=*").size();
    }
  }
  return no_match;
}

inline std::optional<std::string_view> after_last_label(std::string_view text) {
  std::optional<std::string_view> found;
  std::string_view before;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (const std::size_t end = end_of_label(line); end != no_match && bare(before) != "or") {
      found = text.substr(line.data() + end - text.data());
    }
    before = line.empty() ? before : line;
  }
  return found;
}

inline std::optional<std::string_view> closing_code_fence(std::string_view text) {
  constexpr std::string_view fence = "```";
  text = trimmed(text);
  text = text.ends_with(fence) ? text.substr(0, text.size() - fence.size()) : "";
  const std::size_t opening = text.rfind(fence);
  // Fences with nothing between them may be the steps of one answer.
  if (const std::string_view lead = last_nonempty_line(text.substr(0, opening));
      opening == no_match || lead.ends_with(fence) || offers_another(lead)) {
    return std::nullopt;
  }
  const std::string_view code = text.substr(opening + fence.size());
  const std::string_view language = code.substr(0, code.find('\n'));
  const bool names_language = language.size() < code.size() &&
                              std::ranges::all_of(language, is_letter) &&
                              !mentions_a_move(language) && !states_unsolvable(language);
  return names_language ? code.substr(language.size()) : code;
}

/// A mark that offers another answer, as in "or the answer is", is not followed.
inline std::optional<MarkedText> marked_answer(std::string_view text) {
  using enum MarkedText::Form;
  Parts parts = enclosed_parts(text);
  const std::size_t end =
      parts.empty() ? 0 : parts.back().data() + parts.back().size() - text.data();
  if (const auto answer = after_last_label(text.substr(end))) {
    // "[length]: 4" just above "[moves]: rd" is part of the answer, and no working.
    const std::size_t line = text.rfind('\n', answer->data() - text.data() - 1);
    const std::string_view above = last_nonempty_line(text.substr(0, line == no_match ? 0 : line));
    if (above.starts_with('[') && contains_any(above, "length]|cost]|path]|solvable]")) {
      parts.push_back(above);
    }
    return MarkedText{label, *answer, parts};
  }
  if (!parts.empty()) {
    const std::string_view after = text.substr(text.find_first_of(">}", end) + 1);
    return MarkedText{closed, parts.back(), {parts.begin(), parts.end() - 1}, after};
  }
  const auto code = closing_code_fence(text);
  return code ? std::optional(MarkedText{fence, *code}) : std::nullopt;
}

/// Returns the text with LaTeX's arrows as characters, and without its fonts or any check marks.
inline std::string without_markup(std::string_view text) {
  std::string plain(text);
  if (is_one_of('\\', text) || !is_ascii(text)) {
    // Each command is followed by what it becomes.
    const auto replacements = split(
        R"(\rightarrow|→|\leftarrow|←|\uparrow|↑|\downarrow|↓|\to|→|\boxed||\texttt||)"
        R"(\textbf||\text||\mathrm||\mathbf||\(| |\)| |\[| |\]| |\,| |\;| |\ | |✅||✓||{||}|)",
        '|');
    for (std::size_t i = 0; i < replacements.size(); i += 2) {
      plain = replaced(plain, replacements[i], replacements[i + 1]);
    }
  }
  return plain;
}

}  // namespace tilebase
