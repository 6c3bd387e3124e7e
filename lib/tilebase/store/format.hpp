#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <xxhash.h>

#include "tilebase/error.hpp"
#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/store/store.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/table_bytes.hpp"

namespace tilebase {

// The facts of the file format, as db/README.md states them.

inline constexpr std::uint32_t application_id = 0x54494C45;  // The bytes of "TILE".
inline constexpr std::uint32_t format_version = 3;  // The latest. Every earlier one is read too.
inline constexpr int page_bytes = 16384;
inline constexpr std::size_t max_tables = 1000;

/// In format 2, the chunk with this number holds a table's description.
inline constexpr std::int64_t description_chunk = -1;

/// Tells whether format 1 can hold a table for this shape: up to 12 cells, and 4x4.
constexpr bool has_format_1_table(Shape shape) {
  return shape.cell_count() <= 12 || shape == fifteen_puzzle;
}

/// A row of `tables` has an id from 1 to `max_tables`.
using TableId = std::int64_t;

constexpr bool is_valid_id(TableId id) { return id >= 1 && id <= TableId{max_tables}; }

extern const std::string_view schema_sql;  ///< The text of db/schema.sql.

struct SchemaObject {
  std::string_view name;
  std::string_view sql;  ///< The statement exactly as SQLite stores it.

  [[nodiscard]] bool is_table() const { return sql.starts_with("CREATE TABLE"); }
};

inline std::vector<SchemaObject> schema_objects() {
  constexpr std::string_view opening = "\nCREATE ";
  std::vector<SchemaObject> objects;
  for (auto start = schema_sql.find(opening); start != std::string_view::npos;
       start = schema_sql.find(opening, start + 1)) {
    const auto sql = trimmed(schema_sql.substr(start, schema_sql.find(';', start) - start));
    const auto words = split(sql, ' ');
    objects.push_back({.name = words[words[1] == "UNIQUE" ? 3 : 2], .sql = sql});
  }
  return objects;
}

/// Throws InputError if a database cannot hold so many tables.
inline void require_room_for(std::size_t tables) {
  if (tables > max_tables) {
    throw InputError(ErrorCode::too_many,
                     fmt::format("a database holds at most {} tables", max_tables),
                     {{"limit", std::to_string(max_tables)}});
  }
}

/// The checksum covers a text that names the table, and the chunk's number, so that a misplaced
/// chunk is noticed.
inline std::int64_t chunk_checksum(std::string_view seed_text, std::int64_t number,
                                   std::span<const std::uint8_t> data) {
  const XXH64_hash_t seed = XXH3_64bits(seed_text.data(), seed_text.size()) + number;
  return std::bit_cast<std::int64_t>(XXH3_64bits_withSeed(data.data(), data.size(), seed));
}

}  // namespace tilebase
