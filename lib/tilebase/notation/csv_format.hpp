#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <ranges>
#include <utility>

#include "tilebase/notation/csv_rows.hpp"
#include "tilebase/notation/formats.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

inline bool are_all_empty(std::span<const std::string> fields) {
  return std::ranges::all_of(fields,
                             [](const std::string& field) { return trimmed(field).empty(); });
}

/// A Family holds the columns whose names differ only in their numbers, in the order of those.
using Family = std::map<std::vector<std::uint64_t>, std::size_t>;

/// Groups names such as pos0, pos1, or r1c1, r1c2, by their stems. Returns nothing for source code.
inline std::optional<std::map<std::string, Family>> families_of(const Fields& names) {
  std::map<std::string, Family> families;
  for (std::size_t column = 0; column < names.size(); ++column) {
    std::string stem;
    std::vector<std::uint64_t> numbers;
    bool is_in_number = false;
    for (const char c : lowercase(trimmed(names[column]))) {
      if (const bool goes_on = std::exchange(is_in_number, is_digit(c)); is_in_number) {
        numbers.resize(numbers.size() + (goes_on ? 0 : 1));
        numbers.back() = (10 * numbers.back()) + (c - '0');
      } else {
        stem += c;
      }
    }
    if (std::ranges::count_if(stem, is_opening) != std::ranges::count_if(stem, is_closing)) {
      return std::nullopt;  // The like of `def solve(start, goal):`.
    }
    if (!numbers.empty() && std::ranges::any_of(stem, is_letter) && stem != ".e+") {
      families[stem][numbers] = column;
    }
  }
  return families;
}

/// Tells whether a family has a board's cells. Names from r1c1 to r4c9 are not those of a 6x6 one.
inline bool holds_a_board(const Family& family, const ReadOptions& options) {
  const auto& first = family.begin()->first;
  const auto width =
      std::ranges::count_if(family, [&](auto& name) { return name.first[0] == first[0]; });
  const bool is_oblong = first.size() == 2 && width > 1 && width < std::ssize(family) &&
                         width * width != std::ssize(family);
  return is_board_length(family.size(), options) &&
         (options.size || family.size() <= max_cells || !is_oblong);
}

/// Returns nothing unless the names are a header. A family of up to `most` columns may be the
/// cells, and a name such as `puzzle` is then only a label.
inline std::optional<Keys> header_keys(const Fields& names, const ReadOptions& options,
                                       std::size_t most) {
  const auto families = families_of(names);
  if (!families) {
    return std::nullopt;
  }
  std::vector<std::size_t> board;
  std::vector<std::size_t> goal;
  for (const auto& [stem, columns] : *families) {
    if (columns.size() > most || !holds_a_board(columns, options)) {
      continue;
    }
    auto& cells =
        role_of(stem) == Role::goal || stem.find("goal") != std::string::npos ? goal : board;
    if (!cells.empty()) {
      throw bad_record("the columns from {} and those from {} could both be the cells",
                       echo(names[cells.front()]), echo(names[columns.begin()->second]));
    }
    cells = each_of(columns, &Family::value_type::second);
  }
  Keys keys(names, options, board, goal);
  // "start,1,2,3,..." is a label and a board.
  const SymbolCounts counts(Grid{names}, options);
  const bool is_board = counts.words == 1 && counts.weight >= nearly_a_board;
  const bool is_lone_word = names.size() < 2 && options.board_field.empty();
  return keys.board.empty() || is_lone_word || is_board ? std::nullopt : std::optional(keys);
}

/// A large family may be a model's features, so it is the board only if nothing else is named one.
inline std::optional<Keys> header_keys(const Fields& names, const ReadOptions& options) {
  auto keys = header_keys(names, options, max_cells);
  return keys || names.size() <= max_cells ? keys : header_keys(names, options, max_board_cells);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
/// A CsvFormat reads the rows under a header. Commas, semicolons, tabs or the bars of a Markdown
/// table separate the fields.
class CsvFormat {
 public:
  CsvFormat(char delimiter, Keys keys, const ReadOptions& options, Pairing& out)
      : rows_{delimiter}, keys_(std::move(keys)), options_(options), out_(out) {}

  void read(std::string_view text, std::size_t line) {
    // A Markdown table has a rule under its header, and may have prose after it.
    if (rows_.delimiter == '|' && different_digits(text) < 3 &&
        (!is_one_of('|', text) || std::ranges::none_of(text, is_alphanumeric))) {
      out_.pass_over(text, line);
      return;
    }
    if (rows_.is_broken_by(text)) {
      finish();
    }
    first_line_ = rows_.is_open() ? first_line_ : line;
    last_line_ = line;
    const auto row = rows_.add_line(text, columns());
    if (row && joins_rows()) {
      out_.add(faulty(
          first_line_,
          bad_record(
              "quotes join lines {} to {}, which could each be a row; close each quote in its own",
              first_line_, last_line_)));
    } else if (row) {
      read_row(*row);
    } else if (rows_.text.size() > max_line_bytes) {
      throw input_too_large("the quote that opens on line {} is not closed within {} MiB",
                            first_line_, max_line_bytes / mebibyte);
    }
  }

  // The lines that an unclosed quote took in are rows of their own. Their quotes are all doubled,
  // so none of them leaves another open.
  void finish() {
    if (rows_.is_open()) {
      out_.add(faulty(first_line_, bad_record("a quote opens in this row and is never closed")));
      const std::string lines = rows_.abandon();
      std::size_t number = last_line_ - std::ranges::count(lines, '\n');
      for (std::string_view rest = lines; !rest.empty();) {
        read(take_line(rest), ++number);
      }
    }
  }

  std::string_view last_break = "\n";  ///< What ended the line before the one that is being read.

 private:
  [[nodiscard]] std::size_t columns() const { return keys_.all.size(); }

  /// Two lone quotes, such as ditto marks, make one field of all the rows between them.
  bool joins_rows() {
    const auto is_row = [&](std::string_view line) {
      const auto fields = split(line, rows_.delimiter);
      return fields.size() == columns() && !reading_of({{fields.begin(), fields.end()}}).fault;
    };
    return first_line_ < last_line_ && std::ranges::all_of(split(rows_.text, '\n'), is_row);
  }

  ParsedRecord reading_of(const CsvRow& row) {
    const std::size_t count = row.fields.size();
    const auto fields = each_of(row.fields, [&](const auto& text) {
      return RecordField{first_line_ < last_line_ ? replaced(text, "\n", last_break) : text};
    });
    Record record{.line = first_line_};
    keys_.fill(record, fields, options_);
    const bool has_too_many =
        count > columns() && !are_all_empty(std::span(row.fields).subspan(columns()));
    if (has_too_many || (count < columns() && row.may_have_lost_fields)) {
      record.text.clear();
      record.fault =
          bad_record("the row has {} and the header {}; {}", counted(count, "field"), columns(),
                     has_too_many ? "put a field that holds separators in quotes"
                                  : "a quote in it is not closed in its field");
    }
    return make_board(std::move(record), options_);
  }

  /// Under "puzzle,c1,...,c25" the first row shows whether `puzzle` is the board or its name.
  Keys keys_for_first(const CsvRow& row) try {
    const auto cells =
        reading_of(row).fault ? header_keys(keys_.all, options_, max_board_cells) : std::nullopt;
    const std::size_t named = keys_.board.front();
    const bool has_cells = cells && cells->board.size() > max_cells && named < row.fields.size() &&
                           !SymbolCounts(row.fields[named], options_).is_cells();
    return has_cells ? *cells : keys_;
  } catch (const InputError&) {
    return keys_;  // Two families could be the cells, so the fault stands.
  }

  // A row with no board may be a comment, a Markdown fence, or the header of a second table.
  void read_row(const CsvRow& row) {
    if (are_all_empty(row.fields)) {
      return;
    }
    if (std::exchange(is_under_header_, false) && columns() > max_cells) {
      keys_ = keys_for_first(row);
    }
    ParsedRecord reading = reading_of(row);
    const std::string_view first = trimmed(row.fields.front());
    // A full row that starts like "#12" is a numbered row, and not a comment.
    const bool is_comment = first.starts_with("# ") || first.starts_with("```") ||
                            (first.starts_with('#') && row.fields.size() < columns() &&
                             !starts_with_spreadsheet_error(first));
    if (const auto keys = reading.fault ? header_keys(row.fields, options_) : std::nullopt) {
      keys_ = *keys;
      is_under_header_ = true;
    } else if (reading.board || !is_comment) {
      out_.add(std::move(reading));
    } else {
      out_.pass_over(first, first_line_);
    }
  }

  CsvRows rows_;
  Keys keys_;
  bool is_under_header_ = true;  ///< Set until a row has been read with these keys.
  const ReadOptions& options_;
  Pairing& out_;
  // The numbers of the first and last lines of the current row.
  std::size_t first_line_ = 0;
  std::size_t last_line_ = 0;
};
// NOLINTEND(misc-no-recursion)

/// Tells whether the line counts a square's cells from 0, as a board or a header from pandas may.
inline bool could_number_columns(std::string_view line) {
  std::string names(trimmed(line.substr(0, max_board_bytes)));
  std::erase(names, '"');
  std::ranges::replace_if(names, [](char c) { return c == ';' || c == '\t'; }, ',');
  if (!names.starts_with("0,1,2,")) {
    return false;
  }
  const auto numbers = split(names, ',');
  return square_of(numbers.size()) &&
         std::ranges::equal(numbers, std::views::iota(std::size_t{0}, numbers.size()), {}, {},
                            [](std::size_t column) { return std::to_string(column); });
}

/// Returns null if the line is not a header. Throws InputError if it is an ambiguous one.
inline std::unique_ptr<CsvFormat> csv_format(std::string_view header, const ReadOptions& options,
                                             Pairing& out) {
  // pandas writes ",0,1,2,..." above an array. The first column is its row index.
  if (header.starts_with(',') && could_number_columns(header.substr(1))) {
    std::vector<std::size_t> cells(std::ranges::count(header, ','));
    std::iota(cells.begin(), cells.end(), 1);
    Keys keys({}, options, cells);
    keys.all.resize(cells.size() + 1);  // The columns are counted, though they have no names.
    return std::make_unique<CsvFormat>(',', keys, options, out);
  }
  // "#" alone is a common name for a column of row numbers; before words it starts a comment.
  const bool is_comment =
      (header.starts_with('#') || header.starts_with('%')) && header.find_first_of(",;\t") != 1;
  if (is_comment || header.starts_with("//") || std::ranges::none_of(header, is_letter)) {
    return nullptr;
  }
  for (const char delimiter : {'\t', ',', ';', '|'}) {
    const bool fits =
        is_one_of(delimiter, header) ||
        (delimiter == ';' && plain_word(trimmed(header)) == plain_word(options.board_field));
    const auto row = fits ? CsvRows{delimiter}.add_line(header, 2) : std::nullopt;
    if (const auto keys = row ? header_keys(row->fields, options) : std::nullopt) {
      return std::make_unique<CsvFormat>(delimiter, *keys, options, out);
    }
  }
  return nullptr;
}

}  // namespace tilebase
