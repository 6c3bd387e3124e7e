#include "tilebase/store/replacement.hpp"

#include <chrono>
#include <cstdio>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "tilebase/os/os.hpp"
#include "tilebase/store/faults.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

/// The file behind any symbolic links, whether or not it exists yet. Renaming onto a link would
/// replace the link.
fs::path behind_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code failed;
  for (int links = 0; links < most_links && fs::is_symlink(path, failed); ++links) {
    path = path.parent_path() / fs::read_symlink(path, failed);
  }
  return fs::absolute(path, failed);
}

fs::path with_suffix(fs::path path, std::string_view suffix) { return path += suffix; }

fs::path replacement_of(const fs::path& target) { return with_suffix(target, ".tilebase-new"); }

}  // namespace

Replacement::Replacement(const fs::path& database, const std::function<void()>& on_wait)
    : named_(database), target_(behind_links(database)), path_(replacement_of(target_)) {
  std::error_code ignored;  // If it matters, opening the file fails with the same cause.
  fs::create_directories(target_.parent_path(), ignored);
  while (!try_lock()) {
    on_wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  require(ftruncate(file_.number(), 0) == 0);
}

Replacement::~Replacement() {
  if (!committed_) {
    unlink(path_.c_str());
  }
}

bool Replacement::exists_for(const fs::path& database) {
  std::error_code unknown;
  return fs::exists(replacement_of(behind_links(database)), unknown);
}

bool Replacement::try_lock() {
  constexpr mode_t anyone = 0666;
  file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, anyone));
  require(file_.is_open());
  if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0) {
    require(errno == EWOULDBLOCK);
    return false;
  }
  // The last holder may have renamed or removed the file since it was opened.
  struct stat held{};
  struct stat named{};
  require(fstat(file_.number(), &held) == 0);
  return stat(path_.c_str(), &named) == 0 && held.st_ino == named.st_ino;
}

void Replacement::start_flush() const { os::start_writeback(file_); }

void Replacement::commit() {
  require(fsync(file_.number()) == 0);
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) {
    require(fchmod(file_.number(), old.st_mode & ALLPERMS) == 0);
  }
  require(std::rename(path_.c_str(), target_.c_str()) == 0);
  committed_ = true;
  // What another SQLite client left for the old file would be played into the new one.
  for (const std::string_view suffix : {"-journal", "-wal", "-shm"}) {
    unlink(with_suffix(target_, suffix).c_str());
  }
  const Descriptor folder(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.number() >= 0) {
    fsync(folder.number());
  }
}

void Replacement::require(bool succeeded) const {
  if (!succeeded) {
    throw database_error(DatabaseError::Fault::unwritable, named_, system_message());
  }
}

}  // namespace tilebase
