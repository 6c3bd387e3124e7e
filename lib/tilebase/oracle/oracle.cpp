#include "tilebase/oracle/oracle.hpp"

#include <algorithm>

#include "tilebase/error.hpp"
#include "tilebase/oracle/link.hpp"
#include "tilebase/oracle/tablebase.hpp"

namespace tilebase {

const CompleteSolver& Oracle::Link::complete() const {
  if (!solver.complete) {
    require_complete_table(solver.patterns->tables.goal().shape());
  }
  return *solver.complete;
}

Oracle::Link::Found Oracle::Link::search(const Board& board, const Board& goal,
                                         const Effort& effort, Wanted wanted) const {
  std::vector<Path> paths;
  const auto result = solver.patterns->search.run(
      route.translation.forward(board), route.translation.forward(goal), route.detour,
      {.max_nodes = effort.max_nodes,
       .on_bound = effort.on_bound,
       .on_path = [&](const Path& path) { route.translation.back(paths.emplace_back(path)); },
       .every_path = wanted == Wanted::every_path});
  return {.result = result, .paths = std::move(paths)};
}

Oracle::Oracle(const Board& goal, Source source, std::shared_ptr<const Link> link)
    : goal_(goal), source_(source), link_(std::move(link)) {}

Oracle Oracle::in_memory(const Board& goal) { return Tablebase().oracle(goal); }

Oracle Oracle::open(const std::filesystem::path& database, const Board& goal) {
  return Tablebase(Database::open(database)).oracle(goal);
}

bool Oracle::is_complete() const { return link_->solver.complete != nullptr; }

std::optional<int> Oracle::distance(const Board& board) const {
  if (!is_complete()) {
    const auto moves = path(board);
    return moves ? std::optional(static_cast<int>(moves->size())) : std::nullopt;
  }
  require_same_shape(board, goal_);
  const auto entry = link_->solver.complete->table.find(link_->route.translation.forward(board));
  return entry ? std::optional(entry->distance) : std::nullopt;
}

std::optional<Path> Oracle::path(const Board& board) const {
  Answer answer = solve(board);
  return answer.outcome == Outcome::solved ? std::optional(std::move(answer.moves)) : std::nullopt;
}

Answer Oracle::solve(const Board& board, const Effort& effort) const {
  require_same_shape(board, goal_);
  if (is_complete()) {
    auto moves = link_->solver.complete->walker.path(link_->route.translation.forward(board));
    if (!moves) {
      return {.outcome = Outcome::unsolvable};
    }
    link_->route.translation.back(*moves);
    const auto length = static_cast<int>(moves->size());
    return {.outcome = Outcome::solved, .distance = length, .moves = std::move(*moves)};
  }
  if (!is_solvable(board, goal_)) {
    return {.outcome = Outcome::unsolvable};
  }
  const auto [result, paths] = link_->search(board, goal_, effort, Link::Wanted::one_path);
  return {.outcome = result.finished ? Outcome::solved : Outcome::limit,
          .distance = result.bound,
          .moves = result.finished ? paths.front() : Path()};
}

std::vector<std::uint64_t> Oracle::histogram() const { return link_->complete().histogram(); }

std::vector<Board> Oracle::boards_at(DistanceRange distances) const {
  std::vector<Rank> ranks;
  link_->complete().table.for_each_within(
      distances.least, distances.most, {},
      [&](const Board& board) { ranks.push_back(rank(link_->route.translation.back(board))); });
  std::ranges::sort(ranks);
  std::vector<Board> boards;
  boards.reserve(ranks.size());
  for (const Rank each : ranks) {
    boards.push_back(unrank(goal_.shape(), each));
  }
  return boards;
}

}  // namespace tilebase
