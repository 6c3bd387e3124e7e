#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "tilebase/os/os.hpp"
#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// What a build with no options stores: the named goals, and one with its blank on an edge.
std::vector<Board> default_goals();

struct Update {
  enum class Stage : std::uint8_t { waiting, computing, storing };

  std::vector<Board> goals = {};
  /// Computes the goals' tables even if they are stored, and goes on if the file is damaged.
  bool force = false;
  /// Computes every table that the file still names, and the default ones if it names none.
  bool repair = false;
  int threads = os::available_cores();
  /// Told of the table in hand (none while waiting for another build). May throw to stop.
  std::function<void(Stage, const Board*, double fraction)> progress = [](auto...) {};
};

struct TableChange {
  enum class Kind : std::uint8_t { kept, added, rebuilt };

  Board goal;
  Kind kind;
};

/// Adds tables to a database, or makes one. Whatever happens, the file is the old database or the
/// new one, whole. Returns every table that it then holds. Throws InputError or DatabaseError.
std::vector<TableChange> update_database(const std::filesystem::path& path, const Update& update);

}  // namespace tilebase
