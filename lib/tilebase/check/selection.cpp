#include "tilebase/check/selection.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <utility>

#include "tilebase/oracle/population.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {

Selection::Selection(const Oracle& oracle, const CheckOptions& options, std::size_t count)
    : oracle_(oracle),
      distances_{
          .least = std::max(options.min_distance.value_or(0), 0),
          .most = std::max(options.max_distance.value_or(std::numeric_limits<int>::max()), 0)},
      unsolvable_seed_(options.unsolvable && !options.max_distance ? std::optional(options.seed)
                                                                   : std::nullopt),
      room_(count),
      candidates_(Candidates::gather(oracle, distances_, count, options.seed)) {}

Selection Selection::with_oracle(const Oracle& oracle) const {
  Selection copy = *this;
  copy.oracle_ = oracle;
  return copy;
}

std::vector<Board> Selection::first_run() {
  // The shallow boards get at most an eighth of a short run.
  const std::size_t share = room_ / 8;
  const std::size_t shallow =
      std::min<std::size_t>(shallow_distance + 1, candidates_.by_distance.size());
  for (auto& layer : std::span(candidates_.by_distance).first(shallow)) {
    while (chosen_.size() <= share && take_from(layer)) {
    }
  }
  auto unsolvable = unsolvable_boards();
  constexpr std::size_t shortest_with_unsolvable = 4;
  const std::size_t kept_back = !unsolvable.empty() && room_ >= shortest_with_unsolvable ? 1 : 0;
  room_ -= kept_back;
  take_ladder();
  end_of_ladder_ = chosen_.size();
  room_ += kept_back;
  take_mixture(std::move(unsolvable));
  return std::exchange(chosen_, {});
}

/// Takes one board of each distance not yet seen, or of evenly spaced distances if room is short.
void Selection::take_ladder() {
  const std::size_t first =
      chosen_.empty() ? distances_.least : oracle_.distance(chosen_.back()).value() + 1;
  const std::size_t distances = std::max(candidates_.by_distance.size(), first) - first;
  const std::size_t rungs = std::min(distances, room_);
  for (std::size_t rung = 1; rung <= rungs; ++rung) {
    take_from(candidates_.by_distance[first + (rung * distances / rungs) - 1]);
  }
}

void Selection::take_mixture(std::vector<Board> unsolvable) {
  constexpr int tricky_per_plain = 3;
  for (bool took = true; took;) {
    took = take_from(unsolvable);
    for (auto& layer : candidates_.by_distance | std::views::reverse) {
      for (int i = 0; i < tricky_per_plain; ++i) {
        took |= take_from(candidates_.tricky);
      }
      took |= take_from(layer);
    }
  }
}

std::vector<Board> Selection::shallower_than(const Board& failed, std::size_t count) {
  room_ = count;
  const auto path = oracle_.path(failed).value_or(Path{});
  const auto along = replay(failed, path);
  for (const Board& board : along | std::views::reverse | std::views::drop(distances_.least)) {
    take(board);
  }
  for (const Board& board : candidates_.tricky) {
    if (room_ > count / 2 && oracle_.distance(board) < std::ssize(path)) {
      take(board);
    }
  }
  constexpr std::size_t nearest_distances = 6;
  const std::size_t end = std::min(path.size(), candidates_.by_distance.size());
  for (bool took = true; took;) {
    took = false;
    for (std::size_t distance = end - std::min(end, nearest_distances); distance < end;
         ++distance) {
      took |= take_from(candidates_.by_distance[distance]);
    }
  }
  return std::exchange(chosen_, {});
}

bool Selection::take(const Board& board) {
  if (taken_.size() % steps_between_looks == steps_between_looks - 1) {
    oracle_.stop().throw_if_due();
  }
  if (room_ == 0 || !taken_.insert(board)) {
    return false;
  }
  --room_;
  chosen_.push_back(board);
  return true;
}

bool Selection::take_from(std::vector<Board>& boards) {
  bool took = false;
  while (!took && room_ > 0 && !boards.empty()) {
    took = take(boards.back());
    boards.pop_back();
  }
  return took;
}

std::vector<Board> Selection::unsolvable_boards() const {
  if (!unsolvable_seed_) {
    return {};
  }
  auto boards = Population::unsolvable(oracle_.goal(), oracle_.stop())
                    .draw(unsolvable_count - 1, *unsolvable_seed_);
  boards.push_back(with_last_tiles_swapped(oracle_.goal()));
  return boards;
}

}  // namespace tilebase
