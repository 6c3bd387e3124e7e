#include "tilebase/support/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <locale>
#include <numeric>
#include <ranges>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <boost/locale/utf.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/support/unicode.hpp"

namespace tilebase {
namespace {

bool any_alternative(std::string_view alternatives, auto holds) {
  for (std::size_t at = 0, end = 0; at < alternatives.size(); at = end + 1) {
    end = std::min(alternatives.find('|', at), alternatives.size());
    if (holds(alternatives.substr(at, end - at))) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string_view last_nonempty_line(std::string_view text) {
  text = trimmed(text);
  const auto is_break = [](char c) { return c == '\n' || c == '\r'; };
  return trimmed({std::ranges::find_if(text.rbegin(), text.rend(), is_break).base(), text.end()});
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    c = is_letter(c) ? static_cast<char>(c | ('a' - 'A')) : c;
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string_view after_any_of(std::string_view text, std::string_view marks) {
  return text.substr(std::min(text.find_first_not_of(marks), text.size()));
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view take_word(std::string_view& text, bool (*goes_on)(char)) {
  const auto first = std::ranges::find_if(text, is_letter);
  const std::string_view word(first, std::find_if_not(first, text.end(), goes_on));
  text = {word.end(), text.end()};
  return word;
}

std::optional<std::uint64_t> take_whole_number(std::string_view& text) {
  const std::string_view whole = std::exchange(text, after_any_of(text, "0123456789"));
  return whole_number(whole.substr(0, whole.size() - text.size()));
}

bool is_any(std::string_view text, std::string_view alternatives) {
  // Most words are none of them, which one search shows.
  return alternatives.find(text) != std::string_view::npos &&
         any_alternative(alternatives, [&](std::string_view each) { return text == each; });
}

bool contains_any(std::string_view text, std::string_view alternatives) {
  return any_alternative(alternatives,
                         [&](std::string_view each) { return text.find(each) < text.size(); });
}

bool ends_in_any(std::string_view text, std::string_view alternatives) {
  return any_alternative(alternatives, [&](std::string_view each) { return text.ends_with(each); });
}

// Boost's version takes over a second to compile, so this is the one place that uses it.
std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  const bool is_there = text.find(from) != std::string_view::npos;  // Boost is slow to find none.
  return is_there ? boost::replace_all_copy(std::string(text), from, to) : std::string(text);
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

// The digits are shifted as text, since a double would round, and strtod follows the locale.
std::optional<std::uint64_t> whole_value(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos || !whole_number(text.substr(0, point))) {
    return whole_number(text);
  }
  const std::size_t mark = std::min(text.find_first_of("eE", point), text.size());
  const std::string_view exponent = mark < text.size() ? text.substr(mark + 1) : "0";
  const auto shift = whole_number(exponent.substr(exponent.starts_with('+') ? 1 : 0));
  std::string fraction(text.substr(point + 1, mark - point - 1));
  if (!shift || *shift > 20 || fraction.find_first_not_of('0', *shift) != std::string::npos) {
    return std::nullopt;
  }
  fraction.resize(*shift, '0');
  return whole_number(std::string(text.substr(0, point)) + fraction);
}

// Apple's library has no std::from_chars for a double.
std::optional<double> real_number(std::string_view digits) {
  const std::string text(digits);  // strtod needs a terminating zero.
  char* end = nullptr;
  static const auto classic = newlocale(LC_ALL_MASK, "C", {});
  const double value = strtod_l(text.c_str(), &end, classic);
  return !text.empty() && end == text.c_str() + text.size() ? std::optional(value) : std::nullopt;
}

std::string with_characters(std::string_view text, const Respelling& respell) {
  namespace utf = boost::locale::utf;
  std::string result;
  while (!text.empty()) {
    const char* end = text.data();
    const char32_t code = utf::utf_traits<char>::decode(end, end + text.size());
    const auto known = utf::is_valid_codepoint(code) ? std::optional(code) : std::nullopt;
    const auto bytes = text.substr(0, known ? end - text.data() : 1);
    code >= ' ' && code <= '~' ? result += bytes.front() : result += respell(known, bytes);
    text.remove_prefix(bytes.size());
  }
  return result;
}

std::string printable(std::string_view text) {
  return with_characters(text, [](std::optional<char32_t> code, std::string_view bytes) {
    if (code && !is_control_or_format(*code)) {
      return std::string(bytes);
    }
    const std::vector<std::uint8_t> values(bytes.begin(), bytes.end());
    return fmt::format("\\x{:02x}", fmt::join(values, "\\x"));
  });
}

std::string without_controls(std::string_view text, std::string (*escaped)(std::string_view)) {
  return with_characters(text, [&](std::optional<char32_t> code, std::string_view bytes) {
    const bool is_control =
        code ? *code < 0xA0 && !is_one_of(bytes[0], "\t\n\r") : is_one_of(bytes[0], "\x90\x9b\x9d");
    return is_control ? escaped(bytes) : std::string(bytes);
  });
}

std::string valid_utf8(std::string_view text) {
  const auto mended = [](auto code, auto bytes) { return std::string(code ? bytes : "\uFFFD"); };
  return is_ascii(text) ? std::string(text) : with_characters(text, mended);
}

std::string echo(std::string_view text, std::size_t limit) {
  return fmt::format("'{}{}'", printable(text.substr(0, limit)), text.size() > limit ? "..." : "");
}

// Besides the control characters, XML forbids the last two code points of the basic plane.
std::string xml_text(std::string_view text) {
  std::string safe = replaced(replaced(printable(text), "&", "&amp;"), "\"", "&quot;");
  safe = replaced(replaced(safe, "<", "&lt;"), ">", "&gt;");
  return replaced(replaced(safe, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || is_one_of(c, "_-./:+,@");
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) {
    return std::string(text);
  }
  if (printable(text) == text) {
    return fmt::format("'{}'", replaced(text, "'", R"('\'')"));
  }
  return fmt::format("$'{}'", printable(replaced(replaced(text, R"(\)", R"(\\)"), "'", R"(\')")));
}

std::string wrapped(std::string_view text, std::size_t column, std::size_t margin) {
  constexpr std::size_t line_width = 80;
  std::string lines;
  while (!text.empty()) {
    // An option stays on one line with the word after it, so that the two can be copied.
    const std::size_t space = text.find(' ');
    const bool is_option = text.starts_with("--") && space != std::string_view::npos;
    const std::string_view word = text.substr(0, is_option ? text.find(' ', space + 1) : space);
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (!lines.empty()) {
      const bool fits = column + 1 + word.size() <= line_width;
      lines += fits ? " " : "\n" + std::string(margin, ' ');
      column = fits ? column + 1 : margin;
    }
    lines += word;
    column += word.size();
  }
  return lines + '\n';
}

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string in_megabytes(std::uint64_t bytes) {
  constexpr std::uint64_t megabyte = 1'000'000;
  return with_commas((bytes + megabyte - 1) / megabyte) + " MB";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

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

std::string environment(const char* name, const char* unset) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : unset;
}

}  // namespace tilebase
