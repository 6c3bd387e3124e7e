#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tilebase/store/catalog.hpp"
#include "tilebase/store/draft.hpp"

namespace tilebase {

// What a repair can still get out of a damaged database. Each of these takes a connection that
// tolerates damage.

/// Every goal that the file still names. Its table can be computed again.
std::vector<Board> salvage_goals(const sqlite::Connection& damaged, const Stop& stop);

/// Carries what users added over to a new file, as far as SQLite can still read it.
class UsersObjects {
 public:
  /// Makes a file in the draft that holds their tables and views, with the same rowids.
  UsersObjects(const sqlite::Connection& damaged, const Draft& draft, const Stop& stop);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  /// Once the file has our tables, adds their indexes and triggers on those, and their journal
  /// mode.
  void finish(const Stop& stop);

  /// The names of those that could not be carried over.
  [[nodiscard]] const std::vector<std::string>& left_behind() const { return left_behind_; }

 private:
  void copy_readable(const sqlite::Connection& damaged, const Draft& draft, const Stop& stop);

  std::filesystem::path file_;
  bool in_wal_mode_;
  std::vector<Definition> on_our_tables_;
  std::vector<std::string> left_behind_;
};

}  // namespace tilebase
