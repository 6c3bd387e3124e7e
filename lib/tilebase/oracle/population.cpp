#include "tilebase/oracle/population.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "tilebase/error.hpp"
#include "tilebase/oracle/listing.hpp"
#include "tilebase/oracle/scramble.hpp"
#include "tilebase/puzzle/board_set.hpp"
#include "tilebase/support/random.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/table.hpp"
#include "tilebase/tableless/position.hpp"

namespace tilebase {
namespace {

/// A set up to this size is listed in memory. A larger one is dense enough to hit by chance.
constexpr std::uint64_t largest_listed = 2 * Population::max_draws;

}  // namespace

GoalStatistics::GoalStatistics(const Oracle& oracle)
    : goal(oracle.goal()),
      counts(oracle.histogram()),
      states(DistanceRange().count_in(counts)),
      max_distance(static_cast<int>(counts.size()) - 1),
      hardest(oracle.boards_at({.least = max_distance})),
      mean_distance(mean_of(counts)) {}

std::uint64_t DistanceRange::count_in(std::span<const std::uint64_t> histogram) const {
  std::uint64_t count = 0;
  for (int distance = 0; distance < std::ssize(histogram); ++distance) {
    count += contains(distance) ? histogram[distance] : 0;
  }
  return count;
}

std::optional<int> first_shared_distance(std::vector<DistanceRange> ranges) {
  std::ranges::sort(ranges, {}, &DistanceRange::least);
  const auto first = std::ranges::adjacent_find(
      ranges, [](DistanceRange a, DistanceRange b) { return b.least <= a.most; });
  return first == ranges.end() ? std::nullopt : std::optional(std::next(first)->least);
}

Population Population::at_distances(const Oracle& oracle, DistanceRange distances) {
  std::optional<std::vector<Board>> listed;
  if (!oracle.is_complete()) {
    listed = oracle.metric().is_single_tile() ? list_near(oracle.goal(), distances, oracle.stop())
                                              : list_near(oracle, distances);
  }
  if (listed) {
    const auto near = std::make_shared<const std::vector<Board>>(std::move(*listed));
    Population population(oracle.goal().shape(), near->size(), {}, oracle.stop());
    population.list_ = [near] { return *near; };
    return population;
  }
  const std::uint64_t size = distances.count_in(oracle.histogram());
  const auto contains = [=](const Board& board) {
    const auto distance = oracle.distance(board);
    return distance && distances.contains(*distance);
  };
  Population population(oracle.goal().shape(), size, contains, oracle.stop());
  if (size <= largest_listed) {
    population.list_ = [=] { return oracle.boards_at(distances); };
  }
  return population;
}

Population Population::solvable(const Board& goal, const Stop& stop) {
  return {goal.shape(), half_of_all(goal.shape()),
          [=](const Board& board) { return is_solvable(board, goal); }, stop};
}

Population Population::unsolvable(const Board& goal, const Stop& stop) {
  return {goal.shape(), half_of_all(goal.shape()),
          [=](const Board& board) { return !is_solvable(board, goal); }, stop};
}

void Population::for_each(const Visit& visit) const {
  if (!list_ && capabilities(shape_).is_searched) {
    throw InputError(ErrorCode::too_many,
                     fmt::format("{}, and at most {} can be sampled at once",
                                 describe_count(shape_), with_commas(max_draws)),
                     {{"limit", std::to_string(max_draws)}});
  }
  StopPoller poller(stop_);
  if (list_) {
    for (const Board& board : list_()) {
      poller.step();
      visit(board);
    }
    return;
  }
  for (std::uint64_t n = 0; n < factorial[shape_.cell_count()]; ++n) {
    poller.step();
    if (const Board board = unrank(shape_, Rank{n}); contains_(board)) {
      visit(board);
    }
  }
}

std::uint64_t seed_from(std::string_view text) {
  return whole_number(text).value_or(XXH3_64bits(text.data(), text.size()));
}

void Population::draw(std::uint64_t count, std::uint64_t seed, const Visit& visit) const {
  Random random(seed);
  if (size_ <= largest_listed) {
    std::vector<Board> boards;
    for_each([&](const Board& board) { boards.push_back(board); });
    std::ranges::for_each(random.choose(std::move(boards), count), std::cref(visit));
  } else if (count <= max_draws) {
    // Rejection sampling draws from all the boards of the shape, and keeps those of the set.
    const int cells = shape_.cell_count();
    BoardSet drawn;
    for (StopPoller poller(stop_); drawn.size() < count; poller.step(cells / 8)) {
      const Board board = cells <= max_cells ? unrank(shape_, Rank{random.below(factorial[cells])})
                                             : shuffled_board(shape_, random);
      if (contains_(board) && drawn.insert(board)) {
        visit(board);
      }
    }
  } else {
    // Selection sampling takes each board with probability still wanted / still to come.
    for_each([&, to_come = size_](const Board& board) mutable {
      if (random.below(to_come--) < count) {
        --count;
        visit(board);
      }
    });
  }
}

std::vector<Board> Population::draw(std::uint64_t count, std::uint64_t seed) const {
  std::vector<Board> boards;
  draw(count, seed, [&](const Board& board) { boards.push_back(board); });
  return boards;
}

std::uint64_t draw_scrambles(const Board& goal, std::uint64_t moves, const DrawOptions& options,
                             const std::function<void(const Board&, const Path&)>& visit,
                             const Stop& stop) {
  constexpr int most_tries = 1000;
  require_drawable(goal.shape(), options.count);
  Random random(options.seed);
  BoardSet drawn;
  int tries = 0;  // Once this reaches its limit, the different boards have run out for good.
  for (std::uint64_t given = 0; given < options.count;) {
    stop.throw_if_due();
    auto [board, walk] = walk_from(goal, moves, random, stop);
    const bool is_new = drawn.insert(board);
    if (tries < most_tries) {
      tries = is_new ? 0 : tries + 1;
    }
    if (is_new || tries == most_tries) {
      visit(board, backwards(std::move(walk)));
      ++given;
    }
  }
  return drawn.size();
}

}  // namespace tilebase
