#include "tilebase/support/buffer.hpp"

#include <algorithm>
#include <atomic>
#include <new>

#include <sys/mman.h>
#include <unistd.h>

#include "tilebase/os/os.hpp"

namespace tilebase {
namespace {

/// The bytes of all buffers, of which the system knows only those that have been touched.
std::atomic<std::uint64_t> bytes_promised = 0;

/// A control group refuses no memory, but kills the process that goes past its limit. So we refuse.
bool fits_control_group(std::size_t bytes) {
  constexpr std::uint64_t worth_asking = 4U << 20U;
  constexpr std::uint64_t for_all_else = 24U << 20U;
  const auto memory = bytes < worth_asking || memory_limit() == UINT64_MAX
                          ? std::nullopt
                          : os::memory_of_container();
  return !memory || (bytes + for_all_else <= memory->spare &&
                     bytes + for_all_else + bytes_promised <= memory->limit);
}

void* map_zeroes(std::size_t bytes) {
  void* memory = fits_control_group(bytes) ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                           : MAP_FAILED;
  if (memory == MAP_FAILED) {
    throw std::bad_alloc();
  }
  bytes_promised += bytes;
  return memory;
}

}  // namespace

Buffer::Buffer(std::size_t bytes) : memory_(map_zeroes(bytes), Unmap{bytes}) {
  // Where huge pages are the default, touching one byte would otherwise take 2 MB of memory.
  os::prefer_pages(as<std::byte>(), os::PageSize::small);
}

void Buffer::Unmap::operator()(void* memory) const {
  munmap(memory, bytes);
  bytes_promised -= bytes;
}

std::uint64_t memory_limit() {
  static const auto memory = os::memory_of_container();
  return memory ? memory->limit : UINT64_MAX;
}

std::uint64_t total_memory() {
  static const std::uint64_t pages = sysconf(_SC_PHYS_PAGES);
  return std::min(pages * sysconf(_SC_PAGESIZE), memory_limit());
}

Buffer dense_buffer(std::size_t bytes) {
  Buffer buffer(bytes);
  os::prefer_pages(buffer.as<std::byte>(), os::PageSize::huge);
  return buffer;
}

}  // namespace tilebase
