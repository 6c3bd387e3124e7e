#include "tilebase/table/bfs.hpp"

#include <algorithm>
#include <vector>

#include "tilebase/os/vectorised.hpp"
#include "tilebase/support/buffer.hpp"

namespace tilebase {
namespace {

/// A segment goes through these stages in turn.
enum class Coverage : std::uint8_t { unseen, partly_seen, all_seen };

/// A Search keeps the old frontier and the new in one bitset. Each level writes the layouts whose
/// distances have its parity, and reads only the others. One thread writes each segment, so no
/// thread reads what another is writing.
class Search {
 public:
  Search(const StateSpace& space, const WorkOptions& options, const Reached& reached)
      : space_(space),
        reached_(reached),
        options_(options),
        length_(space.orders().segment_words()),
        full_word_(
            (Word{1} << std::min(space.orders().ranks(space.orders().tiles), ranks_per_word)) - 1),
        frontier_(dense_buffer(space.word_count() * sizeof(Word))),
        seen_(dense_buffer(space.word_count() * sizeof(Word))),
        live_(space.segment_count()),
        coverage_(space.segment_count()) {}

  void start() {
    const std::size_t word = space_.goal_position() / ranks_per_word;
    std::vector<Word> goal(length_);
    goal[word % length_] = Word{1} << (space_.goal_position() % ranks_per_word);
    admit(word / length_, 0, goal);
  }

  void advance_to(int distance) {
    for_each_segment(space_.segment_count(), options_, [&](std::size_t segment, int /*worker*/) {
      if (space_.has_odd_distances(segment) == (distance % 2 == 1)) {
        advance(segment, distance);
      }
    });
  }

  [[nodiscard]] bool has_frontier() const { return std::ranges::count(live_, 1) > 0; }

  /// A segment counts half when it is first reached, and whole when it is finished.
  [[nodiscard]] double fraction_done() const {
    const auto halves = std::ranges::count(coverage_, Coverage::partly_seen) +
                        (2 * std::ranges::count(coverage_, Coverage::all_seen));
    return static_cast<double>(halves) / static_cast<double>(2 * coverage_.size());
  }

 private:
  [[nodiscard]] std::span<Word> frontier_of(std::size_t segment) const {
    return frontier_.as<Word>().subspan(segment * length_, length_);
  }

  void advance(std::size_t segment, int distance) {
    live_[segment] = 0;
    if (coverage_[segment] == Coverage::all_seen) {
      return;
    }
    alignas(64) SegmentWords scratch;
    const auto neighbours = std::span(scratch).first(length_);
    std::ranges::fill(neighbours, 0);
    if (space_.pull_all({.words = frontier_.as<Word>(), .live = live_}, segment, neighbours)) {
      admit(segment, distance, neighbours);
    }
  }

  /// Makes the segment's frontier out of the candidates that have not been seen.
  void admit(std::size_t segment, int distance, std::span<Word> candidates) {
    const auto [any_new, all_seen] = keep_unseen(candidates, &seen_.as<Word>()[segment * length_]);
    if (any_new != 0) {
      std::ranges::copy(candidates, frontier_of(segment).begin());
      live_[segment] = 1;
      coverage_[segment] = all_seen == full_word_ ? Coverage::all_seen : Coverage::partly_seen;
      reached_(segment, distance, candidates);
    }
  }

  const StateSpace& space_;
  const Reached& reached_;
  const WorkOptions& options_;
  std::size_t length_;
  Word full_word_;
  Buffer frontier_;
  Buffer seen_;
  std::vector<std::uint8_t> live_;
  std::vector<Coverage> coverage_;
};

}  // namespace

TILEBASE_VECTORISED Admission keep_unseen(std::span<Word> candidates, Word* __restrict seen) {
  Admission admission;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    candidates[i] &= ~seen[i];
    seen[i] |= candidates[i];
    admission.any_new |= candidates[i];
    admission.all_seen &= seen[i];
  }
  return admission;
}

void backward_bfs(const StateSpace& space, const WorkOptions& options, const Reached& reached) {
  Search search(space, options, reached);
  search.start();
  for (int distance = 1; search.has_frontier(); ++distance) {
    search.advance_to(distance);
    options.report(search.fraction_done());
  }
}

void record_second_bits(const StateSpace& space, const WorkOptions& options, std::span<Word> bits) {
  backward_bfs(space, options,
               [&](std::size_t segment, int distance, std::span<const Word> reached) {
                 if ((distance & 2) != 0) {
                   or_into(bits.subspan(segment * reached.size(), reached.size()), reached);
                 }
               });
}

void for_each_segment(std::size_t count, const WorkOptions& options,
                      const std::function<void(std::size_t, int)>& job) {
  constexpr std::size_t batch = 90;

  parallel_for((count + batch - 1) / batch, options.threads, [&](std::size_t item, int worker) {
    options.stop.throw_if_due();
    for (std::size_t s = item * batch; s < std::min(count, (item + 1) * batch); ++s) {
      job(s, worker);
    }
  });
}

}  // namespace tilebase
