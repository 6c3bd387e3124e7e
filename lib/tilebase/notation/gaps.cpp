#include <algorithm>
#include <ranges>

#include "tilebase/notation/record.hpp"

namespace tilebase {
namespace {

/// An Extent is the room that a symbol takes on its line, from `left` up to `right`.
struct Extent {
  std::size_t left;
  std::size_t right;
};

/// Finds where each symbol of a row stands. With tabs, commas or semicolons between the cells, that
/// is the number of its field, so that `4,,5` has as much of a gap as `4   5`.
std::vector<Extent> extents_of(const Row& row, std::string_view text) {
  const auto is_delimiter = [](char c) { return is_one_of(c, "\t,;"); };
  const bool is_delimited = std::ranges::any_of(trimmed(text), is_delimiter) ||
                            (row.size() == 1 && std::ranges::any_of(text, is_delimiter));
  std::vector<Extent> extents(row.size());
  for (std::size_t i = row.size(); i-- > 0;) {  // We go from the right, since a label may be left.
    text = text.substr(0, text.rfind(row[i]));
    const std::size_t field = std::ranges::count_if(text, is_delimiter);
    extents[i] =
        is_delimited ? Extent{field, field} : Extent{text.size(), text.size() + row[i].size()};
  }
  return extents;
}

/// A row that stops short lines up with any grid, so it needs a sign that nothing else is missing.
/// "4,5" has lost a comma and "4 05" a space. "4 5" may be "4   5" pasted from a web page, unless
/// the grid has other runs of spaces. Only in the last row is the gap then the likeliest reading.
bool may_end_in_a_gap(const Record& record, std::size_t row) {
  const std::string& text = record.sources[row].text;
  const auto has_spare_spaces = [](const SourceLine& line) {
    return line.text.find("  ") != std::string::npos || is_space(line.text.front()) ||
           is_space(line.text.back());
  };
  const bool may_be_collapsed = is_one_of(' ', text) && row + 1 < record.rows.size() &&
                                std::ranges::none_of(record.sources, has_spare_spaces);
  const bool has_a_zero = std::ranges::any_of(
      record.rows[row], [](const auto& symbol) { return symbol.starts_with('0'); });
  const std::size_t delimiter = trimmed(text).find_last_of(",;");
  return delimiter != std::string_view::npos ? delimiter + 1 == trimmed(text).size()
                                             : !may_be_collapsed && !has_a_zero;
}

/// Returns the one column in which a blank makes the grid line up: in each column all the left
/// edges are level, or all the right ones.
std::optional<std::size_t> empty_column(const Record& record, std::size_t short_row) {
  std::vector<std::vector<Extent>> rows(record.rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = extents_of(record.rows[row], record.sources[row].text);
  }
  const std::vector<Extent> symbols = rows[short_row];
  rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(short_row));
  const auto stands_in = [&](Extent symbol, std::size_t column) {
    const auto is_level = [&](std::size_t Extent::* edge) {
      return std::ranges::all_of(
          rows, [&](const auto& row) { return row[column].*edge == symbol.*edge; });
    };
    return is_level(&Extent::left) || is_level(&Extent::right);
  };
  std::size_t gap = 0;
  while (gap < symbols.size() && stands_in(symbols[gap], gap)) {
    ++gap;
  }
  for (std::size_t i = gap; i < symbols.size(); ++i) {
    if (!stands_in(symbols[i], i + 1)) {
      return std::nullopt;
    }
  }
  return gap < symbols.size() || may_end_in_a_gap(record, short_row) ? std::optional(gap)
                                                                     : std::nullopt;
}

}  // namespace

void fill_gap(Record& record, const ReadOptions& options) {
  Grid& rows = record.rows;
  const auto is_alone = [](const SourceLine& source) { return !source.text.empty(); };
  if (record.sources.size() < 2 || rows.front().size() > max_side ||
      !std::ranges::all_of(record.sources, is_alone)) {
    return;
  }
  const std::size_t width = usual_width(rows);
  const auto is_tile = [&](auto& symbol) { return tile_of(symbol, options, true) > 0; };
  const std::size_t row = std::ranges::find(rows, width - 1, &Row::size) - rows.begin();
  if (row == rows.size() || std::ranges::count(rows, width, &Row::size) + 1 != std::ssize(rows) ||
      !std::ranges::all_of(rows | std::views::join, is_tile)) {
    return;
  }
  // With no space to show it, a gap at the end of a line may be a blank that was lost from
  // anywhere.
  const auto column = empty_column(record, row);
  if (column && (*column + 1 < width || options.is_program_output ||
                 !record.sources[row].text.ends_with(rows[row].back()))) {
    rows[row].emplace(rows[row].begin() + static_cast<std::ptrdiff_t>(*column), "0");
    return;
  }
  record.line = record.sources[row].number;
  record.fault = {ErrorCode::not_a_board,
                  "this row is a cell short and there is no blank, but its columns do not show "
                  "where the gap is; write the blank as 0",
                  {{"gap", "unclear"}}};
}

}  // namespace tilebase
