#pragma once

#include <filesystem>
#include <functional>

#include "tilebase/os/descriptor.hpp"

namespace tilebase {

/// The file that will take a database's place in one atomic step, so that a reader, or a crash,
/// meets either the old database or the new one, whole.
///
/// It has a fixed name beside the database and is its own lock: one build at a time holds it, and
/// the next build takes over what a killed one left. Failures are DatabaseErrors.
class Replacement {
 public:
  /// Waits for any other build of this database, calling `on_wait` a few times a second.
  Replacement(const std::filesystem::path& database, const std::function<void()>& on_wait);
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  /// Removes the file unless it was committed.
  ~Replacement();

  /// Whether a build of this database is running, or was killed.
  static bool exists_for(const std::filesystem::path& database);

  /// An empty file, to be filled.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Starts writing to the disk what is there so far, which shortens the wait in `commit`.
  void start_flush() const;

  void commit();

 private:
  bool try_lock();
  void require(bool succeeded) const;

  std::filesystem::path named_;
  std::filesystem::path target_;
  std::filesystem::path path_;
  Descriptor file_;
  bool committed_ = false;
};

}  // namespace tilebase
