#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <map>
#include <sstream>
#include <string>

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "tilebase/os/os.hpp"

namespace tilebase::os {
namespace {

/// Only a process's own children can be waited for, so a trial wait tells whether this is one.
bool is_our_child(pid_t id) {
  siginfo_t status{};
  return waitid(P_PID, id, &status, WEXITED | WNOHANG | WNOWAIT) == 0;
}

std::vector<pid_t> all_processes() {
  std::vector<pid_t> ids;
  std::error_code unknown;
  for (std::filesystem::directory_iterator entry("/proc", unknown), end; entry != end;
       entry.increment(unknown)) {
    // A name that is not a number gives 0.
    if (const auto id = std::strtol(entry->path().filename().c_str(), nullptr, 10); id > 0) {
      ids.push_back(static_cast<pid_t>(id));
    }
  }
  return ids;
}

/// Returns the rest of the file's first line that starts with the label.
std::optional<std::string> line_after(std::string_view label, const std::filesystem::path& file) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(label)) {
      return line.substr(label.size());
    }
  }
  return std::nullopt;
}

std::optional<std::uint64_t> number_after(std::string_view label,
                                          const std::filesystem::path& file) {
  std::istringstream text(line_after(label, file).value_or(""));
  std::uint64_t number = 0;
  return text >> number ? std::optional(number) : std::nullopt;
}

/// Returns 0 for a process that has gone.
pid_t parent_of(pid_t id) {
  return static_cast<pid_t>(
      number_after("PPid:", "/proc/" + std::to_string(id) + "/status").value_or(0));
}

/// A container's limit is that of its control group, or of one above it. No limit is written "max".
std::uint64_t limit_of_control_groups() {
  constexpr auto none = std::numeric_limits<std::uint64_t>::max();
  const std::filesystem::path own = line_after("0::", "/proc/self/cgroup").value_or("/");
  std::filesystem::path group = "/sys/fs/cgroup";
  std::uint64_t limit =
      std::min(number_after("", group / "memory.max").value_or(none),
               number_after("", group / "memory/memory.limit_in_bytes").value_or(none));
  for (const auto& part : own.relative_path()) {
    group /= part;
    limit = std::min(limit, number_after("", group / "memory.max").value_or(none));
  }
  return limit;
}

}  // namespace

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void prefer_pages(std::span<std::byte> memory, PageSize size) {
  madvise(memory.data(), memory.size(), size == PageSize::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

void move_to_huge_pages(std::span<std::byte> memory) {
  constexpr int collapse = 25;  // This is MADV_COLLAPSE of Linux 6.1, which older headers lack.
  madvise(memory.data(), memory.size(), collapse);
}

std::optional<std::uint64_t> available_memory() {
  const auto kibibytes = number_after("MemAvailable:", "/proc/meminfo");
  return kibibytes ? std::optional(std::min(1024 * *kibibytes, limit_of_control_groups()))
                   : std::nullopt;
}

void start_writeback(const Descriptor& file) {
  sync_file_range(file.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
}

// Unlike fork, vfork copies no page tables, so its cost does not grow with the tables in memory.
pid_t start_child(const std::function<void()>& become_program) {
  const pid_t id = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (id == 0) {
    become_program();
    _exit(EXIT_FAILURE);
  }
  return id;
}

Descriptor watch_for_exit(pid_t child) {
  return Descriptor(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
}

void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

std::vector<pid_t> children() {
  std::vector<pid_t> ids = all_processes();
  std::erase_if(ids, [](pid_t id) { return !is_our_child(id); });
  return ids;
}

std::vector<pid_t> with_descendants(std::vector<pid_t> ids) {
  std::multimap<pid_t, pid_t> children_of;
  for (const pid_t id : ids.empty() ? ids : all_processes()) {
    children_of.emplace(parent_of(id), id);
  }
  for (std::size_t next = 0; next < ids.size(); ++next) {
    while (const auto child = children_of.extract(ids[next])) {
      ids.push_back(child.mapped());
    }
  }
  return ids;
}

void rename_process(const char* name) { prctl(PR_SET_NAME, name); }

}  // namespace tilebase::os
