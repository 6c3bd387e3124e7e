#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilebase/notation/formats.hpp"

namespace tilebase {

using Fields = std::vector<std::string>;

struct CsvRow {
  Fields fields;  ///< Fields past `max_record_values` are dropped.
  /// Set if a quoted field has a delimiter and then a stray quote, so it may be two fields.
  bool may_have_lost_fields = false;
};

inline constexpr std::size_t nowhere = std::string_view::npos;

enum class Strays : std::uint8_t { are_text, end_the_quoting };

/// A FieldCutter finds the fields in some text. Every position is an offset into that text.
struct FieldCutter {
  std::string_view text;
  char delimiter;

  [[nodiscard]] std::size_t after_padding(std::size_t at) const {
    while (at < text.size() && text[at] != delimiter && is_one_of(text[at], " \t")) {
      ++at;
    }
    return at;
  }

  /// Finds the first quote from `at` on that is not doubled.
  [[nodiscard]] std::size_t lone_quote(std::size_t at) const {
    at = text.find('"', at);
    while (at != nowhere && text.substr(at + 1).starts_with('"')) {
      at = text.find('"', at + 2);
    }
    return at;
  }

  [[nodiscard]] bool is_stray(std::size_t quote) const {
    const std::size_t next = quote == nowhere ? text.size() : after_padding(quote + 1);
    return next < text.size() && text[next] != delimiter;
  }

  [[nodiscard]] std::size_t closing_quote(std::size_t opening, Strays strays) const {
    std::size_t quote = lone_quote(opening + 1);
    while (strays == Strays::are_text && is_stray(quote)) {
      quote = lone_quote(quote + 1);
    }
    return quote;
  }

  /// Adds the fields from `start` on to the row. Returns the place of a quote that is left open.
  std::optional<std::size_t> cut(std::size_t start, Strays strays, CsvRow& row) const {
    for (std::size_t end = start; start <= text.size(); start = end + 1) {
      const std::size_t padded = std::exchange(start, after_padding(start));
      const bool opens = text.substr(start).starts_with('"');
      const std::size_t closing = opens ? closing_quote(start, strays) : start;
      if (closing == nowhere) {
        return start;
      }
      end = std::min(text.find(delimiter, closing), text.size());
      while (delimiter == '|' && end < text.size() && text.substr(0, end).ends_with('\\')) {
        end = std::min(text.find(delimiter, end + 1), text.size());  // Markdown escapes a bar.
      }
      const std::string_view field = text.substr(start, end - start);
      const bool is_quoted = opens && !is_stray(closing);
      row.may_have_lost_fields |= !is_quoted && opens && is_one_of(delimiter, field);
      if (row.fields.size() <= max_record_values) {
        row.fields.push_back(
            is_quoted ? replaced(field.substr(1, closing - start - 1), "\"\"", "\"")
                      : std::string(delimiter == '|' ? replaced(trimmed(field), "\\|", "|")
                                                     : text.substr(padded, end - padded)));
      }
    }
    return std::nullopt;
  }
};

/// CsvRows cuts lines into the rows of RFC 4180, where a quoted field may span lines.
///
/// People also type stray quotes, which are neither doubled nor at the end of their field, and
/// forget closing ones. Neither mistake may take in the rows that follow. No CSV library in both
/// Debian and conda-forge promises that: Boost.Tokenizer, for one, lets any quote run on.
struct CsvRows {
  /// Returns the row that this line completes, if any. Stray quotes are part of a quoted field if
  /// the line then has at least `columns` fields, as in `"the "hard" one, again",867254301`.
  /// Otherwise the first of them ends the quoting, as in `"Easy" one,123456708`.
  std::optional<CsvRow> add_line(std::string_view line, std::size_t columns) {
    const FieldCutter in_line{.text = line, .delimiter = delimiter};
    if (!is_open()) {
      text.clear();
      if (CsvRow row; !in_line.cut(0, Strays::are_text, row) && row.fields.size() >= columns) {
        return row;
      }
    }
    text.append(is_open() ? "\n" : "").append(line);
    // Cutting a long field again for each of its lines would take quadratic time.
    if (!is_open() || in_line.lone_quote(0) != nowhere) {
      const FieldCutter in_row{.text = text, .delimiter = delimiter};
      open_quote = in_row.cut(open_quote.value_or(0), Strays::end_the_quoting, open_row);
    }
    return is_open() ? std::nullopt : std::optional(std::exchange(open_row, {}));
  }

  /// Tells whether a quote is open, so that the row goes on in the next line.
  [[nodiscard]] bool is_open() const { return open_quote.has_value(); }

  /// Tells whether the line shows that the open quote was a mistake. A field that spans lines must
  /// end with a proper closing quote, so it is a mistake if this line has a stray quote first.
  [[nodiscard]] bool is_broken_by(std::string_view line) const {
    const FieldCutter in_line{.text = line, .delimiter = delimiter};
    return is_open() && in_line.is_stray(in_line.lone_quote(0));
  }

  /// Drops the open row, and returns the lines after the one on which its last quote opened.
  std::string abandon() {
    const std::size_t line_end = text.find('\n', open_quote.value());
    std::string later_lines = line_end == nowhere ? "" : text.substr(line_end + 1) + '\n';
    *this = {delimiter};
    return later_lines;
  }

  char delimiter;
  /// The lines of the open row, or of the row just completed if it spanned several.
  std::string text = {};
  CsvRow open_row = {};                        ///< Holds the fields before the open quote.
  std::optional<std::size_t> open_quote = {};  ///< An offset into `text`.
};

}  // namespace tilebase
