#include "tilebase/oracle/distance_source.hpp"

#include "tilebase/support/stopping.hpp"

namespace tilebase {
namespace {

constexpr std::string_view dead_end = "falling distances lead to a dead end";

using DistanceOf = std::function<int(const Board&)>;

/// Follows the falling distances from a board that `path` has led to. It counts the optimal paths
/// and lists the first `most`. Returns false at a dead end.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the distance.
bool add_paths(const Board& board, const Board& goal, const DistanceOf& distance_of,
               std::size_t most, Path& path, Analysis& analysis) {
  const int left = analysis.distance - static_cast<int>(path.size());
  if (left == 0 && analysis.solution_count++ < most) {
    analysis.solutions.push_back(path);
  }
  bool leads_on = left == 0 && board == goal;
  for (const Move move : all_moves) {
    if (const auto next = board.moved(move); next && distance_of(*next) == left - 1) {
      path.push_back(move);
      if (leads_on = add_paths(*next, goal, distance_of, most, path, analysis); !leads_on) {
        break;
      }
      path.pop_back();
    }
  }
  return leads_on;
}

[[noreturn]] void refuse_without_complete_table(Shape shape) {
  const std::string cause = has_complete_table(shape)
                                ? "a live oracle has no table"
                                : describe_count(shape) + " and no complete table";
  throw InputError(
      ErrorCode::no_complete_table,
      cause + ", so there is no histogram, and its boards cannot be listed by distance",
      {{"size", to_string(shape)}});
}

}  // namespace

void require_complete_table(Shape shape) {
  if (!has_complete_table(shape)) {
    refuse_without_complete_table(shape);
  }
}

std::vector<Option> ranked_options(const Board& board,
                                   const std::function<std::optional<int>(Move)>& distance_after) {
  std::vector<Option> options;
  for (const Move move : all_moves) {
    if (const auto next = board.moved(move)) {
      options.push_back({move, board.at(next->blank()), *next, distance_after(move)});
    }
  }
  std::ranges::stable_sort(options, {}, &Option::distance);
  return options;
}

Measure DistanceSource::measure(const Board& board, const Effort& effort, const Stop& stop) const {
  const Answer answer = solve(board, effort, stop);
  return {.outcome = answer.outcome, .distance = answer.distance};
}

int DistanceSource::distance_of(const Board& board, const Effort& effort, const Stop& stop) const {
  const Measure result = measure(board, effort, stop);
  throw_at_limit(result.outcome, stop);
  return result.distance;
}

Answer DistanceSource::first_solution(const Board& board, const Effort& effort,
                                      const Stop& stop) const {
  const auto [outcome, distance] = measure(board, effort, stop);
  Answer answer{.outcome = outcome, .distance = distance};
  Board here = board;
  for (int left = outcome == Outcome::solved ? distance : 0; left > 0; --left) {
    const auto* move = std::ranges::find_if(all_moves, [&](Move each) {
      const auto next = here.moved(each);
      return next && distance_of(*next, effort, stop) == left - 1;
    });
    if (move == all_moves.end()) {
      report_damage(dead_end, stop);
    }
    answer.moves.push_back(*move);
    here = here.after(*move);
  }
  return answer;
}

MoveFlags DistanceSource::optimal_moves(const Board& board, const Stop& stop) const {
  const Effort& effort = no_limit();
  const Measure here = measure(board, effort, stop);
  throw_at_limit(here.outcome, stop);
  MoveFlags flags{};
  for (const Move move : all_moves) {
    const auto next = here.outcome == Outcome::solved ? board.moved(move) : std::nullopt;
    flags[number(move)] = next && distance_of(*next, effort, stop) < here.distance;
  }
  return flags;
}

Analysis DistanceSource::analyse(const Board& board, std::size_t max_solutions,
                                 const Effort& effort, const Stop& stop) const {
  const Answer answer = solve(board, effort, stop);
  Analysis analysis{.outcome = answer.outcome, .distance = answer.distance};
  if (answer.outcome == Outcome::limit) {
    return analysis;
  }
  StopPoller poller(stop);
  const Effort quietly{.max_nodes = effort.max_nodes};
  const auto measured = [&](const Board& each) {
    poller.step();
    return distance_of(each, quietly, stop);
  };
  try {
    analysis.options = ranked_options(board, [&](Move m) { return measured(board.after(m)); });
    if (Path path; !add_paths(board, goal_, measured, max_solutions, path, analysis)) {
      report_damage(dead_end, stop);
    }
    return analysis;
  } catch (const Stopped&) {
    return {.outcome = Outcome::limit, .distance = answer.distance};
  }
}

std::vector<std::uint64_t> DistanceSource::histogram(const Stop& /*stop*/) const {
  refuse_without_complete_table(goal_.shape());
}

void DistanceSource::for_each_board(DistanceRange /*distances*/, const Stop& /*stop*/,
                                    const std::function<void(const Board&)>& /*visit*/) const {
  refuse_without_complete_table(goal_.shape());
}

void DistanceSource::report_damage(std::string_view cause, const Stop& /*stop*/) const {
  throw DatabaseError(ErrorCode::database_damaged, std::string(cause));
}

}  // namespace tilebase
