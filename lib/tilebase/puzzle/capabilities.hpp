#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "tilebase/puzzle/metric.hpp"

namespace tilebase {

/// All the boards of a goal of so many cells (at most 1,814,400) fit in memory at once.
inline constexpr int max_listed_cells = 10;
/// The largest complete table takes 12!/2 bytes, or 240 MB.
inline constexpr int max_table_cells = 12;
inline constexpr int max_pattern_cells = 25;

enum class TableKind : std::uint8_t { none, complete, patterns };

constexpr std::string_view name_of(TableKind kind) {
  return std::array{"none", "complete", "patterns"}.at(static_cast<std::size_t>(kind));
}

/// Capabilities say what can be done on one size of board. Other code asks these, and does not
/// count cells.
struct Capabilities {
  TableKind table;
  /// Every board can be listed, and the table is made in a moment.
  bool is_listable;
  /// There is no complete table, so an answer takes a search that only an Effort or a Stop ends.
  bool is_searched;
  bool is_packed;  ///< A board fits in one word. See PackedBoard.
};

constexpr Capabilities capabilities(Shape shape) {
  const int cells = shape.cell_count();
  const TableKind large = cells <= max_pattern_cells ? TableKind::patterns : TableKind::none;
  return {.table = cells <= max_table_cells ? TableKind::complete : large,
          .is_listable = cells <= max_listed_cells,
          .is_searched = cells > max_table_cells,
          .is_packed = cells <= max_cells};
}

/// Above 12 cells, the only tables in another metric are those of multi-tile 4x4.
inline Capabilities capabilities(Shape shape, const Metric& metric) {
  Capabilities can = capabilities(shape);
  const bool has_patterns =
      metric.is_single_tile() || (metric.is_multi_tile() && shape == fifteen_puzzle);
  can.table = can.is_searched && !has_patterns ? TableKind::none : can.table;
  return can;
}

/// Tells whether any board of this size is soon proved: up to 12 cells, and 4x4 without costs.
inline bool is_always_proved(Shape shape, const Metric& metric) {
  return !capabilities(shape).is_searched || (shape == fifteen_puzzle && !metric.has_costs());
}

/// Throws InputError if goals of this shape can have no table, stored or computed.
void require_table(Shape shape, const Metric& metric = {});

/// A TableName tells one table from another.
struct TableName {
  Board goal;
  Metric metric = {};

  bool operator==(const TableName&) const = default;
};

/// Returns the printed goal, with the metric before it unless that is single-tile.
inline std::string to_string(const TableName& name) {
  return (name.metric.is_single_tile() ? "" : to_string(name.metric) + ' ') + to_string(name.goal);
}

/// Returns words such as "spiral", or "spiral in multi-tile".
inline std::string goal_name(const Board& goal, const Metric& metric) {
  return goal_name(goal) + (metric.is_single_tile() ? "" : " in " + to_string(metric)) +
         (metric == metric.reversed() ? "" : " of the blank");
}

}  // namespace tilebase
