#include "tilebase/pattern/transposition_table.hpp"

#include <algorithm>
#include <bit>
#include <new>

#include "tilebase/support/stopping.hpp"

namespace tilebase {

void TranspositionTable::reserve(std::uint64_t boards, std::size_t most_bytes, const Stop& stop) {
  constexpr std::uint64_t fewest = 64;
  constexpr std::size_t least_memory = 1U << 21U;
  const std::uint64_t most = std::bit_floor(most_bytes / sizeof(Bucket));
  const std::uint64_t count = std::max(fewest, std::bit_ceil(std::min(boards / 2, most)));
  const std::span<const Bucket> old_buckets = buckets_;
  if (count <= old_buckets.size()) {
    return;
  }
  std::optional<Buffer> other;  // This holds the new memory, and after the exchange the old.
  if (const std::size_t bytes = count * sizeof(Bucket); bytes > held()) {
    try {
      other = bytes < least_memory ? Buffer(least_memory) : dense_buffer(bytes);
    } catch (const std::bad_alloc&) {
      if (old_buckets.empty()) {
        throw;
      }
      return;  // A table that is too small only costs time.
    }
    memory_.swap(other);
  }
  buckets_ = memory_->as<Bucket>().first(count);
  shift_ = 64 - std::countr_zero(count);
  const Bucket empty{};
  spread(old_buckets.empty() ? std::span(&empty, 1) : old_buckets, stop);
}

/// A bucket is chosen by the top bits of a hash. So each old bucket's boards go to a run of new
/// buckets that gets no others, and going from the last to the first overwrites none too soon.
void TranspositionTable::spread(std::span<const Bucket> old_buckets, const Stop& stop) {
  const std::size_t run = buckets_.size() / old_buckets.size();
  StopPoller poller(stop);
  for (std::size_t n = old_buckets.size(); n-- > 0;) {
    poller.step();
    const Bucket old = old_buckets[n];
    std::ranges::fill(buckets_.subspan(n * run, run), Bucket{});
    for (std::size_t i = 0; i < old.codes.size(); ++i) {
      if (old.visits[i] != 0) {
        bucket(old.codes[i]).codes[i] = old.codes[i];
        bucket(old.codes[i]).visits[i] = old.visits[i];
      }
    }
  }
}

}  // namespace tilebase
