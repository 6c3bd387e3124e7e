#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tilebase/store/catalog.hpp"

namespace tilebase {

/// Salvaged holds what a damaged database still says of its tables, enough to compute them again.
struct Salvaged {
  std::vector<TableName> names;
  /// The tables whose id could be read too. Ids are kept since users' rows may use them.
  std::vector<StoredTable> ids;
};

inline void keep_name(const std::optional<TableName>& name, std::vector<TableName>& names) {
  if (name && names.size() < max_tables && std::ranges::count(names, *name) == 0) {
    names.push_back(*name);
  }
}

/// Adds the names that the raw bytes hold for this size. A row of `tables` is stored as its size
/// followed by its goal, and never spans two pages.
inline void scan_for_names(std::string_view pages, Shape shape, std::vector<TableName>& names) {
  constexpr std::size_t longest_name = 200;
  const std::string size = to_string(shape);
  const std::size_t length = to_string(blank_last(shape)).size();
  for (auto at = pages.find(size); at != std::string::npos; at = pages.find(size, at + 1)) {
    const auto rest = pages.substr(at + size.size(), longest_name);
    const std::size_t metric = !rest.empty() && is_letter(rest.front()) ? rest.find(' ') + 1 : 0;
    keep_name(stored_name(rest.substr(0, metric + length)), names);
  }
}

/// Searches the whole file for names, since damage to the first page hides every row from SQLite.
inline void scan_for_names(const sqlite::Connection& damaged, std::vector<TableName>& names) {
  constexpr int largest_page = 65'536;
  for (std::int64_t offset = 0; offset < damaged.file_size(); offset += largest_page) {
    damaged.stop().throw_if_due();
    const std::string pages = damaged.read_file(offset, largest_page);
    for (int rows = 2; rows <= max_pattern_cells; ++rows) {
      for (int columns = 2; rows * columns <= max_pattern_cells; ++columns) {
        scan_for_names(pages, {rows, columns}, names);
      }
    }
  }
}

/// The connection tolerates damage from now on.
inline Salvaged salvage_tables(const sqlite::Connection& damaged) {
  damaged.tolerate_damage();
  Salvaged found;
  // Each goal is stored in two tables and in an index on each, and any one of the four is enough.
  for (const char* query : {"SELECT goal, rowid FROM tables NOT INDEXED",
                            "SELECT goal, rowid FROM tables ORDER BY goal",
                            "SELECT DISTINCT goal, NULL FROM chunks ORDER BY goal",
                            "SELECT goal, NULL FROM chunks NOT INDEXED WHERE number = 0"}) {
    sqlite::survives_damage([&] {
      for (auto row = damaged.prepare(query); found.names.size() < max_tables && row.step();) {
        const auto name = stored_name(row.text(0));
        keep_name(name, found.names);
        if (const TableId id = row.integer(1).value_or(0); name && is_valid_id(id)) {
          found.ids.push_back({*name, id});
        }
      }
    });
  }
  if (found.names.empty()) {
    scan_for_names(damaged, found.names);
  }
  return found;
}

}  // namespace tilebase
