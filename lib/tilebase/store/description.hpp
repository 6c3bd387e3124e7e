#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/pattern/partitions.hpp"
#include "tilebase/pattern/pattern_databases.hpp"
#include "tilebase/pattern/pattern_set.hpp"
#include "tilebase/store/format.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/make_table.hpp"

namespace tilebase {

inline std::string tiles_text(CellSet pattern, const Board& goal) {
  std::vector<int> tiles;
  for (; pattern != 0; pattern &= pattern - 1) {
    tiles.push_back(number(goal.at(first_cell(pattern))));
  }
  std::ranges::sort(tiles);
  return fmt::format("{}", fmt::join(tiles, " "));
}

/// A Description says all that is needed to read a stored table. Format 2 stores one with each
/// table. Format 1 stores none.
struct Description : TableName {
  std::optional<PatternSet> patterns = {};  ///< For the upright goal.

  [[nodiscard]] TableKind kind() const { return capabilities(goal.shape()).table; }
  [[nodiscard]] std::size_t bytes() const {
    return patterns ? bytes_of(*patterns) : table_bytes(goal.shape(), metric);
  }

  /// Returns the text that is stored, as db/README.md lays it out.
  [[nodiscard]] std::string text() const {
    std::string text =
        fmt::format("size {}\ngoal {}\nmetric {}\nkind {}\n", to_string(goal.shape()),
                    to_string(goal), to_string(metric), name_of(kind()));
    if (!patterns) {
      return text;
    }
    const auto tiles = [&](CellSet pattern) { return tiles_text(pattern, patterns->goal); };
    for (std::size_t n = 0; const CellSet table : patterns->tables) {
      const Board own = patterns->goal_of(n++);
      text += own == patterns->goal
                  ? fmt::format("pattern {}\n", tiles(table))
                  : fmt::format("spare {}: {}\n", tiles(only(own.blank())), tiles_text(table, own));
    }
    for (const Partition& partition : patterns->partitions) {
      text += fmt::format("partition {}\n", fmt::join(each_of(partition, tiles), ", "));
    }
    return text;
  }

  bool operator==(const Description&) const = default;
};

/// Describes the table that this release builds under a name, which must be able to have one.
inline Description describe_table(const TableName& name) {
  return {name, capabilities(name.goal.shape()).is_searched
                    ? std::optional(stored_patterns(upright(name.goal), name.metric))
                    : std::nullopt};
}

/// Returns what follows the key on each line that starts with it.
inline std::vector<std::string_view> values_of(std::string_view key, std::string_view text) {
  std::vector<std::string_view> values;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with(key) && line.substr(key.size()).starts_with(' ')) {
      values.push_back(line.substr(key.size() + 1));
    }
  }
  return values;
}

/// A word that names no tile is passed over, and the text then differs from that of the result.
inline CellSet cells_named(std::string_view text, const Board& goal) {
  CellSet cells = 0;
  for (const std::string_view word : split(text, ' ')) {
    const auto tile = whole_number(word);
    for (const Cell cell : goal.shape().cells()) {
      cells |= tile == static_cast<std::uint64_t>(goal.at(cell)) ? only(cell) : 0;
    }
  }
  return cells;
}

inline PatternSet patterns_named(std::string_view text, const Board& goal) {
  const auto cells = [&](std::string_view tiles) { return cells_named(tiles, goal); };
  const auto partition = [&](std::string_view line) { return each_of(split(line, ','), cells); };
  PatternSet set{goal, each_of(values_of("pattern", text), cells),
                 each_of(values_of("partition", text), partition)};
  for (const std::string_view line : values_of("spare", text)) {
    const std::vector<std::string_view> parts = split(line, ':');
    if (const CellSet blank = cells(parts.front()); blank != 0) {
      set.other_blanks.push_back(first_cell(blank));
      set.tables.push_back(cells_named(parts.back(), goal.slid_from(first_cell(blank))));
    }
  }
  return set;
}

/// Reads a stored description. Returns nothing unless it is exactly the text of a valid one.
inline std::optional<Description> read_description(std::string_view text, const TableName& name) {
  Description description{name};
  if (description.kind() == TableKind::patterns) {
    description.patterns = patterns_named(text, upright(name.goal));
    description.patterns->is_multi_tile = name.metric.is_multi_tile();
  }
  const bool is_valid = !description.patterns || description.patterns->is_valid();
  return is_valid && description.text() == text ? std::optional(description) : std::nullopt;
}

/// Tells whether the text describes a table of a kind that only a later release knows, or of
/// another metric than its name has.
inline bool is_from_later_release(std::string_view text, const Metric& named) {
  const auto is_new_kind = [](std::string_view kind) {
    return kind != name_of(TableKind::complete) && kind != name_of(TableKind::patterns);
  };
  return std::ranges::any_of(values_of("kind", text), is_new_kind) ||
         std::ranges::any_of(values_of("metric", text),
                             [&](std::string_view metric) { return metric != to_string(named); });
}

/// Returns about the most memory that it takes to compute the table.
// The bit planes of a complete table and its BFS take about a byte a board, and in another metric
// the search takes two more.
inline std::size_t memory_to_compute(const Description& description) {
  const std::size_t for_each_board = description.metric.is_single_tile() ? 0 : 2;
  return description.patterns
             ? bytes_to_compute(*description.patterns)
             : description.bytes() + (for_each_board * solvable_count(description.goal.shape()));
}

/// Computes the table's bytes, and gives them to the sink.
inline void compute_stored_bytes(const Description& description, const WorkOptions& options,
                                 const ByteSink& sink) {
  const Board goal = upright(description.goal, description.metric);
  if (!description.patterns && description.metric.is_single_tile()) {
    stream_table(goal, options, sink);
    return;
  }
  // A pattern's table need not end where a chunk does, so its bytes go through a buffer of chunks.
  constexpr std::size_t piece_bytes = 64 * chunk_bytes;
  std::vector<std::uint8_t> piece;
  const auto take = [&](std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
      options.stop.throw_if_due();
      const auto part = bytes.first(std::min(bytes.size(), piece_bytes - piece.size()));
      piece.insert(piece.end(), part.begin(), part.end());
      bytes = bytes.subspan(part.size());
      if (piece.size() == piece_bytes) {
        sink(piece);
        piece.clear();
      }
    }
  };
  description.patterns ? stream_patterns(*description.patterns, options, take)
                       : take(compute_table(goal, options, description.metric).as());
  sink(piece);
}

/// Describes the table that a file of format 1 holds for a goal.
inline Description format_1_table(const Board& goal) {
  return {{goal},
          goal.shape() == fifteen_puzzle ? std::optional(format_1_patterns(goal)) : std::nullopt};
}

/// Returns the text that seeds the checksums of the table's chunks. Where a goal's table may
/// differ between releases that is the whole description, so chunks made for another one fail.
inline std::string seed_text(const Description& description) {
  return has_format_1_table(description.goal.shape()) &&
                 description == format_1_table(description.goal)
             ? to_string(description.goal)
             : description.text();
}

}  // namespace tilebase
