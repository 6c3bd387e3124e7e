#include "tilebase/notation/csv_reader.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "tilebase/error.hpp"
#include "tilebase/notation/record.hpp"
#include "tilebase/notation/statement.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// pandas writes such a header above an array: its index has no name, and its columns are numbers.
std::optional<CsvColumns> pandas_columns(std::string_view line) {
  if (!line.starts_with(',') || !could_number_columns(line.substr(1))) {
    return std::nullopt;
  }
  std::vector<std::size_t> cells(std::ranges::count(line, ','));
  std::iota(cells.begin(), cells.end(), 1);
  return CsvColumns{.board = cells, .goal = {}, .count = cells.size() + 1};
}

}  // namespace

bool could_number_columns(std::string_view line) {
  std::string names(trimmed(line));
  std::erase(names, '"');
  std::ranges::replace_if(names, [](char c) { return c == ';' || c == '\t'; }, ',');
  return names == "0,1,2,3,4,5,6,7,8" || names == "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15";
}

std::optional<CsvReader> CsvReader::from_header(std::string_view line, std::size_t number,
                                                const ReadOptions& options, ReadSink& sink) {
  if (auto columns = pandas_columns(line)) {
    sink.note(number, "this line is read as a header");
    return CsvReader(',', std::move(*columns), options, sink);
  }
  // "#" alone is a common name for a column of row numbers; before words it starts a comment.
  const bool comment =
      line.starts_with('#') && !is_one_of(line.substr(1).empty() ? ' ' : line[1], ",;\t");
  if (comment || std::ranges::none_of(line, is_letter)) {
    return std::nullopt;
  }
  for (const char delimiter : {'\t', ',', ';'}) {
    const auto names =
        is_one_of(delimiter, line) ? CsvRows(delimiter).add_line(line) : std::nullopt;
    if (auto columns = names ? CsvColumns::from_header(*names, options) : std::nullopt) {
      if (const auto note = columns->goal.empty() ? ignored_goal_note(*names) : std::nullopt) {
        sink.note(number, *note);
      }
      return CsvReader(delimiter, std::move(*columns), options, sink);
    }
  }
  return std::nullopt;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than max_record_depth.
void CsvReader::read(std::string_view text, std::size_t line) {
  if (rows_.pending_bytes() == 0) {
    row_line_ = line;
  }
  if (const auto row = rows_.add_line(text)) {
    read_row(*row);
  } else if (rows_.pending_bytes() > max_line_bytes) {
    throw InputError(fmt::format("the quote that opens on line {} is not closed within {} MiB",
                                 row_line_, max_line_bytes / mebibyte));
  }
}

void CsvReader::finish() {
  if (rows_.pending_bytes() > 0) {
    sink_->error(row_line_, "a quote opens in this row and is never closed");
  }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than max_record_depth.
void CsvReader::read_row(const Fields& row) {
  if (std::ranges::all_of(row, &std::string::empty)) {
    return;
  }
  std::optional<Puzzle> puzzle;
  try {
    puzzle = columns_.read(row, row_line_, *options_);
  } catch (const InputError& error) {
    if (!skip_or_take_header(row)) {
      sink_->error(row_line_, error.what());
    }
    return;
  }
  sink_->puzzle(*puzzle);
}

/// Passes over a comment or a Markdown fence, and takes up the header of a second table joined to
/// the first.
bool CsvReader::skip_or_take_header(const Fields& row) {
  if (const auto columns = CsvColumns::from_header(row, *options_)) {
    columns_ = *columns;
    return true;
  }
  const std::string& first = row.front();
  // "#12" numbers a row.
  return first.starts_with("# ") || first.starts_with("```") ||
         (first.starts_with('#') && row.size() < columns_.count &&
          !starts_with_spreadsheet_error(first));
}

}  // namespace tilebase
