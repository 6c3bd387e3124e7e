#include "tilebase/puzzle/shape.hpp"

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

constinit const std::array<Cell, max_board_cells> Shape::every_cell = []() noexcept {
  std::array<Cell, max_board_cells> cells{};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = static_cast<Cell>(i);
  }
  return cells;
}();

Shape Shape::parse(std::string_view text) {
  constexpr std::uint64_t absurd = 10'000;
  const std::string lower = lowercase(trimmed(text));
  const auto sides = split(lower, 'x');
  const auto rows = whole_number(sides.front());
  const auto columns = whole_number(sides.back());
  if (sides.size() != 2 || !rows || !columns || *rows > absurd || *columns > absurd) {
    throw InputError(ErrorCode::bad_size,
                     fmt::format("{} is not a size; write rows x columns, as in 3x4", echo(text)),
                     {{"size", std::string(text)}});
  }
  return {static_cast<int>(*rows), static_cast<int>(*columns)};
}

void Shape::refuse(int rows, int columns) {
  const std::string size = fmt::format("{}x{}", rows, columns);
  if (rows < 2 || columns < 2) {
    throw InputError(ErrorCode::bad_size,
                     size + " is too narrow: a board has at least 2 rows and 2 columns",
                     {{"size", size}});
  }
  throw InputError(
      ErrorCode::size_too_large,
      fmt::format("{0} is too large: a board has at most {1} rows and {1} columns", size, max_side),
      {{"size", size}, {"cells", std::to_string(std::int64_t{rows} * columns)}});
}

void require_packable(Shape shape) {
  if (const int cells = shape.cell_count(); cells > max_cells) {
    throw InputError(
        ErrorCode::size_too_large,
        fmt::format("{} has {} cells, and the limit is {}", to_string(shape), cells, max_cells),
        {{"size", to_string(shape)}, {"cells", std::to_string(cells)}});
  }
}

std::string to_string(Shape shape) { return fmt::format("{}x{}", shape.rows(), shape.columns()); }

void require_table(Shape shape, const Metric& metric) {
  metric.require_fit(shape);
  if (capabilities(shape, metric).table == TableKind::none) {
    throw InputError(
        ErrorCode::no_table,
        fmt::format("there is no table for {} (only up to {})", to_string(shape),
                    metric.is_single_tile() ? "25 cells"
                                            : "12 cells in another metric, and multi-tile 4x4"),
        {{"size", to_string(shape)}});
  }
}

}  // namespace tilebase
