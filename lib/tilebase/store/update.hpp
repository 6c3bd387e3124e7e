#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tilebase/os/os.hpp"
#include "tilebase/puzzle/board.hpp"
#include "tilebase/store/locks.hpp"

namespace tilebase {

/// What a build with no options stores: the named goals, and one with its blank on an edge.
std::vector<Board> default_goals();

struct Update {
  enum class Stage : std::uint8_t { computing, storing };

  std::vector<Board> goals = {};
  /// Computes the goals' tables even if they are stored, and repairs the file if it is damaged.
  bool force = false;
  /// Computes every table that the file still names, and the default ones if it names none.
  bool repair = false;
  int threads = os::available_cores();
  /// Told of the table in hand.
  std::function<void(Stage, const Board&, double fraction)> progress = [](auto...) {};
  OnWait on_wait = {};
  Stop stop = {};
};

struct TableChange {
  enum class Kind : std::uint8_t { kept, added, rebuilt };

  Board goal;
  Kind kind;
};

struct UpdateResult {
  /// Every table that the database now holds.
  std::vector<TableChange> tables;
  /// Where the damaged file is kept, if a repair had to make a new one.
  std::optional<std::filesystem::path> old_file = {};
  /// The users' own objects that SQLite could not read there, which the new file lacks.
  std::vector<std::string> left_behind = {};
};

/// Adds tables to a database, or makes one. Whatever happens, the database has its old tables or
/// its new ones, and all that users added. Throws InputError, DatabaseError or Stopped.
UpdateResult update_database(const std::filesystem::path& path, const Update& update);

}  // namespace tilebase
