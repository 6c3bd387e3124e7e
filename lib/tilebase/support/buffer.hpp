#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace tilebase {

/// A Buffer is zeroed memory that costs nothing until touched. Making one may throw std::bad_alloc.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t bytes);

  template <typename T = std::uint8_t>
  [[nodiscard]] std::span<T> as() const {
    return {static_cast<T*>(memory_.get()), size() / sizeof(T)};
  }

  [[nodiscard]] std::size_t size() const { return memory_.get_deleter().bytes; }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(void* memory) const;
  };
  std::unique_ptr<void, Unmap> memory_{nullptr, Unmap{0}};
};

/// Returns the bytes past which a container would kill this process, or else the largest number.
std::uint64_t memory_limit();

/// Returns the bytes of the machine's memory, or that limit if it is less.
std::uint64_t total_memory();

/// Returns a buffer that asks for huge pages, which save faults and TLB misses if most of it will
/// be touched.
Buffer dense_buffer(std::size_t bytes);

}  // namespace tilebase
