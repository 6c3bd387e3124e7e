#include "tilebase/table/bfs.hpp"

#include <algorithm>
#include <vector>

#include "tilebase/os/vectorised.hpp"

namespace tilebase {
namespace {

/// A segment goes through these stages in turn.
enum class Coverage : std::uint8_t { unseen, partly_seen, all_seen };

/// A Search keeps the old frontier and the new in one bitset. Each level writes the layouts whose
/// distances have its parity, and reads only the others. One thread writes each segment, so no
/// thread reads what another is writing.
struct Search {
  const StateSpace& space;
  const Reached& reached;
  Word full_word =
      (Word{1} << std::min(space.orders.ranks(space.orders.tiles), ranks_per_word)) - 1;
  Bitset frontier{space.segment_count(), space.orders};
  Bitset seen{space.segment_count(), space.orders};
  std::vector<Coverage> coverage = std::vector<Coverage>(space.segment_count());

  void advance(std::size_t segment, int distance) {
    frontier.live[segment] = 0;
    if (coverage[segment] == Coverage::all_seen) {
      return;
    }
    alignas(64) SegmentWords scratch;
    const auto neighbours = std::span(scratch).first(frontier.length);
    std::ranges::fill(neighbours, 0);
    if (space.pull_all(frontier, segment, neighbours)) {
      admit(segment, distance, neighbours);
    }
  }

  /// Makes the segment's frontier out of the candidates that have not been seen.
  void admit(std::size_t segment, int distance, std::span<Word> candidates) {
    const auto [any_new, all_seen] = keep_unseen(candidates, seen[segment].data());
    if (any_new != 0) {
      std::ranges::copy(candidates, frontier[segment].begin());
      frontier.live[segment] = 1;
      coverage[segment] = all_seen == full_word ? Coverage::all_seen : Coverage::partly_seen;
      reached(segment, distance, candidates);
    }
  }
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
  Search search{space, reached};
  const std::size_t word = space.goal_position / ranks_per_word;
  std::vector<Word> goal(search.frontier.length);
  goal[word % goal.size()] = Word{1} << (space.goal_position % ranks_per_word);
  search.admit(word / goal.size(), 0, goal);
  for (int distance = 1; search.frontier.is_live(); ++distance) {
    for_each_segment(space.segment_count(), options, [&](std::size_t segment) {
      if (space.has_odd_distances(segment) == (distance % 2 == 1)) {
        search.advance(segment, distance);
      }
    });
    // A segment counts half when it is first reached, and whole when it is finished.
    const auto halves = std::ranges::count(search.coverage, Coverage::partly_seen) +
                        (2 * std::ranges::count(search.coverage, Coverage::all_seen));
    options.report(static_cast<double>(halves) / static_cast<double>(2 * space.segment_count()));
  }
}

void record_second_bits(const StateSpace& space, const WorkOptions& options, std::span<Word> bits) {
  backward_bfs(space, options, [&](std::size_t segment, int distance, std::span<const Word> found) {
    if ((distance & 2) != 0) {
      or_into(bits.subspan(segment * found.size(), found.size()), found);
    }
  });
}

void for_each_segment(std::size_t count, const WorkOptions& options,
                      const std::function<void(std::size_t)>& job) {
  constexpr std::size_t batch = 90;

  parallel_for((count + batch - 1) / batch, options.threads, [&](std::size_t item, int /*worker*/) {
    options.stop.throw_if_due();
    for (std::size_t s = item * batch; s < std::min(count, (item + 1) * batch); ++s) {
      job(s);
    }
  });
}

}  // namespace tilebase
