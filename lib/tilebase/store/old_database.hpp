#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "tilebase/store/database.hpp"

namespace tilebase {

/// What a build finds where it is about to write: nothing, a database, or a damaged one.
class OldDatabase {
 public:
  /// Throws DatabaseError for a file that is not ours or is too new, and for a damaged one unless
  /// `salvage` is set.
  OldDatabase(const std::filesystem::path& path, bool salvage);

  [[nodiscard]] const std::vector<Board>& goals() const { return goals_; }

  /// A table's bytes, unless they are damaged.
  [[nodiscard]] std::optional<Buffer> intact_bytes(const Board& goal) const;

  /// For copying what users have added. Null if there is no schema to read.
  [[nodiscard]] const sqlite::Connection* connection() const {
    return connection_ ? &*connection_ : nullptr;
  }

 private:
  void connect(const std::filesystem::path& path);
  void salvage_goals(const sqlite::Connection& connection, std::string_view query);
  void scan_for_goals(const std::filesystem::path& path);
  void keep_goal(std::optional<std::string_view> text);

  std::shared_ptr<const Database> database_;
  std::optional<sqlite::Connection> connection_;
  std::vector<Board> goals_;
};

}  // namespace tilebase
