#include <cstdlib>
#include <filesystem>

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "tilebase/os/os.hpp"

namespace tilebase::os {
namespace {

/// Only a process's own children can be waited for.
bool is_our_child(pid_t id) {
  siginfo_t status{};
  return waitid(P_PID, id, &status, WEXITED | WNOHANG | WNOWAIT) == 0;
}

}  // namespace

int available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void prefer_pages(std::span<std::byte> memory, PageSize size) {
  madvise(memory.data(), memory.size(), size == PageSize::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

void start_writeback(const Descriptor& file) {
  sync_file_range(file.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
}

Descriptor watch_for_exit(pid_t child) {
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
}

void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

std::vector<pid_t> children() {
  std::vector<pid_t> ids;
  std::error_code unknown;
  for (std::filesystem::directory_iterator entry("/proc", unknown), end; entry != end;
       entry.increment(unknown)) {
    // A name that is not a number gives 0.
    const auto id = static_cast<pid_t>(std::strtol(entry->path().filename().c_str(), nullptr, 10));
    if (id > 0 && is_our_child(id)) {
      ids.push_back(id);
    }
  }
  return ids;
}

}  // namespace tilebase::os
