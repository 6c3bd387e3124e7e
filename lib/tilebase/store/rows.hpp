#pragma once

#include <optional>
#include <string>

#include "tilebase/store/format.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/table/table.hpp"

namespace tilebase {

// The rows behind the `states` view: a 3x3 table in the form that SQL clients read.

/// Each leaves its rows alone if they are right, and otherwise writes them all anew.
void write_boards(const sqlite::Connection& connection);
void write_answers(const sqlite::Connection& connection, TableId id, const Table& table);

/// Deletes the answers that belong to no 3x3 table.
void delete_stray_answers(const sqlite::Connection& connection);

/// Each describes the first row that is not as it would be written, if there is one.
std::optional<std::string> find_wrong_board(const sqlite::Connection& connection);
std::optional<std::string> find_wrong_answer(const sqlite::Connection& connection, TableId id,
                                             const Table& table);

}  // namespace tilebase
