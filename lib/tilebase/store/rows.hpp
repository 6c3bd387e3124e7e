#pragma once
// Keeps the rows behind the `states` view, which shows a 3x3 table to SQL clients.

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/store/format.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

inline constexpr std::size_t board_count = factorial[eight_puzzle.cell_count()];

inline bool has_rows(const TableName& name) {
  return name.goal.shape() == eight_puzzle && name.metric.is_single_tile();
}

/// Returns all the boards, by rank. Only their words are kept, which halves the memory.
inline auto all_boards() {
  static const std::vector<std::uint64_t> words = [] {
    std::vector<std::uint64_t> list(board_count);
    for (std::uint64_t n = 0; n < board_count; ++n) {
      list[n] = unrank(eight_puzzle, Rank{n}).word();
    }
    return list;
  }();
  return words | std::views::transform([](auto word) { return PackedBoard(eight_puzzle, word); });
}

/// The `find_wrong_` calls describe the first row that differs from what would be written, if there
/// is one.
inline std::optional<std::string> find_wrong_board(const sqlite::Connection& connection) {
  auto select = connection.prepare("SELECT rank, board FROM boards ORDER BY rank");
  std::int64_t rank = 0;
  for (const PackedBoard board : all_boards()) {
    if (!select.step() || select.integer(0) != rank++ || select.text(1) != to_string(board)) {
      return fmt::format("the row of `boards` for {} is wrong", to_string(board));
    }
  }
  return select.step() ? std::optional<std::string>("`boards` has a row too many") : std::nullopt;
}

/// One statement inserts this many rows, which divides the number of boards and of answers.
inline constexpr int rows_per_insert = 120;

inline sqlite::Statement batch_insert(const sqlite::Connection& connection, std::string_view table,
                                      std::string_view row) {
  return connection.prepare(fmt::format("INSERT OR FAIL INTO {} VALUES {}", table,
                                        fmt::join(std::vector(rows_per_insert, row), ",")));
}

/// The `write_` calls leave their rows alone if all are right, and otherwise write them all anew.
inline void write_boards(const sqlite::Connection& connection) {
  if (!find_wrong_board(connection)) {
    return;
  }
  connection.execute("DELETE FROM boards");
  auto insert = batch_insert(connection, "boards", "(?,?)");
  std::array<std::string, rows_per_insert> texts;
  for (std::size_t first = 0; first < board_count; first += rows_per_insert) {
    for (int row = 0; row < rows_per_insert; ++row) {
      texts[row] = to_string(all_boards()[first + row]);
      insert.bind(2 * row, static_cast<std::int64_t>(first + row), texts[row]);
    }
    insert.run();
  }
}

inline constexpr std::int64_t keys_per_table = 1'000'000;

/// Gives `visit` the key, the distance and the parent move of each of a table's rows, in the order
/// of their keys. Returns the board at which `visit` returned false, if it did.
std::optional<PackedBoard> for_each_answer(TableId id, const Table& table, const auto& visit) {
  static constexpr std::array<std::string_view, all_moves.size()> letters{"D", "L", "R", "U"};
  std::int64_t key = id * keys_per_table;
  for (const PackedBoard board : all_boards()) {
    if (const auto entry = table.find(board)) {
      const auto move =
          entry->distance > 0 ? std::optional(letters[number(entry->parent_move)]) : std::nullopt;
      if (!visit(key, entry->distance, move)) {
        return board;
      }
    }
    ++key;
  }
  return std::nullopt;
}

inline std::optional<std::string> find_wrong_answer(const sqlite::Connection& connection,
                                                    TableId id, const Table& table) {
  auto row = connection.prepare(
      "SELECT key, distance, parent_move FROM answers WHERE key >= ? AND key < ? ORDER BY key",
      id * keys_per_table, (id + 1) * keys_per_table);
  const auto is_stored = [&](std::int64_t key, int distance, std::optional<std::string_view> move) {
    return row.step() && row.integer(0) == key && row.integer(1) == distance &&
           (move ? row.text(2) == move : row.holds(2, SQLITE_NULL));
  };
  const std::string goal = to_string(table.goal());
  if (const auto board = for_each_answer(id, table, is_stored)) {
    return fmt::format("`states` is wrong at board {} for goal {}", to_string(*board), goal);
  }
  return row.step() ? std::optional("`states` has a row too many for goal " + goal) : std::nullopt;
}

inline void write_answers(const sqlite::Connection& connection, TableId id, const Table& table) {
  static_assert(solvable_count(eight_puzzle) % rows_per_insert == 0);
  if (!find_wrong_answer(connection, id, table)) {
    return;
  }
  connection.execute("DELETE FROM answers WHERE key >= ? AND key < ?", id * keys_per_table,
                     (id + 1) * keys_per_table);
  auto insert = batch_insert(connection, "answers", "(?,?,?)");
  int row = 0;
  for_each_answer(id, table, [&](const auto&... values) {
    insert.bind(3 * row, values...);
    if (++row == rows_per_insert) {
      insert.run();
      row = 0;
    }
    return true;
  });
}

/// Deletes the answers that belong to no single-tile 3x3 table.
inline void delete_stray_answers(const sqlite::Connection& connection) {
  connection.execute(
      "DELETE FROM answers WHERE key / ? NOT IN "
      "(SELECT id FROM tables WHERE length(goal) = 9 AND size = '3x3')",
      keys_per_table);
}

}  // namespace tilebase
