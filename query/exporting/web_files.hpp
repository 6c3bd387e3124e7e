#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/operations/trace.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

// CMake makes these from the files in web/, as cmake/web.cmake describes.

// Each has "{{stored}}" where its data belongs.
extern const std::string_view explorer_source;
extern const std::string_view tree_source;
extern const std::string_view module_source;

/// Throws InputError for a size whose table is too large to travel in a file.
inline void require_small_enough(Shape shape) {
  if (!capabilities(shape).is_listable) {
    throw InputError(fmt::format(
        "export puts every board's distance in the file, so it takes up to {} cells, and {} has {}",
        max_listed_cells, to_string(shape), shape.cell_count()));
  }
}

/// Returns half the distance of each solvable board, in the order that web/core/table.js describes:
/// by the blank's cell, and then by the order of the tiles.
inline std::vector<std::uint8_t> half_distances(const Oracle& oracle) {
  const Shape shape = oracle.goal().shape();
  std::vector<std::uint8_t> halves;
  std::vector<int> tiles(shape.cell_count() - 1);
  std::vector<int> cells;
  for (const Cell blank : shape.cells()) {
    std::iota(tiles.begin(), tiles.end(), 1);
    for (bool has_order = true; has_order; has_order = std::ranges::next_permutation(tiles).found) {
      cells = tiles;
      cells.insert(cells.begin() + number(blank), 0);
      if (const auto distance = oracle.distance(Board::from_tiles(shape, cells))) {
        halves.push_back(static_cast<std::uint8_t>(*distance / 2));
      }
    }
  }
  return halves;
}

/// Writes values of `width` bits each in base64, with the highest bit first.
inline std::string packed_in_base64(const std::vector<std::uint8_t>& values, int width) {
  std::vector<std::uint8_t> bits;
  for (const std::uint8_t value : values) {
    for (int bit = width - 1; bit >= 0; --bit) {
      bits.push_back((value >> bit) & 1U);
    }
  }
  // Three bytes are four characters, so a whole number of those needs no "=" after it.
  constexpr std::size_t group = 24;
  bits.resize((bits.size() + group - 1) / group * group);

  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<std::uint8_t*, 6, 1>>;
  return {Base64(bits.data()), Base64(bits.data() + bits.size())};
}

/// Returns the script with the table in it, as the StoredTable of web/core/stored.js. That holds
/// only numbers and base64, and nothing that a user wrote.
inline std::string with_table(std::string_view script, const Oracle& oracle,
                              const std::optional<Board>& start) {
  const std::vector<std::uint8_t> halves = half_distances(oracle);
  const int bits = static_cast<int>(std::bit_width(std::ranges::max(halves)));
  const auto list = [](const auto& numbers) {
    return fmt::format("[{}]", fmt::join(numbers, ","));
  };
  const Board& goal = oracle.goal();
  return replaced(
      script, "{{stored}}",
      fmt::format(R"({{"columns":{},"goal":{},"start":{},"counts":{},"bits":{},"entries":"{}"}})",
                  goal.shape().columns(), list(goal.tiles()), start ? list(start->tiles()) : "null",
                  list(oracle.histogram()), bits, packed_in_base64(halves, bits)));
}

/// Returns the page that steps through these searches. They hold nothing that a user wrote.
inline std::string tree_page(const std::vector<Trace>& traces, const Style& style) {
  LineWriter<Medium::json> json(style);
  json.put(traces);
  return replaced(tree_source, "{{stored}}", fmt::format(R"({{"traces":{}}})", json.text()));
}

// Each of these files holds the oracle's whole table, so its size must be small enough.

/// Returns an HTML page to play on. Without a start, it opens on a random board.
inline std::string page_file(const Oracle& oracle, const std::optional<Board>& start) {
  return with_table(explorer_source, oracle, start);
}

/// Returns a JavaScript module with the functions `distance`, `solve` and `sample`.
inline std::string module_file(const Oracle& oracle) {
  const std::string heading = fmt::format(
      "// This module of tilebase gives optimal answers for the sliding-tile puzzle whose goal is\n"
      "// {}. It needs nothing else, and what it exports is at the end.\n\n",
      to_rows(oracle.goal()));
  return heading + with_table(module_source, oracle, std::nullopt);
}

}  // namespace tilebase::cli
