#include <algorithm>

#include "tilebase/notation/record.hpp"

namespace tilebase {
namespace {

/// An Extent is the room that a symbol or a column takes on its line, from `left` up to `right`.
struct Extent {
  std::size_t left = SIZE_MAX;
  std::size_t right = 0;

  [[nodiscard]] bool overlaps(Extent other) const {
    return left < other.right && other.left < right;
  }
};

/// Finds where each symbol of a row stands. A tab, comma or semicolon goes on to a far tab stop, so
/// that the empty field of `4,,5` is as much a gap as the spaces of `4   5`.
std::vector<Extent> extents_of(const Row& row, std::string_view text) {
  constexpr std::size_t tab_stop = 1U << 25U;
  std::vector<Extent> extents(row.size());
  for (std::size_t i = row.size(); i-- > 0;) {  // We go from the right, since a label may be left.
    text = text.substr(0, text.rfind(row[i]));
    const auto stops = std::ranges::count_if(text, [](char c) { return is_one_of(c, "\t,;"); });
    const std::size_t left = stops > 0 ? stops * tab_stop : text.size();
    extents[i] = {.left = left, .right = left + row[i].size()};
  }
  return extents;
}

/// Returns the one column that the short row leaves empty, if each symbol lies in just one other.
std::optional<std::size_t> empty_column(const Record& record, std::size_t short_row) {
  std::vector<Extent> columns(record.rows[short_row].size() + 1);
  for (std::size_t row = 0; row < record.rows.size(); ++row) {
    const auto extents = extents_of(record.rows[row], record.sources[row].text);
    for (std::size_t i = 0; row != short_row && i < columns.size(); ++i) {
      columns[i] = {.left = std::min(columns[i].left, extents[i].left),
                    .right = std::max(columns[i].right, extents[i].right)};
    }
  }
  std::vector<bool> is_taken(columns.size());
  for (const Extent symbol : extents_of(record.rows[short_row], record.sources[short_row].text)) {
    const auto under = [&](Extent column) { return column.overlaps(symbol); };
    if (std::ranges::count_if(columns, under) == 1) {
      is_taken[std::ranges::find_if(columns, under) - columns.begin()] = true;
    }
  }
  const std::size_t empty = std::find(is_taken.begin(), is_taken.end(), false) - is_taken.begin();
  // "4,5" is a row that has lost a cell, where "4,5," would end in an empty one.
  const std::string_view text = trimmed(record.sources[short_row].text);
  const bool lost_a_field =
      empty + 1 == columns.size() && text.find_last_of(",;") < text.size() - 1;
  const bool is_sure = std::count(is_taken.begin(), is_taken.end(), false) == 1 && !lost_a_field;
  return is_sure ? std::optional(empty) : std::nullopt;
}

}  // namespace

bool fill_gap(Record& record, const ReadOptions& options) {
  Grid& rows = record.rows;
  const auto is_alone = [](const SourceLine& source) { return !source.text.empty(); };
  if (record.sources.size() < 2 || !std::ranges::all_of(record.sources, is_alone)) {
    return false;
  }
  const std::size_t width = usual_width(rows);
  const auto has_only_tiles = [&](const Row& row) {
    return std::ranges::all_of(row,
                               [&](auto& symbol) { return tile_of(symbol, options, true) > 0; });
  };
  const std::size_t row = std::ranges::find(rows, width - 1, &Row::size) - rows.begin();
  if (row == rows.size() || std::ranges::count(rows, width, &Row::size) + 1 != std::ssize(rows) ||
      !std::ranges::all_of(rows, has_only_tiles)) {
    return false;
  }
  if (const auto column = empty_column(record, row)) {
    rows[row].emplace(rows[row].begin() + static_cast<std::ptrdiff_t>(*column), "0");
    return *column + 1 == width && record.sources[row].text.ends_with(rows[row][*column - 1]);
  }
  record.line = record.sources[row].number;
  record.fault = {ErrorCode::not_a_board,
                  "this row is a cell short and there is no blank, but its columns do not show "
                  "where the gap is; write the blank as 0"};
  return false;
}

}  // namespace tilebase
