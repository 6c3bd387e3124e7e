#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "tilebase/os/descriptor.hpp"
#include "tilebase/store/sqlite.hpp"

namespace tilebase {

/// A Draft is a build's private folder beside the database, for files that nobody else may see yet.
/// It is removed when the build ends. Its calls throw sqlite::Failure if they fail.
///
/// The build holds SQLite's lock on an empty database in the folder. The system drops that lock if
/// the build is killed, which is how the next build tells an abandoned folder from one in use.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& database);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Removes the folders that killed builds of this database left behind, if permissions allow.
  static void remove_abandoned(const std::filesystem::path& database);

  /// Makes an empty file in the folder, or empties the one of this name, and gives its path.
  [[nodiscard]] std::filesystem::path new_file(std::string_view name) const;

  /// Gives a finished file the database's name in one atomic step, unless a file has taken that
  /// name meanwhile. Returns whether it did. Nothing may have the file open.
  [[nodiscard]] bool publish(const std::filesystem::path& file) const;

  /// Gives a file the first free name of NAME.damaged, NAME.damaged-2 and so on, with the owner and
  /// the permissions of the database. Returns that name.
  [[nodiscard]] std::filesystem::path keep_as_damaged(const std::filesystem::path& file) const;

  /// Works like `publish`, but replaces a damaged database. Returns that file's new name.
  [[nodiscard]] std::filesystem::path publish_over_damaged(const std::filesystem::path& file) const;

 private:
  bool try_new_folder();

  std::filesystem::path target_;
  std::filesystem::path folder_;
  std::optional<sqlite::Connection> lock_;
};

/// Returns the database's place in the user's data folder, if there is one.
std::optional<std::filesystem::path> in_data_home();

/// Throws the system's last error as an sqlite::Failure, unless the call succeeded.
void require_success(bool succeeded);

Descriptor open_draft_file(const std::filesystem::path& file);

void write_at(const Descriptor& file, std::uintmax_t offset, std::span<const std::byte> bytes);

}  // namespace tilebase
