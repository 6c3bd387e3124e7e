#pragma once

#include <algorithm>
#include <array>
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
  /// Fills the chunks, from this number on, with bytes whose checksums are right.
  std::function<void(std::size_t first, std::span<std::uint8_t> chunks)> read;
  /// Throws the error for a table whose bytes contradict themselves.
  std::function<void(std::string_view cause)> report_damage;
};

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

  /// Reads whatever has not been read yet of these bytes. Threads that ask at once share the work.
  /// Throws Stopped, or std::bad_alloc if it has no room.
  void read(std::size_t first, std::size_t count, const Stop& stop) const {
    if (!has_room()) {
      throw std::bad_alloc();
    }
    if (is_whole()) {
      return;
    }
    const std::size_t first_page = first / chunk_bytes * chunk_bytes / huge_page;
    const std::size_t end_page = (first + count + huge_page - 1) / huge_page;
    os::prefer_pages(pages(first_page, end_page), os::PageSize::huge);
    for (const bool waits : {false, true}) {
      for (std::size_t page = first_page; page < end_page; ++page) {
        stop.throw_if_due();
        read_page(page, waits);
      }
    }
  }

  [[nodiscard]] const Buffer& whole(const Stop& stop = {}) const {
    read(0, size_, stop);
    return buffer_;
  }

  /// Makes do with the first bytes of a stored table, which may find room where all did not. None
  /// may have been read.
  void keep_only(std::size_t count) {
    if (const std::size_t fewer = chunk_count(count) * chunk_bytes; fewer < size_) {
      buffer_ = {};  // Its room may be needed.
      buffer_ = buffer_if_room(size_ = fewer);
    }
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
  static constexpr std::size_t huge_page = 1U << 21U;

  struct Stored {
    ChunkSource source;
    std::vector<std::atomic<bool>> present;
    std::atomic<std::size_t> bytes_read;
    /// A chunk is read under the lock for the huge page on which it begins.
    std::array<std::mutex, 8> locks;

    std::mutex& lock_for(std::size_t page) { return locks[page % locks.size()]; }
  };

  /// Reads the chunks from `first` on that are missing, each run of them at one go.
  void fetch(std::size_t first, std::size_t end) const {
    const auto& present = stored_->present;
    for (std::size_t next = first; first < end; first = ++next) {
      while (next < end && !present[next]) {
        ++next;
      }
      if (next > first) {
        const auto bytes =
            buffer_.as().first(std::min(size_, next * chunk_bytes)).subspan(first * chunk_bytes);
        stored_->source.read(first, bytes);
        std::fill(stored_->present.begin() + first, stored_->present.begin() + next, true);
        stored_->bytes_read += bytes.size();
      }
    }
  }

  [[nodiscard]] std::span<std::byte> pages(std::size_t first, std::size_t end) const {
    return buffer_.as<std::byte>()
        .first(std::min(size_, end * huge_page))
        .subspan(first * huge_page);
  }

  void read_page(std::size_t page, bool waits) const {
    std::unique_lock lock(stored_->lock_for(page), std::defer_lock);
    waits ? lock.lock() : void(lock.try_lock());
    const std::size_t first = chunk_count(page * huge_page);
    const std::size_t end = chunk_count(std::min(size_, (page + 1) * huge_page));
    const auto own = std::span(stored_->present).first(end).subspan(first);
    if (lock && !std::ranges::all_of(own, std::identity())) {
      // Chunks that were read one by one lie on small pages, on which a long search is slower. The
      // buffer may start anywhere, so it takes two of its pages to hold one of the system's.
      os::move_to_huge_pages(pages(page, page + 2));
      fetch(first, end);
    }
  }

  [[nodiscard, gnu::noinline]] std::uint8_t fetch_byte(std::size_t index) const {
    if (has_room()) {
      const std::size_t chunk = index / chunk_bytes;
      const std::scoped_lock lock(stored_->lock_for(chunk * chunk_bytes / huge_page));
      fetch(chunk, chunk + 1);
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
