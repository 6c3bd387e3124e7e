// Every part of an optimal path is optimal. So the optimal paths of one board tell the distance of
// each board on them, and all its optimal moves, for the price of one search.

#include <unordered_map>

#include "tilebase/oracle/listing.hpp"
#include "tilebase/oracle/scramble.hpp"
#include "tilebase/support/parallel.hpp"

namespace tilebase {
namespace {

std::vector<LabelledBoard> on_optimal_paths(const Oracle& oracle, const Board& start,
                                            Effort effort) {
  effort.threads = 1;
  const Analysis all = unless_at_limit(oracle.analyse(start, SIZE_MAX, effort), oracle.stop());
  std::vector<LabelledBoard> boards{{oracle.goal(), 0}};
  std::unordered_map<Board, std::size_t> places;
  for (std::span<const Move> rest : all.solutions) {
    for (LabelledBoard here{start, all.lower_bound}; !rest.empty();) {
      const auto move = oracle.metric().first_move(rest);
      const auto [place, is_new] = places.try_emplace(here.board, boards.size());
      LabelledBoard& known = is_new ? boards.emplace_back(here) : boards[place->second];
      known.optimal_moves[number(move.front())] = true;
      here.distance -= static_cast<int>(oracle.metric().length(here.board, move));
      here.board = follow_path(here.board, move).board;
      rest = rest.subspan(move.size());
    }
  }
  return boards;
}

struct Split {
  std::size_t wanted;
  std::vector<LabelledBoard> boards = {};

  [[nodiscard]] double fullness() const {
    return wanted == 0 ? 1 : static_cast<double>(boards.size()) / static_cast<double>(wanted);
  }
};

/// Rounds the running total, so that the splits have just the count between them.
std::vector<Split> empty_splits(const DatasetOptions& options) {
  const double total = total_of(options.shares);
  if (!std::islessequal(std::abs(total - 1), 1e-6) || std::ranges::min(options.shares) < 0) {
    throw InputError(ErrorCode::bad_option, "the splits must have shares that add up to 1");
  }
  double so_far = 0;
  std::size_t given = 0;
  return each_of(options.shares, [&](double share) {
    const std::size_t end =
        std::llround((so_far += share) / total * static_cast<double>(options.count));
    return Split{end - std::exchange(given, end)};
  });
}

/// Draws the starts for one round of searches. None has been seen, though two may be the same.
std::vector<Board> next_starts(const Oracle& oracle, const DatasetOptions& options,
                               const BoardSet& seen, Random& random) {
  constexpr int most_repeats = 100'000;
  const Board& goal = oracle.goal();
  const Capabilities can = capabilities(goal.shape(), oracle.metric());
  const bool is_uniform = !options.walk && can.is_packed && can.table != TableKind::none;
  const std::uint64_t walk = options.walk.value_or(oracle.metric().is_single_tile() ? 40 : 20);
  const auto count = std::clamp<std::size_t>((options.count - seen.size()) / 100, 2, 512);
  std::vector<Board> starts;
  StopPoller poller(oracle.stop());
  for (int repeats = 0; starts.size() < count; poller.step(goal.shape().cell_count())) {
    const Board start = is_uniform ? solvable_board(goal, random)
                                   : walk_from(goal, walk, random, oracle.stop()).end;
    if (!seen.contains(start)) {
      starts.push_back(start);
      repeats = 0;
    } else if (!is_uniform && ++repeats == most_repeats) {
      throw InputError(ErrorCode::too_many,
                       fmt::format("scrambles of {} give only {}", counted(walk, "move"),
                                   counted(seen.size(), "board")));
    }
  }
  return starts;
}

}  // namespace

std::vector<std::vector<LabelledBoard>> draw_dataset(const Oracle& oracle,
                                                     const DatasetOptions& options) {
  const Shape shape = oracle.goal().shape();
  const auto most = std::min(4 * most_cells_held / shape.cell_count(), half_of_all(shape));
  if (options.count > most) {
    throw InputError(ErrorCode::too_many,
                     "on this size a data set has at most " + counted(most, "board"),
                     {{"limit", std::to_string(most)}});
  }
  std::vector<Split> splits = empty_splits(options);
  Random random(options.seed);
  for (BoardSet seen; seen.size() < options.count;) {
    const std::vector<Board> starts = next_starts(oracle, options, seen, random);
    std::vector<std::vector<LabelledBoard>> found(starts.size());
    parallel_for(starts.size(), options.effort.threads, [&](std::size_t i, int worker) {
      oracle.stop().throw_if_due();
      found[i] = on_optimal_paths(oracle, starts[i], options.effort);
      if (worker == 0 && options.progress) {
        options.progress(static_cast<double>(seen.size()) / static_cast<double>(options.count));
      }
    });
    for (std::vector<LabelledBoard>& boards : found) {
      // What a split has no room for goes to no other, which would then have its neighbours.
      Split& split = *std::ranges::min_element(splits, {}, &Split::fullness);
      for (const LabelledBoard& each : random.shuffled(std::move(boards))) {
        if (split.boards.size() < split.wanted && seen.insert(each.board)) {
          split.boards.push_back(each);
        }
      }
    }
  }
  return each_of(splits, [&](const Split& split) { return random.shuffled(split.boards); });
}

}  // namespace tilebase
