#include "tilebase/pattern/transposition_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tilebase {

void TranspositionTable::reserve(std::uint64_t boards, std::size_t most_bytes) {
  constexpr std::uint64_t fewest = 64;
  constexpr std::size_t least_memory = 1U << 21U;
  const std::uint64_t most = std::bit_floor(most_bytes / sizeof(Bucket));
  const std::uint64_t count = std::max(fewest, std::bit_ceil(std::min(boards / 2, most)));
  const std::size_t old_count = buckets_.size();
  if (count <= old_count) {
    return;
  }
  if (const std::size_t bytes = count * sizeof(Bucket); bytes > held()) {
    Buffer larger = bytes < least_memory ? Buffer(least_memory) : dense_buffer(bytes);
    std::ranges::copy(buckets_, larger.as<Bucket>().begin());
    memory_ = std::move(larger);
  }
  buckets_ = memory_->as<Bucket>().first(count);
  shift_ = 64 - std::countr_zero(count);
  old_count > 0 ? spread(old_count) : static_cast<void>(std::ranges::fill(buckets_, Bucket{}));
}

/// A bucket is chosen by the top bits of a hash. So each old bucket's boards go to a run of new
/// buckets that gets no others, and going from the last to the first overwrites none too soon.
void TranspositionTable::spread(std::size_t old_count) {
  const std::size_t run = buckets_.size() / old_count;
  for (std::size_t n = old_count; n-- > 0;) {
    const Bucket old = buckets_[n];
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
