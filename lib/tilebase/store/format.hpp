#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/store/store.hpp"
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

enum class TableId : std::int64_t {};

extern const std::string_view schema_sql;  ///< The text of db/schema.sql.

struct SchemaObject {
  std::string_view name;
  std::string_view sql;  ///< The statement exactly as SQLite stores it.

  [[nodiscard]] bool is_table() const { return sql.starts_with("CREATE TABLE"); }
};

std::vector<SchemaObject> schema_objects();

/// Throws InputError if a database cannot hold so many tables.
void require_room_for(std::size_t tables);

/// The checksum covers a text that names the table, and the chunk's number, so that a misplaced
/// chunk is noticed.
std::int64_t chunk_checksum(std::string_view seed_text, std::int64_t number,
                            std::span<const std::uint8_t> data);

}  // namespace tilebase
