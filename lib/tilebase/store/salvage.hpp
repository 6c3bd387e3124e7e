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

inline std::vector<Board> one_goal_of_each_size() {
  std::vector<Board> goals;
  for (int rows = 2; rows <= max_pattern_cells; ++rows) {
    for (int columns = 2; rows * columns <= max_pattern_cells; ++columns) {
      goals.push_back(blank_last({rows, columns}));
    }
  }
  return goals;
}

/// Searches the raw bytes for the names of tables, since damage to the first page hides
/// every row from SQLite. A row of `tables` is stored as its size followed by its goal, and never
/// spans two pages.
inline std::vector<TableName> scan_for_goals(const sqlite::Connection& damaged, const Stop& stop) {
  constexpr std::size_t largest_page = 65'536;
  constexpr std::size_t longest_name = 200;
  const std::vector<Board> samples = one_goal_of_each_size();
  std::vector<TableName> goals;
  std::string pages(largest_page, '\0');
  for (std::uint64_t offset = 0; offset < damaged.file_size(); offset += pages.size()) {
    stop.throw_if_due();
    damaged.read_file(offset, pages);
    for (const Board& sample : samples) {
      const std::string size = to_string(sample.shape());
      const std::size_t length = to_string(sample).size();
      for (auto at = pages.find(size); at != std::string::npos; at = pages.find(size, at + 1)) {
        const auto rest = std::string_view(pages).substr(at + size.size(), longest_name);
        const std::size_t metric =
            !rest.empty() && is_letter(rest.front()) ? rest.find(' ') + 1 : 0;
        keep_name(stored_name(rest.substr(0, metric + length)), goals);
      }
    }
  }
  return goals;
}

inline void keep_row(const sqlite::Statement& row, Salvaged& found) {
  const auto name = stored_name(row.text(0));
  keep_name(name, found.names);
  const std::int64_t id = row.integer(1).value_or(0);
  const bool is_valid_id = id >= 1 && std::cmp_less_equal(id, max_tables);
  if (is_valid_id && name && std::ranges::count(found.names, *name) > 0) {
    found.ids.push_back({*name, TableId{id}});
  }
}

/// The connection must tolerate damage.
inline Salvaged salvage_tables(const sqlite::Connection& damaged, const Stop& stop) {
  Salvaged found;
  // Each goal is stored in two tables and in an index on each, and any one of the four is enough.
  for (const char* query : {"SELECT goal, rowid FROM tables NOT INDEXED",
                            "SELECT goal, rowid FROM tables ORDER BY goal",
                            "SELECT DISTINCT goal, NULL FROM chunks ORDER BY goal",
                            "SELECT goal, NULL FROM chunks NOT INDEXED WHERE number = 0"}) {
    sqlite::survives_damage([&] {
      for (auto select = damaged.prepare(query);
           found.names.size() < max_tables && select.step();) {
        keep_row(select, found);
      }
    });
  }
  if (found.names.empty()) {
    found.names = scan_for_goals(damaged, stop);
  }
  return found;
}

}  // namespace tilebase
