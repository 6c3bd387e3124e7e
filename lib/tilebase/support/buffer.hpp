#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace tilebase {

/// Zeroed memory that costs nothing until it is touched. Throws std::bad_alloc.
class Buffer {
 public:
  explicit Buffer(std::size_t bytes);

  /// Asks for huge pages: fewer faults and TLB misses, when most of the buffer will be touched.
  void expect_dense_use() const;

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
  std::unique_ptr<void, Unmap> memory_;
};

/// A buffer that will be written from end to end.
Buffer dense_buffer(std::size_t bytes);

}  // namespace tilebase
