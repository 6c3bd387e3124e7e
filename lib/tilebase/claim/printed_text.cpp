#include "tilebase/claim/printed_text.hpp"

#include <algorithm>
#include <span>

#include <nlohmann/json.hpp>

#include "tilebase/notation/tokens.hpp"
#include "tilebase/notation/written_moves.hpp"

namespace tilebase {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

/// Removes a terminal's control sequences, and gives every line the same kind of break.
std::string without_control_sequences(std::string_view text) {
  std::string kept;
  kept.reserve(text.size());
  while (!text.empty()) {
    const auto control =
        std::ranges::find_if(text, [](char c) { return c == '\033' || c == '\r' || c == '\0'; });
    kept.append(text.begin(), control);
    text = {control, text.end()};
    if (text.starts_with("\033[")) {
      text = after_any_of(text.substr(2), "0123456789;?");
    } else if (text.starts_with('\r') && !text.starts_with("\r\n")) {
      kept += '\n';
    }
    text.remove_prefix(text.empty() ? 0 : 1);
  }
  return kept;
}

using OrderedJson = nlohmann::ordered_json;

// NOLINTNEXTLINE(misc-no-recursion): no deeper than max_nesting.
void append_as_lines(const std::string& key, const OrderedJson& value, std::string& lines) {
  const auto is_object = [](const OrderedJson& item) { return item.is_object(); };
  if (value.is_object() || (value.is_array() && std::ranges::any_of(value, is_object))) {
    lines += value.is_array() ? key + ":\n" : "";
    for (const auto& item : value.items()) {
      append_as_lines(value.is_object() ? item.key() : key, item.value(), lines);
    }
    return;
  }
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  lines += key + ": " + (text.empty() ? "[]" : folded_output(text)) + '\n';
}

/// Returns nothing unless the text is JSON. One of many values is left to be read as other text is,
/// since an object that keeps its keys in order takes quadratic time to fill.
std::optional<std::string> json_as_lines(std::string_view text) {
  constexpr std::ptrdiff_t most_keys = 5000;
  std::size_t depth = 0;
  const auto is_too_deep = [&](char c) {
    depth += (is_opening(c) ? 1 : 0) - (is_closing(c) && depth > 0 ? 1 : 0);
    return depth > max_nesting;
  };
  if (std::ranges::count(text, ':') > most_keys || std::ranges::any_of(text, is_too_deep)) {
    return std::nullopt;
  }
  const OrderedJson value = OrderedJson::parse(text, nullptr, false);
  if (value.is_discarded()) {
    return std::nullopt;
  }
  std::string lines = "\n";
  append_as_lines("path", value, lines);
  return lines;
}

/// Returns the length of the mark that ends a label at the start of the text, or 0.
std::size_t label_mark_length(std::string_view text) {
  for (const std::string_view mark : {":", "=", " is ", " are ", " was "}) {
    if (text.front() == mark.front() && text.starts_with(mark)) {
      return mark.size();
    }
  }
  return 0;
}

/// The text between two marks is a value and then a label. This returns where the label begins: at
/// the last words that are not moves.
std::size_t start_of_label(std::string_view text) {
  std::size_t start = text.find_last_not_of("'\" ") + 1;
  while (start > 0) {
    const std::size_t word = text.find_last_not_of("abcdefghijklmnopqrstuvwxyz_", start - 1) + 1;
    const std::string_view letters = text.substr(word, start - word);
    if (letters.empty() || letters.find_first_not_of("udlr") == not_found ||
        direction_named(letters)) {
      break;
    }
    start = word == 0 ? 0 : text.find_last_not_of(' ', word - 1) + 1;
  }
  return start;
}

}  // namespace

std::string folded_output(std::string_view text) {
  std::string plain = without_control_sequences(text);
  if (!is_ascii(plain)) {
    const std::string valid = valid_utf8(std::exchange(plain, {}));
    constexpr std::size_t longest_folded = 100'000;
    for (const std::string_view line : split(valid, '\n')) {
      plain += (line.size() <= longest_folded ? plain_text(line) : std::string(line)) + '\n';
    }
  }
  return lowercase(plain);
}

std::string with_json_as_lines(std::string text) {
  const std::size_t opening = text.find('{');
  const std::size_t closing = text.rfind('}');
  if (opening == not_found || closing == not_found || closing < opening ||
      text.substr(0, opening).ends_with("\\boxed")) {
    return text;
  }
  // The JSON may be one object, a list of them, or the last of several lines that have braces.
  const std::size_t list = text.rfind('[', opening);
  const std::size_t last_line = text.find('{', text.rfind('\n', closing) + 1);
  for (const auto& [first, last] : {std::pair(opening, closing), std::pair(list, text.rfind(']')),
                                    std::pair(last_line, closing)}) {
    if (first < last && last != not_found) {
      const std::size_t length = last + 1 - first;
      if (const auto lines = json_as_lines(std::string_view(text).substr(first, length))) {
        return text.replace(first, length, *lines);
      }
    }
  }
  return text;
}

std::string with_lists_on_one_line(std::string_view text) {
  std::string lines(text);
  for (std::size_t opening = lines.find('['); opening != not_found;) {
    const std::size_t next = lines.find_first_of("[]", opening + 1);
    if (next != not_found && lines[next] == ']') {
      std::ranges::replace(std::span(lines).subspan(opening, next - opening), '\n', ' ');
    }
    opening = lines.find('[', next);
  }
  return lines;
}

std::vector<Statement> statements_in(std::string_view line) {
  std::vector<Statement> statements;
  std::size_t after_mark = 0;
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t mark = label_mark_length(line.substr(at));
    const std::string_view text = line.substr(after_mark, at - after_mark);
    at += std::max<std::size_t>(mark, 1);
    if (mark == 0) {
      continue;
    }
    const std::size_t label = statements.empty() ? 0 : start_of_label(text);
    // A verb that follows a value belongs to that value, as in "answer: uldr is wrong".
    if (mark > 1 && label == text.size() && label > 0) {
      continue;
    }
    if (statements.empty() || !trimmed(text).empty()) {
      if (!statements.empty()) {
        statements.back().value = text.substr(0, label);
      }
      statements.push_back({.label = text.substr(label), .value = {}});
    }
    after_mark = at;
    statements.back().value = line.substr(at);  // A later label may yet cut it short.
  }
  return statements;
}

std::string_view nearest_words(std::string_view label) {
  return label.substr(label.find_last_of(",;.!\t") + 1);
}

ListItem list_item(std::string_view line) {
  line = trimmed(line.starts_with("• ") ? line.substr(line.find(' ')) : line);
  line.remove_prefix(line.starts_with("- ") ? 2 : 0);
  const bool has_word = line.starts_with("step") || line.starts_with("move");
  std::string_view rest = after_any_of(line.substr(has_word ? 4 : 0), " #");
  const auto number = take_whole_number(rest);
  const bool has_mark = !rest.empty() && is_one_of(rest.front(), ".):\t") &&
                        (rest.size() == 1 || rest.front() != '.' || !is_digit(rest[1]));
  if (number && (has_mark || line.starts_with("step") || (has_word && rest.starts_with(" :")))) {
    return {.number = number, .text = after_any_of(rest, " .):-\t")};
  }
  return {.number = std::nullopt, .text = line};
}

std::optional<ListItem> without_count(std::string_view text) {
  const std::size_t first = std::min(text.find_first_of("0123456789"), text.size());
  std::string_view rest = text.substr(first);
  const auto number = take_whole_number(rest);
  rest.remove_prefix(rest.starts_with(" moves") || rest.starts_with(" steps") ? 6 : 0);
  const auto is_marks = [](std::string_view part) { return after_any_of(part, " ,.()[]").empty(); };
  if (!number || (!rest.empty() && is_letter(rest.front()))) {
    return std::nullopt;
  }
  const std::string_view before = text.substr(0, first);
  return is_marks(before) || is_marks(rest)
             ? std::optional(ListItem{number, is_marks(before) ? rest : before})
             : std::nullopt;
}

std::optional<std::string> with_step_numbers_marked(std::string_view text) {
  std::string marked;
  std::optional<std::uint64_t> last;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    std::string_view rest = after_any_of(line.substr(line.starts_with("move ") ? 4 : 0), " [|(#");
    const auto number = take_whole_number(rest);
    const std::string_view step = after_any_of(rest, " ]|),-");
    if (!number || step.size() == rest.size() || !mentions_a_move(step)) {
      marked.append(line).push_back('\n');
    } else if (last ? number == *last + 1 : number <= 1U) {
      last = number;
      marked.append(std::to_string(*number + 1)).append(". ").append(step).push_back('\n');
    } else {
      return std::nullopt;
    }
  }
  return last ? std::optional(marked) : std::nullopt;
}

std::string_view without_remark(std::string_view text) {
  text = trimmed(text);
  std::size_t end = text.size();
  for (const std::string_view opening : {" (", ". ", ", which", " which", ", cost", " cost", " in ",
                                         " for ", " - ", " is optimal", " is the "}) {
    const std::size_t at = text.find(opening);
    end = at < end && (opening == " (" || !mentions_a_move(text.substr(at))) ? at : end;
  }
  // Nothing may follow a bracket, or "u (8) l (2)" would lose its second move.
  const std::string_view remark = text.substr(end);
  const bool has_more = remark.starts_with(" (") &&
                        mentions_a_move(remark.substr(std::min(remark.find(')'), remark.size())));
  return has_more || repeats_a_move(remark) || contains_any(remark, "(or | or |not |wrong")
             ? text
             : text.substr(0, end);
}

std::string_view bare(std::string_view value) {
  constexpr std::string_view marks = " \t\n'\",;.!|}*`";
  value = after_any_of(value, marks);
  return value.substr(0, value.find_last_not_of(marks) + 1);
}

bool repeats_a_move(std::string_view remark) { return contains_any(remark, "twice|times|(x|x)|×"); }

}  // namespace tilebase
