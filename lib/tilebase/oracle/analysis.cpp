#include <algorithm>
#include <unordered_map>

#include "tilebase/oracle/link.hpp"
#include "tilebase/oracle/oracle.hpp"
#include "tilebase/search/heuristic.hpp"
#include "tilebase/support/stopping.hpp"

namespace tilebase {
namespace {

template <typename DistanceAfter>
std::vector<Option> ranked_options(const Board& board, DistanceAfter distance_after) {
  std::vector<Option> options;
  for (const Move move : all_moves) {
    if (const auto next = board.moved(move)) {
      options.push_back({.move = move,
                         .tile = board.at(next->blank()),
                         .board = *next,
                         .distance = distance_after(move)});
    }
  }
  std::ranges::stable_sort(options, {}, &Option::distance);
  return options;
}

/// Counts the optimal paths a layer at a time. Nothing if the table leads to a dead end.
std::optional<std::uint64_t> count_paths(const Oracle& oracle, const Board& start, int distance) {
  std::unordered_map<Board, std::uint64_t> layer{{start, 1}};
  StopPoller poller(oracle.stop());
  while (distance-- > 0) {
    std::unordered_map<Board, std::uint64_t> nearer;
    for (const auto& [board, paths] : layer) {
      poller.step();
      bool leads_on = false;
      for (const Move move : all_moves) {
        if (const auto next = board.moved(move); next && oracle.distance(*next) == distance) {
          nearer[*next] += paths;
          leads_on = true;
        }
      }
      if (!leads_on) {
        return std::nullopt;
      }
    }
    layer = std::move(nearer);
  }
  const bool at_goal = layer.size() == 1 && layer.contains(oracle.goal());
  return at_goal ? std::optional(layer.begin()->second) : std::nullopt;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the distance.
void list_paths(const Oracle& oracle, const Board& board, std::size_t most, Path& path,
                Analysis& analysis, StopPoller& poller) {
  poller.step();
  const int left = analysis.distance - static_cast<int>(path.size());
  if (left == 0 && analysis.solutions.size() < most) {
    analysis.solutions.push_back(path);
  }
  for (const Move move : all_moves) {
    const auto next = board.moved(move);
    if (next && analysis.solutions.size() < most && oracle.distance(*next) == left - 1) {
      path.push_back(move);
      list_paths(oracle, *next, most, path, analysis, poller);
      path.pop_back();
    }
  }
}

/// From all the optimal paths: a move is one nearer if a path starts with it, and else one farther.
Analysis from_all_paths(const Board& board, std::vector<Path> paths, std::size_t most) {
  const auto distance = static_cast<int>(paths.front().size());
  const auto distance_after = [&](Move move) {
    const auto starts_so = [&](const Path& path) { return !path.empty() && path.front() == move; };
    return distance + (std::ranges::any_of(paths, starts_so) ? -1 : 1);
  };
  Analysis analysis{.outcome = Outcome::solved,
                    .distance = distance,
                    .options = ranked_options(board, distance_after),
                    .solution_count = paths.size()};
  std::ranges::sort(paths);
  paths.resize(std::min(paths.size(), most));
  analysis.solutions = std::move(paths);
  return analysis;
}

}  // namespace

Analysis Oracle::analyse(const Board& board, std::size_t max_solutions, const Effort& effort) const
    try {
  if (!is_solvable(board, goal_)) {
    return {.outcome = Outcome::unsolvable,
            .options = ranked_options(board, [](Move) { return std::nullopt; })};
  }
  if (!is_complete()) {
    auto [result, paths] = link_->search(board, effort, Link::Wanted::every_path, stop_);
    return result.finished ? from_all_paths(board, std::move(paths), max_solutions)
                           : Analysis{.outcome = Outcome::limit, .distance = result.bound};
  }
  Analysis analysis{
      .outcome = Outcome::solved,
      .distance = static_cast<int>(path(board).value().size()),
      .options = ranked_options(board, [&](Move move) { return distance(board.after(move)); })};
  const auto count = count_paths(*this, board, analysis.distance);
  if (!count) {
    link_->complete(stop_)->table.bytes().report_damage("falling distances lead to a dead end");
  }
  analysis.solution_count = *count;
  Path moves;
  StopPoller poller(stop_);
  list_paths(*this, board, max_solutions, moves, analysis, poller);
  return analysis;
} catch (const Stopped&) {
  return {.outcome = Outcome::limit,
          .distance = estimate(Heuristic::linear_conflict, board, goal_)};
}

}  // namespace tilebase
