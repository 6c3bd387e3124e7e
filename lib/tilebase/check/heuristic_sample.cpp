#include "tilebase/check/heuristic_sample.hpp"

#include "tilebase/check/candidates.hpp"
#include "tilebase/error.hpp"
#include "tilebase/puzzle/board_set.hpp"
#include "tilebase/store/store.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {
namespace {

constexpr std::uint64_t usual_count = 2000;

/// Most faults show near the goal, where an estimate has little room below the distance. So the
/// boards are the ends of random walks from the goal, and short walks are the commonest.
std::vector<Board> walked_boards(const Oracle& oracle, std::uint64_t count, std::uint64_t seed) {
  // Without a complete table each distance is a search, whose cost rises steeply with it.
  const std::uint64_t longest = oracle.is_complete() ? 200 : 64;
  Random random(seed);
  std::vector<Board> boards;
  BoardSet drawn;
  StopPoller poller(oracle.stop());
  // A walk that ends on a known board is made longer, since short ones soon run out.
  for (std::uint64_t extra = 0; boards.size() < count; poller.step()) {
    const std::uint64_t moves =
        boards.empty() ? 0 : std::min(random.below(longest), random.below(longest));
    const Board board = random_walk(oracle.goal(), moves + extra, random);
    const bool is_new = drawn.insert(board);
    extra = is_new ? 0 : std::min(extra + 1, longest);
    if (is_new) {
      boards.push_back(board);
    }
  }
  return boards;
}

}  // namespace

HeuristicSample::HeuristicSample(const Oracle& oracle, const HeuristicOptions& options) {
  const Shape shape = oracle.goal().shape();
  if (!options.boards.empty()) {
    take_with_neighbours(options.boards, oracle.goal());
  } else if (require_table(shape); can_list_all(shape) && options.count.value_or(solvable_count(
                                                              shape)) >= solvable_count(shape)) {
    take_all(oracle);
  } else {
    const std::uint64_t count = std::max<std::uint64_t>(options.count.value_or(usual_count), 1);
    require_drawable(shape, count);
    take_with_neighbours(walked_boards(oracle, count, options.seed), oracle.goal());
  }
  distances_.resize(boards_.size());
  constexpr std::size_t look_ups_a_job = 4096;
  const std::size_t each = can_list_all(shape) ? look_ups_a_job : 1;
  parallel_for((boards_.size() + each - 1) / each, options.threads, [&](std::size_t job, int) {
    oracle.stop().throw_if_due();
    for (std::size_t i = job * each; i < std::min((job + 1) * each, boards_.size()); ++i) {
      distances_[i] = oracle.distance(boards_[i]).value();
    }
  });
}

std::optional<std::size_t> HeuristicSample::find(const Board& board) const {
  if (index_) {
    return indexed_places_[index_->find(board.packed()).value()];
  }
  const auto found = places_.find(board);
  return found == places_.end() ? std::nullopt : std::optional(found->second);
}

void HeuristicSample::take_all(const Oracle& oracle) {
  boards_ = oracle.boards_at({});
  indexed_places_.resize(index_.emplace(oracle.goal()).size());
  StopPoller poller(oracle.stop());
  for (std::uint32_t place = 0; place < boards_.size(); ++place, poller.step()) {
    indexed_places_[index_->find(boards_[place].packed()).value()] = place;
  }
}

void HeuristicSample::take_with_neighbours(std::span<const Board> boards, const Board& goal) {
  for (const Board& board : boards) {
    if (is_solvable(board, goal)) {
      add(board);
      for (const Move move : all_moves) {
        add(board.moved(move).value_or(board));
      }
    }
  }
  if (boards_.empty()) {
    throw InputError(ErrorCode::bad_option,
                     "none of the boards can reach the goal, so none has a distance to estimate",
                     {{"option", "boards"}});
  }
  goal_is_extra_ = add(goal);
}

bool HeuristicSample::add(const Board& board) {
  const bool is_new = places_.emplace(board, boards_.size()).second;
  if (is_new) {
    boards_.push_back(board);
  }
  return is_new;
}

}  // namespace tilebase
