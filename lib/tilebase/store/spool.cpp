#include "tilebase/store/spool.hpp"

#include <algorithm>
#include <vector>

namespace tilebase {

void Spool::append(std::span<const std::uint8_t> bytes) {
  write_at(file_, appended_, std::as_bytes(bytes));
  appended_ += bytes.size();
}

void Spool::replay(std::size_t count, const ByteSink& sink) {
  constexpr std::size_t piece_bytes = 32 * chunk_bytes;
  std::vector<std::uint8_t> piece;
  for (const std::size_t end = replayed_ + count; replayed_ < end; replayed_ += piece.size()) {
    piece.resize(std::min(piece_bytes, end - replayed_));
    require_success(pread(file_.number(), piece.data(), piece.size(),
                          static_cast<off_t>(replayed_)) == std::ssize(piece));
    sink(piece);
  }
}

}  // namespace tilebase
