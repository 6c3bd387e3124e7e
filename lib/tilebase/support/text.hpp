#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
/// It reads all of the text, since a loop that cannot end early takes many bytes at once.
constexpr bool is_ascii(std::string_view text) {
  return is_ascii(std::accumulate(text.begin(), text.end(), '\0',
                                  [](char all, char c) { return static_cast<char>(all | c); }));
}
constexpr bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

std::string_view trimmed(std::string_view text);
std::string_view last_nonempty_line(std::string_view text);
std::string lowercase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Returns the text without those of the marks that it begins with.
std::string_view after_any_of(std::string_view text, std::string_view marks);

/// Takes the first line off the text, and returns it without its break.
std::string_view take_line(std::string_view& text);

/// Takes the next run of letters off the text, with all that is before it. It is empty at the end.
std::string_view take_word(std::string_view& text, bool (*goes_on)(char) = is_letter);

/// Takes the digits off the front of the text, and returns their number if there is one that fits.
std::optional<std::uint64_t> take_whole_number(std::string_view& text);

/// The next three take their alternatives with bars between, as in "up|down".
bool is_any(std::string_view text, std::string_view alternatives);
bool contains_any(std::string_view text, std::string_view alternatives);
bool ends_in_any(std::string_view text, std::string_view alternatives);

/// Returns the text with every `from` in it changed to `to`.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// Returns the value of the text, or nothing unless it is all decimal digits and fits in 64 bits.
std::optional<std::uint64_t> whole_number(std::string_view text);

/// Works like `whole_number`, but also takes one that is written as a float: "4.0" or "4.000e+00".
std::optional<std::uint64_t> whole_value(std::string_view text);

/// Returns the number that the whole text spells, which may be infinite or NaN. It follows no
/// host's locale.
std::optional<double> real_number(std::string_view digits);

/// A Respelling is given a character's code and its bytes, or no code and a byte that is not UTF-8.
using Respelling = std::function<std::string(std::optional<char32_t>, std::string_view)>;

/// Returns the text with each character but those of printable ASCII spelt anew.
std::string with_characters(std::string_view text, const Respelling& respell);

/// Returns the text with control characters, and bytes that are not UTF-8, written as \xNN.
std::string printable(std::string_view text);

/// Returns the text with each control character but tabs and line breaks as `escaped` writes it.
/// Bytes that are not UTF-8 stay, except those that begin a command for a terminal.
std::string without_controls(std::string_view text, std::string (*escaped)(std::string_view));

/// Returns the text with each byte that is not UTF-8 replaced by U+FFFD.
std::string valid_utf8(std::string_view text);

/// Makes a user's text fit for a message: printable, in quotes, and cut after `limit` bytes.
std::string echo(std::string_view text, std::size_t limit = 40);

/// Makes one line of a user's text fit for XML, as content or between double quotes.
std::string xml_text(std::string_view text);

/// Quotes the text, if need be, so that a shell reads it as one word.
std::string shell_word(std::string_view text);

/// Breaks text that starts at `column` into lines of 80 columns, the later ones at `margin`.
std::string wrapped(std::string_view text, std::size_t column, std::size_t margin);

/// Writes 181440 as "181,440".
std::string with_commas(std::uint64_t number);

/// Writes a size as "1,200 MB", rounded up.
std::string in_megabytes(std::uint64_t bytes);

/// Writes a count with its noun, as in "1 move" and "1,000 moves".
std::string counted(std::uint64_t count, std::string_view noun);

/// Counts the fewest insertions, deletions, changes and swaps of neighbours that turn a into b.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// Returns the value of an environment variable, or `unset`.
std::string environment(const char* name, const char* unset = "");

/// Names holds the names of an enumeration's values, listed in the order of the values.
template <typename Enum, std::size_t Count>
struct Names {
  std::array<std::string_view, Count> all;

  [[nodiscard]] constexpr std::string_view of(Enum value) const {
    return all.at(static_cast<std::size_t>(value));
  }

  [[nodiscard]] constexpr std::optional<Enum> find(std::string_view name) const {
    for (std::size_t i = 0; i < Count; ++i) {
      if (all[i] == name) {
        return static_cast<Enum>(i);
      }
    }
    return std::nullopt;
  }
};

}  // namespace tilebase
