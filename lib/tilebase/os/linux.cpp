#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "tilebase/os/control_groups.hpp"
#include "tilebase/os/os.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/os/sandbox.hpp"

namespace tilebase::os {
namespace {

std::vector<pid_t> all_processes() {
  std::vector<pid_t> ids;
  for (const fs::directory_entry& entry : entries_of("/proc")) {
    // A name that is not a number gives 0.
    if (const auto id = std::strtol(entry.path().filename().c_str(), nullptr, 10); id > 0) {
      ids.push_back(static_cast<pid_t>(id));
    }
  }
  return ids;
}

std::string text_about(pid_t id, const char* file) {
  return text_of("/proc/" + std::to_string(id) + '/' + file);
}

std::uint64_t bytes_in(std::string_view text, std::initializer_list<std::string_view> labels) {
  std::uint64_t kibibytes = 0;
  for (const std::string_view label : labels) {
    kibibytes += number_after(label, text).value_or(0);
  }
  return 1024 * kibibytes;
}

std::uint64_t resident_bytes(std::string_view status) {
  return bytes_in(status, {"RssAnon:", "RssShmem:", "VmSwap:"});
}

}  // namespace

int usable_cores() {
  static const std::optional<int> quota = cores_of_group();
  cpu_set_t cores;
  const int allowed = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  return std::min(allowed, quota.value_or(allowed));
}

void keep_to_cores(std::size_t first, std::size_t count) {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  const auto all = static_cast<std::size_t>(CPU_COUNT(&cores));
  for (std::size_t core = 0, place = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &cores) && (place++ + all - (first % all)) % all >= count) {
      CPU_CLR(core, &cores);
    }
  }
  sched_setaffinity(0, sizeof cores, &cores);
}

void prefer_pages(std::span<std::byte> memory, PageSize size) {
  madvise(memory.data(), memory.size(), size == PageSize::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

void move_to_huge_pages(std::span<std::byte> memory) {
  constexpr int collapse = 25;  // MADV_COLLAPSE of Linux 6.1, which older headers lack.
  madvise(memory.data(), memory.size(), collapse);
}

std::optional<GroupMemory> memory_of_container() { return memory_of_group(); }

std::optional<std::uint64_t> available_memory() {
  const auto kibibytes = number_after("MemAvailable:", text_of("/proc/meminfo"));
  const auto group = memory_of_group();
  if (!kibibytes) {
    return group ? std::optional(group->spare) : std::nullopt;
  }
  return group ? std::min(1024 * *kibibytes, group->spare) : 1024 * *kibibytes;
}

void spare_address_space() {
#ifdef M_ARENA_MAX
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    mallopt(M_ARENA_MAX, 1);
  }
#endif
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

// Only a process's own children can be waited for, so a trial wait tells which they are.
std::vector<pid_t> children() {
  std::vector<pid_t> ids = all_processes();
  std::erase_if(ids, [](pid_t id) {
    siginfo_t status{};
    return waitid(P_PID, id, &status, WEXITED | WNOHANG | WNOWAIT) != 0;
  });
  return ids;
}

std::vector<pid_t> with_descendants(std::vector<pid_t> ids) {
  std::multimap<pid_t, pid_t> children_of;
  for (const pid_t id : ids.empty() ? ids : all_processes()) {
    children_of.emplace(number_after("PPid:", text_about(id, "status")).value_or(0), id);
  }
  for (std::size_t next = 0; next < ids.size(); ++next) {
    while (const auto child = children_of.extract(ids[next])) {
      ids.push_back(child.mapped());
    }
  }
  return ids;
}

GroupUsage usage_of_group(pid_t leader, GroupUsage enough) {
  std::vector<pid_t> members = all_processes();
  std::erase_if(members, [&](pid_t id) { return getpgid(id) != leader; });
  GroupUsage usage{.threads = members.size()};
  for (auto id = members.begin(); id != members.end() && usage.threads <= enough.threads; ++id) {
    const std::string status = text_about(*id, "status");
    usage.threads += number_after("Threads:", status).value_or(1) - 1;
    usage.memory_bytes += resident_bytes(status);
  }
  if (members.size() > 1 && usage.memory_bytes > enough.memory_bytes) {
    usage.memory_bytes = 0;
    for (const pid_t id : members) {
      const auto share =
          bytes_in(text_about(id, "smaps_rollup"), {"Pss_Anon:", "Pss_Shmem:", "SwapPss:"});
      // A process can hide that file.
      usage.memory_bytes += share > 0 ? share : resident_bytes(text_about(id, "status"));
    }
  }
  return usage;
}

std::uint64_t threads_of_system() {
  const std::string load = text_of("/proc/loadavg");  // Its fourth word is RUNNING/ALL.
  return number_after("", load.substr(load.find('/') + 1)).value_or(0);
}

void rename_process(const char* name) { prctl(PR_SET_NAME, name); }

}  // namespace tilebase::os
