#include "tilebase/table/table_bytes.hpp"

#include <new>
#include <utility>

#include "tilebase/error.hpp"
#include "tilebase/os/os.hpp"

namespace tilebase {
namespace {

/// Chunks that were read one by one lie on small pages, on which a long search is slower. The
/// pieces overlap, so that each huge page lies wholly within one.
void gather_pages(std::span<std::byte> bytes, const Stop& stop) {
  constexpr std::size_t huge_page = 1U << 21U;
  for (std::size_t first = 0; first < bytes.size(); first += 8 * huge_page) {
    stop.throw_if_due();
    os::move_to_huge_pages(bytes.subspan(first, std::min(9 * huge_page, bytes.size() - first)));
  }
}

/// Returns an empty buffer if this one would leave no memory to work with.
Buffer buffer_if_room(std::size_t size) try {
  Buffer buffer(size);
  const Buffer to_work_with(1 + (size / 3));
  return buffer;
} catch (const std::bad_alloc&) {
  return {};
}

}  // namespace

TableBytes::TableBytes(Buffer computed) : size_(computed.size()), buffer_(std::move(computed)) {}

TableBytes::TableBytes(std::size_t size, ChunkSource source)
    : size_(size), buffer_(buffer_if_room(size)), stored_(std::make_unique<Stored>()) {
  stored_->source = std::move(source);
  stored_->present = std::vector<std::atomic<bool>>(chunk_count(size));
}

const Buffer& TableBytes::whole(const Stop& stop) const {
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

void TableBytes::fetch(std::size_t chunk) const {
  const std::scoped_lock lock(stored_->fetching);
  if (!stored_->present[chunk].load(std::memory_order_relaxed)) {
    const auto bytes = chunk_of(buffer_.as(), chunk);
    stored_->source.read(chunk, bytes);
    stored_->present[chunk].store(true, std::memory_order_release);
    stored_->bytes_read += bytes.size();
  }
}

std::uint8_t TableBytes::fetch_byte(std::size_t index) const {
  if (has_room()) {
    fetch(index / chunk_bytes);
    return buffer_.as()[index];
  }
  const std::size_t first = index - (index % chunk_bytes);
  std::vector<std::uint8_t> chunk(std::min(chunk_bytes, size_ - first));
  stored_->source.read(index / chunk_bytes, chunk);
  return chunk[index - first];
}

void TableBytes::report_damage(std::string_view cause) const {
  if (stored_) {
    stored_->source.report_damage(cause);
  }
  throw DatabaseError(ErrorCode::database_damaged,
                      "a table in memory is damaged: " + std::string(cause));
}

}  // namespace tilebase
