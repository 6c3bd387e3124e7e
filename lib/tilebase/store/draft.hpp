#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "tilebase/oracle/table_provider.hpp"
#include "tilebase/os/descriptor.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/sqlite.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// Returns the database's place in the user's data folder, if there is one.
inline std::optional<fs::path> in_data_home() {
  const fs::path data = environment("XDG_DATA_HOME");
  if (data.is_absolute()) {  // The XDG specification says to ignore a relative one.
    return data / "tilebase/tilebase.db";
  }
  const fs::path home = environment("HOME");
  return home.empty() ? std::nullopt : std::optional(home / ".local/share/tilebase/tilebase.db");
}

/// Throws the system's last error as an sqlite::Failure, unless the call succeeded.
inline void require_success(bool succeeded) {
  if (!succeeded) {
    throw sqlite::Failure(sqlite::Cause::system, system_message());
  }
}

inline constexpr std::string_view folder_infix = ".tilebase-tmp-";

/// The names of a draft's files start with this. Cleaning up never removes a file without it.
inline constexpr std::string_view file_prefix = "draft-";

inline constexpr std::string_view lock_name = "draft-lock";

inline fs::path with_suffix(fs::path path, std::string_view suffix) { return path += suffix; }

/// Lists what a shell would for START*.
inline std::vector<fs::path> paths_starting(const fs::path& start) {
  std::vector<fs::path> paths;
  for (const fs::path& entry : entries_of(start.parent_path())) {
    if (entry.filename().string().starts_with(start.filename().string())) {
      paths.push_back(entry);
    }
  }
  return paths;
}

inline void remove_files_of(const fs::path& folder) {
  for (const fs::path& file : paths_starting(folder / file_prefix)) {
    unlink(file.c_str());
  }
}

inline sqlite::Connection lock_folder(const fs::path& folder) {
  // The file is opened here only if it is new, since closing it would drop another thread's lock.
  const fs::path file = folder / lock_name;
  std::ignore =
      Descriptor(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  sqlite::Connection lock(file, sqlite::Locking::by_process);
  lock.execute("PRAGMA journal_mode = OFF");
  lock.execute("BEGIN IMMEDIATE");
  return lock;
}

/// A new name is sure to survive a loss of power only once its folder is synced.
inline void sync_folder_of(const fs::path& file) {
  const Descriptor folder(open(file.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  fsync(folder.number());  // If it fails, there is nothing more to be done.
}

/// Gives the file a second name, or on a file system without hard links moves it there. Returns
/// false if that name is taken.
inline bool link_or_move(const fs::path& file, const fs::path& name) {
  if (link(file.c_str(), name.c_str()) == 0) {
    return true;
  }
  if (file_exists(name) || is_link(name)) {
    return false;
  }
  require_success(std::rename(file.c_str(), name.c_str()) == 0);
  return true;
}

inline void copy_owner_and_mode(const fs::path& from, const fs::path& to) {
  struct stat old{};
  require_success(stat(from.c_str(), &old) == 0);
  // Only root may give a file away, while anyone may give it to a group that they are in.
  std::ignore = chown(to.c_str(), static_cast<uid_t>(-1), old.st_gid);
  std::ignore = chmod(to.c_str(), old.st_mode & ALLPERMS);
  std::ignore = chown(to.c_str(), old.st_uid, static_cast<gid_t>(-1));
}

/// The XDG specification asks for this mode. A folder that exists keeps its own.
inline void make_private_folders(const fs::path& path) {
  fs::path folder;
  for (const fs::path& part : path) {
    mkdir((folder /= part).c_str(), S_IRWXU);
  }
}

/// A Draft is a build's private folder beside the database, for files that nobody else may see yet.
/// It is removed when the build ends. Its calls throw sqlite::Failure if they fail.
///
/// The build holds SQLite's lock on an empty database in the folder. The system drops that lock if
/// the build is killed, which is how the next build tells an abandoned folder from one in use.
class Draft {
 public:
  explicit Draft(const fs::path& database) : target_(behind_links(database)) {
    std::error_code ignored;  // If it matters, making our own folder fails with the same cause.
    if (database == in_data_home()) {
      make_private_folders(target_.parent_path());
    }
    fs::create_directories(target_.parent_path(), ignored);
    while (!try_new_folder()) {
    }
  }

  ~Draft() {
    lock_.reset();
    remove_files_of(folder_);
    rmdir(folder_.c_str());
  }

  /// Removes the folders that killed builds of this database left behind, if permissions allow.
  static void remove_abandoned(const fs::path& database) {
    for (const fs::path& folder : paths_starting(behind_links(database) += folder_infix)) {
      try {
        if (!fs::is_symlink(folder)) {
          const sqlite::Connection lock = lock_folder(folder);
          remove_files_of(folder);
        }
        rmdir(folder.c_str());
      } catch (const std::runtime_error&) {
        continue;  // It is in use, or it is not ours to remove.
      }
    }
  }

  /// Makes an empty file in the folder, or empties the one of this name, and gives its path.
  [[nodiscard]] fs::path new_file(std::string_view name) const {
    constexpr mode_t anyone = 0666;
    fs::path file = with_suffix(folder_ / file_prefix, name);
    require_success(
        Descriptor(open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, anyone)).is_open());
    return file;
  }

  /// Gives a finished file the database's name in one atomic step, unless a file has taken that
  /// name meanwhile. Returns whether it did. Nothing may have the file open.
  [[nodiscard]] bool publish(const fs::path& file) const {
    if (file_exists(target_)) {
      return false;
    }
    // SQLite would apply a journal left by a deleted database to the new one, so we remove any.
    for (const std::string_view suffix : journal_suffixes) {
      unlink(with_suffix(target_, suffix).c_str());
    }
    const bool is_published = link_or_move(file, target_);
    sync_folder_of(target_);
    return is_published;
  }

  /// Gives a file the first free name of NAME.damaged, NAME.damaged-2 and so on, with the owner and
  /// the permissions of the database. Returns that name.
  [[nodiscard]] fs::path keep_as_damaged(const fs::path& file) const {
    copy_owner_and_mode(target_, file);
    fs::path kept = with_suffix(target_, ".damaged");
    for (int number = 2; !link_or_move(file, kept); ++number) {
      kept = with_suffix(target_, fmt::format(".damaged-{}", number));
    }
    sync_folder_of(kept);
    return kept;
  }

  /// Works like `publish`, but replaces a damaged database. Returns that file's new name.
  [[nodiscard]] fs::path publish_over_damaged(const fs::path& file) const {
    copy_owner_and_mode(target_, file);
    const fs::path kept = keep_as_damaged(target_);
    for (const std::string_view suffix : journal_suffixes) {
      const fs::path journal = with_suffix(target_, suffix);
      if (size_or_zero(journal) > 0) {
        require_success(std::rename(journal.c_str(), with_suffix(kept, suffix).c_str()) == 0);
      } else {
        unlink(journal.c_str());
      }
    }
    unlink(with_suffix(target_, "-shm").c_str());  // It only indexes the write-ahead log.
    require_success(std::rename(file.c_str(), target_.c_str()) == 0);
    sync_folder_of(target_);
    return kept;
  }

 private:
  /// Returns false if another build took the folder for an abandoned one before we had locked it.
  bool try_new_folder() {
    std::string name = fmt::format("{}{}XXXXXX", target_.string(), folder_infix);
    require_success(mkdtemp(name.data()) != nullptr);
    folder_ = name;
    try {
      lock_ = lock_folder(folder_);
    } catch (const Locked&) {
      return false;
    } catch (const sqlite::Failure&) {
      // If we cannot lock the folder, no other build can either, and so none will remove it.
      return file_exists(folder_);
    }
    return file_exists(folder_ / lock_name);
  }

  fs::path target_;
  fs::path folder_;
  std::optional<sqlite::Connection> lock_;
};

inline Descriptor open_draft_file(const fs::path& file) {
  Descriptor opened(open(file.c_str(), O_RDWR | O_CLOEXEC));
  require_success(opened.is_open());
  return opened;
}

inline void write_at(const Descriptor& file, off_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = pwrite(file.number(), bytes.data(), bytes.size(), offset);
    require_success(written > 0);
    offset += written;
    bytes.remove_prefix(written);
  }
}

}  // namespace tilebase
