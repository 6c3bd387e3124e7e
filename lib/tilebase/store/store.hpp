#pragma once

#include <filesystem>

#include "tilebase/puzzle/board.hpp"
#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/stop.hpp"

namespace tilebase {

/// Returns where the default database is or would be: $TILEBASE_DB, or else tilebase/tilebase.db
/// under $XDG_DATA_HOME or ~/.local/share. Returns nothing if there is no home folder either.
std::optional<std::filesystem::path> default_database();

/// Returns the default database if there is one to open. One that $TILEBASE_DB names is returned
/// even if it is missing, so that a mistyped name gives an error and is not passed over.
std::optional<std::filesystem::path> find_database();

/// Tells whether the file is an SQLite database, ours or anyone's, without disturbing its locks.
bool is_sqlite_file(const std::filesystem::path& path);

/// Returns what a build stores by default: the named goals, and one with its blank on an edge.
std::vector<Board> default_goals();

/// About the most memory and the most room on the disk that a build takes at any moment.
struct BuildNeeds {
  std::uint64_t memory_bytes = 0;
  std::uint64_t disk_bytes = 0;
};

struct BuildOptions {
  enum class Stage : std::uint8_t { computing, storing };

  std::vector<Board> goals = {};
  /// Computes the goals' tables even if they are stored, and repairs a damaged file.
  bool force = false;
  /// Computes every table that the file still names, and the default ones if it names none.
  bool repair = false;
  int threads = available_cores();
  std::function<void(Stage, const Board& goal, double fraction)> progress = {};
  OnWait on_wait = {};
  Stop stop = {};
  /// Called before any table is computed. A build that lacks what it needs is refused.
  std::function<void(const BuildNeeds&)> on_start = {};
  Metric metric = {};  ///< That of the tables for `goals`.
};

struct TableChange : TableName {
  enum class Kind : std::uint8_t { kept, added, rebuilt };

  Kind kind;
};

struct BuildResult {
  /// Lists every table that the database now holds.
  std::vector<TableChange> tables;
  /// If a repair had to make a new file, the damaged one is kept under this name.
  std::optional<std::filesystem::path> old_file = {};
  /// Users' objects that could not be copied from the damaged file, which the new one lacks.
  std::vector<std::string> left_behind = {};
};

/// Adds tables to a database, or makes one. Whatever happens, the database has its old tables or
/// its new ones, and all that users added. Throws InputError, DatabaseError or Stopped.
BuildResult build_database(const std::filesystem::path& path, const BuildOptions& options = {});

}  // namespace tilebase
