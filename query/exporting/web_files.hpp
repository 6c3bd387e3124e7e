#pragma once

#include <bit>
#include <optional>
#include <ranges>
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

/// Writes half the distance of each solvable board as `width` bits, the highest first, in base64.
/// The order is what web/core/table.js describes: by the blank's cell, and then by that of the
/// tiles.
inline std::string packed_table(const Oracle& oracle, int width) {
  std::vector<std::vector<std::uint8_t>> by_blank(oracle.goal().shape().cell_count());
  Population::solvable(oracle.goal()).for_each([&](const Board& board) {
    by_blank[number(board.blank())].push_back(
        static_cast<std::uint8_t>(*oracle.distance(board) / 2));
  });
  std::vector<std::uint8_t> bits;
  for (const std::uint8_t half : std::views::join(by_blank)) {
    for (int bit = width - 1; bit >= 0; --bit) {
      bits.push_back((half >> bit) & 1U);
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
/// only numbers and base64, and nothing that a user wrote. A page with no start opens on a random
/// board.
inline std::string with_table(std::string_view script, const Oracle& oracle,
                              const std::optional<Board>& start) {
  const std::vector<std::uint64_t> counts = oracle.histogram();
  const int bits = static_cast<int>(std::bit_width((counts.size() - 1) / 2));
  const Board& goal = oracle.goal();
  const std::string stored = fmt::format(
      R"({{"columns":{},"goal":[{}],"start":{},"counts":[{}],"bits":{},"entries":"{}"}})",
      goal.shape().columns(), fmt::join(goal.tiles(), ","),
      start ? fmt::format("[{}]", fmt::join(start->tiles(), ",")) : "null", fmt::join(counts, ","),
      bits, packed_table(oracle, bits));
  return replaced(script, "{{stored}}", stored);
}

/// Returns the page that steps through these searches. They hold nothing that a user wrote.
inline std::string tree_page(const std::vector<Trace>& traces, const Style& style) {
  LineWriter<Medium::json> json(style);
  json.put(traces);
  return replaced(tree_source, "{{stored}}", fmt::format(R"({{"traces":{}}})", json.text()));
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
