#include "tilebase/notation/csv_rows.hpp"

#include <algorithm>
#include <utility>

#include "tilebase/notation/formats.hpp"

namespace tilebase {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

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

}  // namespace

std::optional<CsvRow> CsvRows::add_line(std::string_view line, std::size_t columns) {
  const FieldCutter in_line{.text = line, .delimiter = delimiter_};
  if (!is_open()) {
    text_.clear();
    CsvRow row;
    if (!in_line.cut(0, Strays::are_text, row) && row.fields.size() >= columns) {
      return row;
    }
  }
  text_.append(is_open() ? "\n" : "").append(line);
  // Cutting a long field again for each of its lines would take quadratic time.
  if (!is_open() || in_line.lone_quote(0) != nowhere) {
    const FieldCutter in_row{.text = text_, .delimiter = delimiter_};
    open_quote_ = in_row.cut(open_quote_.value_or(0), Strays::end_the_quoting, row_);
  }
  return is_open() ? std::nullopt : std::optional(std::exchange(row_, {}));
}

bool CsvRows::is_broken_by(std::string_view line) const {
  const FieldCutter in_line{.text = line, .delimiter = delimiter_};
  return is_open() && in_line.is_stray(in_line.lone_quote(0));
}

std::string CsvRows::abandon() {
  const std::size_t line_end = text_.find('\n', open_quote_.value());
  std::string later_lines = line_end == nowhere ? "" : text_.substr(line_end + 1) + '\n';
  *this = CsvRows(delimiter_);
  return later_lines;
}

}  // namespace tilebase
