#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <sys/types.h>

#include "tilebase/os/descriptor.hpp"

/// These calls and those of sandbox.hpp are all that differs between systems. A build links either
/// linux*.cpp, which use calls that only Linux has, or posix.cpp, which does without. Every answer
/// is the same in both.
namespace tilebase::os {

/// Returns the number of cores that this process may run on, within any quota of its container.
int usable_cores();

/// From now on this thread, and every thread or process that it starts, runs only on these of its
/// cores, which are counted round from `first`. It does nothing on a system that cannot arrange
/// that.
void keep_to_cores(std::size_t first, std::size_t count);

enum class PageSize : std::uint8_t { small, huge };

/// Asks the system to back mapped memory with pages of this size. The system may ignore that.
void prefer_pages(std::span<std::byte> memory, PageSize size);

/// Moves what the memory already holds to huge pages, if the system can. That takes a moment.
void move_to_huge_pages(std::span<std::byte> memory);

/// Returns the bytes that the system could give this process now, if it says. Any limit that is set
/// on the process itself is not counted.
std::optional<std::uint64_t> available_memory();

struct GroupMemory {
  std::uint64_t limit;
  std::uint64_t spare;  ///< Cached files count as spare, since the system can drop them.
};

/// Returns nothing unless this process is in a container that limits its memory.
std::optional<GroupMemory> memory_of_container();

/// If the address space is limited, this keeps the allocator from reserving 64 MB of it for each
/// thread. That holds for the whole process, so it is for a program to call, and not the library.
void spare_address_space();

/// Starts to write the file to disk, if the system can, without waiting. That shortens an fsync.
void start_writeback(const Descriptor& file);

/// Runs `become_program` in a new process, which exits if that returns. Gives the id, or -1 with
/// errno set. The process may share our memory until it calls exec, so the function must make only
/// system calls: it must not allocate, throw or change a variable of ours.
pid_t start_child(const std::function<void()>& become_program);

/// Returns a descriptor that becomes readable when this child exits. It is not open if the system
/// has no such thing, and the caller must then ask from time to time.
Descriptor watch_for_exit(pid_t child);

/// From now on, a descendant whose parent dies becomes our child, if the system can arrange that.
void adopt_orphans();

/// Lists our children, adopted ones too. The list is empty on a system that cannot adopt.
std::vector<pid_t> children();

/// Returns these processes, followed by all their descendants on a system that can list them.
std::vector<pid_t> with_descendants(std::vector<pid_t> ids);

/// Changes the name by which `ps` and `killall` know this process. It may do nothing.
void rename_process(const char* name);

}  // namespace tilebase::os
