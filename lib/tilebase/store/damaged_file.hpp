#pragma once

#include <algorithm>
#include <cstdint>

#include "tilebase/os/paths.hpp"
#include "tilebase/store/connect.hpp"
#include "tilebase/store/draft.hpp"

namespace tilebase {

/// A DamagedFile holds a database with damaged pages or definitions while a repair makes a sound
/// one to replace it. It locks other clients out meanwhile, or their commits would be lost.
class DamagedFile {
 public:
  /// Throws Locked while another client is using the file, or in WAL mode merely has it open.
  DamagedFile(const fs::path& path, const Stop& stop)
      : connection(connect(path, Purpose::writing, stop)) {
    require_success(access(path.c_str(), W_OK) == 0);
    // The damage may keep SQLite from giving us the lock. That is safe, because SQLite then lets no
    // other client write either.
    is_locked_ = !Header(connection).forbids_writing() && sqlite::survives_damage([&] {
      connection.execute("PRAGMA locking_mode = EXCLUSIVE");
      connection.execute("BEGIN EXCLUSIVE");
      connection.execute("ROLLBACK");
    });
  }

  /// Puts a finished file of the draft in the damaged file's place, in one atomic step. Returns the
  /// name under which the damaged file is kept.
  [[nodiscard]] fs::path replace_with(const fs::path& file, const Draft& draft) const {
    if (!is_locked_) {
      return draft.publish_over_damaged(file);
    }
    try {
      return overwrite_with(file, draft);
    } catch (const sqlite::Failure&) {
      return draft.publish_over_damaged(file);  // A rename needs no space and no readable old file.
    }
  }

  sqlite::Connection connection;

 private:
  /// Writing through SQLite is better than renaming, where it works: the file keeps its owner, its
  /// links and its journal mode, and a client that has it open goes on with the repaired content.
  [[nodiscard]] fs::path overwrite_with(const fs::path& file, const Draft& draft) const {
    connection.execute("PRAGMA wal_checkpoint");  // The file alone then holds everything.
    const fs::path copy = draft.new_file("old.db");
    copy_bytes_to(open_draft_file(copy));
    const fs::path kept = draft.keep_as_damaged(copy);
    try {
      sqlite::Connection(file, sqlite::Locking::own_file, connection.stop())
          .copy_pages_to(connection);
    } catch (...) {
      unlink(kept.c_str());  // The damaged file is still in its place.
      throw;
    }
    return kept;
  }

  void copy_bytes_to(const Descriptor& copy) const {
    constexpr std::int64_t piece = 65'536;  // SQLite reads at most a page at a time.
    constexpr std::int64_t bytes_between_syncs = 256 * piece;
    for (std::int64_t done = 0, size = connection.file_size(); done < size; done += piece) {
      connection.stop().throw_if_due();
      write_at(copy, done, connection.read_file(done, std::min(piece, size - done)));
      // A sync cannot be interrupted, so we sync often to keep each one short.
      if (done % bytes_between_syncs == 0) {
        require_success(fsync(copy.number()) == 0);
      }
    }
    require_success(fsync(copy.number()) == 0);
  }

  bool is_locked_ = false;
};

}  // namespace tilebase
