#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <new>
#include <utility>

#include "tilebase/stop.hpp"
#include "tilebase/support/buffer.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

/// A BoardCode is the XOR of a code for each tile on its cell, so that a move updates it at once.
/// No two boards have the same. Its low word is mixed well enough to serve as a hash.
struct BoardCode {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  BoardCode operator^(BoardCode other) const { return {low ^ other.low, high ^ other.high}; }
  bool operator==(BoardCode other) const { return ((low ^ other.low) | (high ^ other.high)) == 0; }
};

/// Each depth-first search of a subtree has a Ticket. Those of a pass rise in the order of its
/// subtrees, and are all below those of the pass before.
enum class Ticket : std::uint32_t {};

/// A Visitor is a search that enters boards. It leaves out a board that any search has entered at a
/// lesser depth. It also leaves out one that a ticket no greater than its own has entered at the
/// same depth, since all below that board is then searched in this pass.
struct Visitor {
  Ticket ticket = {};
  /// If this is set, it enters a board again by each way that is as short.
  bool wants_every_path = false;
  bool has_company = false;  ///< Other threads use the table meanwhile.
};

/// A TranspositionTable holds boards that a search has entered, and the least depth of each. It may
/// forget a board, and then that board is searched again. It is safe to share between threads.
///
/// It lasts from pass to pass. A path that reaches a board at more than its least depth is not
/// optimal, and most of those are found out by what the pass before has left here.
class TranspositionTable {
 public:
  static constexpr int ticket_bits = 23;

  /// Makes room for at least so many boards, as far as `most_bytes` allows, and keeps those that it
  /// has. No other thread may be using the table. Throws Stopped, and must then be cleared.
  void reserve(std::uint64_t boards, std::size_t most_bytes, const Stop& stop = {}) {
    constexpr std::uint64_t fewest = 64;
    constexpr std::size_t least_memory = 1U << 21U;
    const std::uint64_t most = std::bit_floor(most_bytes / sizeof(Bucket));
    const std::uint64_t count = std::max(fewest, std::bit_ceil(std::min(boards / 2, most)));
    const std::span<const Bucket> old_buckets = buckets_;
    if (count <= old_buckets.size()) {
      return;
    }
    Buffer other;  // The new memory, and after the exchange the old.
    if (const std::size_t bytes = count * sizeof(Bucket); bytes > held()) {
      try {
        other = bytes < least_memory ? Buffer(least_memory) : dense_buffer(bytes);
      } catch (const std::bad_alloc&) {
        if (old_buckets.empty()) {
          throw;
        }
        return;  // A table that is too small only costs time.
      }
      std::swap(memory_, other);
    }
    buckets_ = memory_.as<Bucket>().first(count);
    shift_ = 64 - std::countr_zero(count);
    const Bucket empty{};
    spread(old_buckets.empty() ? std::span(&empty, 1) : old_buckets, stop);
  }

  /// Forgets every board, but keeps the memory for the next search.
  void clear() { buckets_ = {}; }

  [[nodiscard]] std::size_t held() const { return memory_.size(); }

  // The next two need a call of `reserve` since the table was made or cleared.

  [[gnu::always_inline]] void prefetch(BoardCode code) const {
    __builtin_prefetch(&bucket(code), 1);
  }

  /// Records a visit and returns true, unless an earlier one makes it needless.
  [[gnu::always_inline]] [[nodiscard]] bool enter(BoardCode code, int depth, Visitor visitor) {
    Bucket& own = bucket(code);
    // A bucket that another thread is using is passed over, which only costs a repeated search.
    if (visitor.has_company &&
        std::atomic_ref(own.is_busy).exchange(1, std::memory_order_acquire) != 0) {
      return true;
    }
    const Visit visit = visit_of(depth, visitor.ticket);
    const Visit known = own.exchange(code, visit);
    std::atomic_ref(own.is_busy).store(0, std::memory_order_release);
    return known <= (visitor.wants_every_path ? visit_of(depth, Ticket{}) : visit - 1);
  }

 private:
  /// A Visit packs a depth and a ticket, so that a shallower or earlier one is the greater number.
  /// An empty place has 0.
  using Visit = std::uint32_t;

  static Visit visit_of(int depth, Ticket ticket) {
    return ~((static_cast<Visit>(depth) << ticket_bits) | static_cast<Visit>(ticket));
  }

  /// A Bucket is one line of the cache. A new board takes the place of the deepest, whose subtree
  /// is likely to be the smallest.
  struct Bucket {
    std::array<BoardCode, 3> codes;
    std::array<Visit, 3> visits;
    std::uint32_t is_busy;

    /// Keeps the better of the board's visits, and returns the one that it had, or 0.
    [[gnu::always_inline]] Visit exchange(BoardCode code, Visit visit) {
      for (std::size_t i = 0; i < codes.size(); ++i) {
        if (codes[i].low == code.low && codes[i].high == code.high) [[unlikely]] {
          return std::exchange(visits[i], std::max(visits[i], visit));
        }
      }
      // Which place a new board takes cannot be predicted, so this is written to need no branch.
      const std::size_t of_two = visits[1] < visits[0] ? 1 : 0;
      const std::size_t place =
          std::max<std::size_t>(of_two, 2 * static_cast<int>(visits[2] < visits[of_two]));
      codes[place] = code;
      visits[place] = visit;
      return 0;
    }
  };

  [[nodiscard]] Bucket& bucket(BoardCode code) const { return buckets_[code.low >> shift_]; }

  /// A bucket is chosen by the top bits of a hash. So each old bucket's boards go to a run of new
  /// buckets that gets no others, and going from the last to the first overwrites none too soon.
  void spread(std::span<const Bucket> old_buckets, const Stop& stop) {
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

  Buffer memory_;
  std::span<Bucket> buckets_;
  int shift_ = 0;
};

}  // namespace tilebase
