#include <algorithm>
#include <cstdlib>

#include <unistd.h>

#include "tilebase/os/os.hpp"
#include "tilebase/os/sandbox.hpp"

// POSIX has no call for most of these. Doing nothing costs only speed, with two exceptions: nothing
// can be confined, and a solver's child that leaves its process group cannot be found.
namespace tilebase::os {

int usable_cores() { return std::max(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)), 1); }

void keep_to_cores(std::size_t /*first*/, std::size_t /*count*/) {}

void prefer_pages(std::span<std::byte> /*memory*/, PageSize /*size*/) {}

void move_to_huge_pages(std::span<std::byte> /*memory*/) {}

std::optional<std::uint64_t> available_memory() {
  const auto pages = sysconf(_SC_PHYS_PAGES);
  return pages > 0 ? std::optional<std::uint64_t>(pages * sysconf(_SC_PAGESIZE)) : std::nullopt;
}

std::optional<GroupMemory> memory_of_container() { return std::nullopt; }

void spare_address_space() {}

void start_writeback(const Descriptor& /*file*/) {}

pid_t start_child(const std::function<void()>& become_program) {
  const pid_t id = fork();
  if (id == 0) {
    become_program();
    _exit(EXIT_FAILURE);
  }
  return id;
}

Descriptor watch_for_exit(pid_t /*child*/) { return {}; }

void adopt_orphans() {}

std::vector<pid_t> children() { return {}; }

std::vector<pid_t> with_descendants(std::vector<pid_t> ids) { return ids; }

void rename_process(const char* /*name*/) {}

bool can_confine() { return false; }

Descriptor make_ruleset(Paths /*readable*/, Paths /*writable*/) { return {}; }

bool confine(const Descriptor& /*ruleset*/, const Descriptor& /*channel*/) { return false; }

Descriptor receive_listener(const Descriptor& /*channel*/) { return {}; }

void serve_request(const Descriptor& /*listener*/, Paths /*writable*/) {}

GroupUsage usage_of_group(pid_t /*leader*/, GroupUsage /*enough*/) { return {}; }

std::uint64_t threads_of_system() { return 0; }

}  // namespace tilebase::os
