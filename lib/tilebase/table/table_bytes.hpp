#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <new>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "tilebase/error.hpp"
#include "tilebase/os/os.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/support/buffer.hpp"

namespace tilebase {

/// A stored table is cut into chunks of this size, so that each just fills a 16 KiB page.
inline constexpr std::size_t chunk_bytes = 16'256;

constexpr std::size_t chunk_count(std::size_t bytes) {
  return (bytes + chunk_bytes - 1) / chunk_bytes;
}

/// Returns chunk `number` of a table's bytes. The last chunk may be short.
template <typename Byte>
std::span<Byte> chunk_of(std::span<Byte> bytes, std::size_t number) {
  const auto rest = bytes.subspan(number * chunk_bytes);
  return rest.first(std::min(rest.size(), chunk_bytes));
}

/// A ByteSink is given a table's bytes in order, a piece at a time, and never from two threads at
/// once. Only the last piece may end inside a chunk.
using ByteSink = std::function<void(std::span<const std::uint8_t>)>;

/// A stored table's bytes come from a ChunkSource. Both functions may throw DatabaseError.
struct ChunkSource {
  /// Fills the chunk with bytes whose checksum is right.
  std::function<void(std::size_t number, std::span<std::uint8_t> chunk)> read;
  /// Throws the error for a table whose bytes contradict themselves.
  std::function<void(std::string_view cause)> report_damage;
};

/// Chunks that were read one by one lie on small pages, on which a long search is slower. The
/// pieces overlap, so that each huge page lies wholly within one.
inline void gather_pages(std::span<std::byte> bytes, const Stop& stop) {
  constexpr std::size_t huge_page = 1U << 21U;
  for (std::size_t first = 0; first < bytes.size(); first += 8 * huge_page) {
    stop.throw_if_due();
    os::move_to_huge_pages(bytes.subspan(first, std::min(9 * huge_page, bytes.size() - first)));
  }
}

/// Returns an empty buffer if this one would leave no memory to work with.
inline Buffer buffer_if_room(std::size_t size) try {
  Buffer buffer(size);
  const Buffer to_work_with(1 + (size / 3));
  return buffer;
} catch (const std::bad_alloc&) {
  return {};
}

/// TableBytes holds the bytes of a table. They are either computed, or read from a source a chunk
/// at a time as they are first needed. If there is no room to keep them, `at` reads its chunk every
/// time. It is safe to share between threads.
class TableBytes {
 public:
  explicit TableBytes(Buffer computed) : size_(computed.size()), buffer_(std::move(computed)) {}

  TableBytes(std::size_t size, ChunkSource source)
      : size_(size), buffer_(buffer_if_room(size)), stored_(std::make_unique<Stored>()) {
    stored_->source = std::move(source);
    stored_->present = std::vector<std::atomic<bool>>(chunk_count(size));
  }

  [[nodiscard]] std::uint8_t at(std::size_t index) const {
    if (stored_ && !stored_->present[index / chunk_bytes].load(std::memory_order_acquire)) {
      return fetch_byte(index);
    }
    return buffer_.as()[index];
  }

  /// Returns where the bytes are. Each may be read there once `at` has given it, or if `is_whole`.
  [[nodiscard]] const std::uint8_t* data() const { return buffer_.as().data(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool has_room() const { return buffer_.size() == size_; }
  [[nodiscard]] bool is_whole() const { return held() == size(); }

  /// Reads whatever has not been read yet. Throws Stopped, or std::bad_alloc if it has no room.
  [[nodiscard]] const Buffer& whole(const Stop& stop = {}) const {
    if (!has_room()) {
      throw std::bad_alloc();
    }
    if (!is_whole()) {
      buffer_.expect_dense_use();
      if (held() > 0 && !stored_->is_gathered.exchange(true)) {
        gather_pages(buffer_.as<std::byte>(), stop);
      }
      for (std::size_t chunk = 0; chunk < stored_->present.size(); ++chunk) {
        stop.throw_if_due();
        fetch(chunk);
      }
    }
    return buffer_;
  }

  /// Returns the bytes of memory in use, which for a stored table grow as its chunks are read.
  [[nodiscard]] std::size_t held() const {
    return stored_ ? stored_->bytes_read.load() : buffer_.size();
  }

  [[noreturn]] void report_damage(std::string_view cause) const {
    if (stored_) {
      stored_->source.report_damage(cause);
    }
    throw DatabaseError(ErrorCode::database_damaged,
                        "a table in memory is damaged: " + std::string(cause));
  }

 private:
  struct Stored {
    ChunkSource source;
    std::vector<std::atomic<bool>> present;
    std::atomic<std::size_t> bytes_read;
    std::atomic<bool> is_gathered;  ///< Its pages are moved once, even if a stop cuts that short.
    std::mutex fetching;
  };

  void fetch(std::size_t chunk) const {
    const std::scoped_lock lock(stored_->fetching);
    if (!stored_->present[chunk].load(std::memory_order_relaxed)) {
      const auto bytes = chunk_of(buffer_.as(), chunk);
      stored_->source.read(chunk, bytes);
      stored_->present[chunk].store(true, std::memory_order_release);
      stored_->bytes_read += bytes.size();
    }
  }

  [[nodiscard, gnu::noinline]] std::uint8_t fetch_byte(std::size_t index) const {
    if (has_room()) {
      fetch(index / chunk_bytes);
      return buffer_.as()[index];
    }
    const std::size_t first = index - (index % chunk_bytes);
    std::vector<std::uint8_t> chunk(std::min(chunk_bytes, size_ - first));
    stored_->source.read(index / chunk_bytes, chunk);
    return chunk[index - first];
  }

  std::size_t size_;
  Buffer buffer_;
  std::unique_ptr<Stored> stored_;
};

}  // namespace tilebase
