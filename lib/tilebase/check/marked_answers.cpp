#include "tilebase/check/marked_answers.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tilebase/check/printed_text.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

constexpr std::size_t no_match = std::string_view::npos;

using Parts = std::vector<std::string_view>;

/// Appends what stands between each pair of these tags. Of several openings the last counts.
void add_tagged(std::string_view text, std::string_view opening, std::string_view closing,
                Parts& parts) {
  for (std::size_t at = text.find(opening); at != no_match; at = text.find(opening)) {
    const std::size_t end = text.find(closing, at);
    if (end == no_match) {
      return;
    }
    const std::size_t first = text.rfind(opening, end) + opening.size();
    parts.push_back(text.substr(first, end - first));
    text.remove_prefix(end);
  }
}

/// A box may hold braces of its own, as in \boxed{\text{u}, \text{l}}.
void add_boxed(std::string_view text, Parts& parts) {
  constexpr std::string_view opening = "\\boxed{";
  for (std::size_t at = text.find(opening); at != no_match; at = text.find(opening)) {
    text.remove_prefix(at + opening.size());
    std::size_t depth = 1;
    const auto* const end = std::ranges::find_if(text, [&](char c) {
      depth += c == '{' ? 1 : 0;
      return c == '}' && --depth == 0;
    });
    if (end == text.end()) {
      return;
    }
    parts.emplace_back(text.begin(), end);
    text = {end, text.end()};
  }
}

/// Returns what follows the last "answer:", "answer is" or heading "answer", to the text's end.
std::optional<std::string_view> after_answer_label(std::string_view text) {
  constexpr std::string_view word = "answer";
  for (std::size_t at = text.rfind(word); at != no_match;
       at = at == 0 ? no_match : text.rfind(word, at - 1)) {
    const std::string_view rest = after_any_of(text.substr(at + word.size()), " *_'\"");
    const std::string_view before = text.substr(0, text.find_last_not_of("final *#", at - 1) + 1);
    const bool is_heading =
        rest.starts_with('\n') && (at == 0 || before.empty() || before.ends_with('\n'));
    const bool has_words =
        rest.starts_with("is ") || rest.starts_with("is:") || rest.starts_with("- ");
    const bool is_disowned =
        text.substr(0, at).ends_with("wrong ") || text.substr(0, at).ends_with("incorrect ");
    if (!is_disowned &&
        (is_heading || has_words || rest.starts_with(':') || rest.starts_with('='))) {
      return after_any_of(rest.substr(has_words ? 2 : 0), " :=*");
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view without_thoughts(std::string_view text) {
  constexpr std::string_view closing = "</think>";
  const std::size_t end = text.find(closing);
  return end == no_match ? text : text.substr(end + closing.size());
}

std::vector<std::string_view> marked_answers(std::string_view text) {
  using Tags = std::pair<std::string_view, std::string_view>;
  Parts parts;
  for (const auto& [opening, closing] :
       {Tags("<final_answer>", "</final_answer>"), Tags("<answer>", "</answer>"),
        Tags("<solution>", "</solution>")}) {
    if (parts.empty()) {
      add_tagged(text, opening, closing, parts);
    }
  }
  if (parts.empty()) {
    add_boxed(text, parts);
  }
  const char* const rest = parts.empty() ? text.data() : parts.back().data() + parts.back().size();
  if (const auto labelled = after_answer_label(text.substr(rest - text.data()))) {
    parts.push_back(*labelled);
  }
  return parts;
}

std::optional<std::string_view> correction_after(std::string_view part, std::string_view text) {
  std::string_view later = trimmed(text.substr(part.data() - text.data()));
  later.remove_prefix(std::min(later.find('\n'), later.size()));
  const auto lines = split(later, '\n');
  const auto line = std::ranges::find_if(lines, [](std::string_view each) {
    return contains_any(each, {"actually", "correction", "wait", "revised", "is wrong", "was wrong",
                               "mistake", "should be"});
  });
  return line != lines.end() && mentions_a_move(later.substr(line->data() - later.data()))
             ? std::optional(*line)
             : std::nullopt;
}

std::string without_markup(std::string_view text) {
  using Change = std::pair<std::string_view, std::string_view>;
  static constexpr auto changes = std::to_array<Change>({{"\\rightarrow", "→"},
                                                         {"\\leftarrow", "←"},
                                                         {"\\uparrow", "↑"},
                                                         {"\\downarrow", "↓"},
                                                         {"\\to", "→"},
                                                         {"\\texttt", ""},
                                                         {"\\textbf", ""},
                                                         {"\\text", ""},
                                                         {"\\mathrm", ""},
                                                         {"\\mathbf", ""},
                                                         {"\\(", " "},
                                                         {"\\)", " "},
                                                         {"\\[", " "},
                                                         {"\\]", " "},
                                                         {"\\,", " "},
                                                         {"\\;", " "},
                                                         {"\\ ", " "},
                                                         {"✅", ""},
                                                         {"✓", ""}});
  std::string plain(text);
  if (is_one_of('\\', text) || !std::ranges::all_of(text, is_ascii)) {
    for (const auto& [from, to] : changes) {
      plain = replaced(plain, from, to);
    }
    std::erase_if(plain, [](char c) { return c == '{' || c == '}'; });
  }
  return plain;
}

std::optional<std::string_view> closing_code_fence(std::string_view text) {
  constexpr std::string_view fence = "```";
  text = trimmed(text);
  const std::size_t opening = text.find(fence);
  const std::size_t closing =
      opening == no_match ? no_match : text.find(fence, opening + fence.size());
  if (closing == no_match || closing + fence.size() != text.size()) {
    return std::nullopt;
  }
  const std::string_view code =
      text.substr(opening + fence.size(), closing - opening - fence.size());
  const std::string_view language = code.substr(0, code.find('\n'));
  const bool names_language = language.size() < code.size() &&
                              std::ranges::all_of(language, is_letter) &&
                              !mentions_a_move(language);
  return names_language ? code.substr(language.size()) : code;
}

}  // namespace tilebase
