#pragma once

#include <fmt/format.h>

#include "tilebase/check/heuristic_check.hpp"
#include "tilebase/error.hpp"
#include "tilebase/oracle/listing.hpp"
#include "tilebase/oracle/scramble.hpp"
#include "tilebase/puzzle/board_set.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/table/board_index.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {

inline constexpr std::uint32_t no_place = std::numeric_limits<std::uint32_t>::max();

/// Returns the distance of a solvable board. A size with no table gets the usual limit for that.
inline int proved_distance(const Oracle& oracle, const Board& board) {
  const Answer answer = oracle.measure(board, Effort::usual_for(board.shape(), oracle.metric()));
  if (!answer.distance) {
    oracle.stop().throw_if_due();
    throw Stopped(ErrorCode::search_limit,
                  fmt::format("no estimate for {} can be judged, since its distance could not be "
                              "proved; it is at least {}",
                              short_form(board), answer.lower_bound));
  }
  return *answer.distance;
}

/// Most faults show near the goal, where an estimate has little room below the distance. So the
/// boards are the ends of random walks from the goal, and short walks are the commonest.
inline std::vector<Board> walked_boards(const Oracle& oracle, std::uint64_t count,
                                        std::uint64_t seed) {
  // Without a complete table each distance is a search, whose cost rises steeply with it.
  const std::uint64_t provable = oracle.metric().is_single_tile() ? 40 : 20;
  const std::uint64_t longest_searched =
      is_always_proved(oracle.goal().shape(), oracle.metric()) ? 64 : provable;
  const std::uint64_t longest = oracle.is_complete() ? 200 : longest_searched;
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

/// A HeuristicSample has the boards on which a heuristic is asked for its estimate: every solvable
/// one, or some with all their neighbours. The goal is always among them.
class HeuristicSample {
 public:
  /// An Edge is a move between two of the boards. It stands for the move back too.
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    Tile tile;
    Move move;
  };

  /// Throws InputError if the options do not suit the size, or Stopped.
  HeuristicSample(const Oracle& oracle, const HeuristicOptions& options) {
    const Shape shape = oracle.goal().shape();
    if (!options.boards.empty()) {
      take_with_neighbours(options.boards, oracle);
    } else if (capabilities(shape).is_listable &&
               options.count.value_or(solvable_count(shape)) >= solvable_count(shape)) {
      take_all(oracle);
    } else {
      // A board of over 500 cells is slow to hand to a heuristic, so there are fewer of them.
      const std::uint64_t usual = std::min(2000, 1'000'000 / shape.cell_count());
      const std::uint64_t count = std::max<std::uint64_t>(options.count.value_or(usual), 1);
      require_holdable(shape, count);
      take_with_neighbours(walked_boards(oracle, count, options.seed), oracle);
    }
  }

  /// Finds the distances, the edges and the Manhattan distances, which is most of the work. Throws
  /// Stopped.
  [[gnu::flatten]] void measure(const Oracle& oracle, int threads) {
    const bool is_looked_up = capabilities(oracle.goal().shape()).is_listable;
    distances.resize(boards.size());
    parallel_for(is_looked_up ? 0 : boards.size(), threads, [&](std::size_t i, int /*worker*/) {
      oracle.stop().throw_if_due();
      distances[i] = proved_distance(oracle, boards[i]);
    });
    edges.reserve(2 * boards.size());
    StopPoller poller(oracle.stop());
    for (std::uint32_t from = 0; from < boards.size(); ++from, poller.step()) {
      distances[from] = is_looked_up ? oracle.distance(boards[from]).value() : distances[from];
      const auto add_edge = [&](const Successor& next) {
        if (const std::uint32_t to = find(next.board); to != no_place) {
          edges.push_back({from, to, next.tile, next.move});
        }
      };
      oracle.metric().for_each_successor(boards[from], add_edge,
                                         std::array{Move::down, Move::right});
    }
    manhattan = each_of(boards, estimator(Heuristic::manhattan, oracle.goal(), oracle.metric()));
  }

  [[nodiscard]] HeuristicReport::Estimate at(std::size_t place) const {
    return {boards[place], distances[place], estimates[place]};
  }

  /// Returns the place of a solvable board in `boards`, or `no_place`.
  [[nodiscard]] std::uint32_t find(const Board& board) const {
    return index_ ? static_cast<std::uint32_t>(index_->find(board.packed()).value())
                  : places_[slot_of(board)];
  }

  std::vector<Board> boards;
  // The next three have an entry for each board.
  std::vector<double> estimates;
  std::vector<int> distances;
  std::vector<double> manhattan;  ///< They spare most look-ups of the built-in heuristics.
  std::vector<Edge> edges;
  bool goal_is_extra = false;  ///< It was added only to learn its estimate, and is the last board.

 private:
  /// Taking the blank on by one cell keeps the order of the tiles, which saves most of the
  /// unranking.
  [[gnu::flatten]] void take_all(const Oracle& oracle) {
    const BoardIndex& index = index_.emplace(oracle.goal());
    boards.reserve(index.size());
    for (const Cell blank : oracle.goal().shape().cells()) {
      oracle.stop().throw_if_due();
      const bool has_same_orders =
          !boards.empty() &&
          index.has_odd_order(blank) == index.has_odd_order(boards.back().blank());
      for (std::size_t i = boards.size(), end = i + index.per_blank(); i < end; ++i) {
        boards.emplace_back(has_same_orders
                                ? boards[i - index.per_blank()].packed().slid_from(blank)
                                : index.board(i));
      }
    }
  }

  void take_with_neighbours(std::span<const Board> chosen, const Oracle& oracle) {
    const Board& goal = oracle.goal();
    const std::size_t lines = goal.shape().rows() + goal.shape().columns();
    const std::size_t most_each = oracle.metric().is_multi_tile() ? lines : 1 + all_moves.size();
    places_.assign(2 * ((chosen.size() * most_each) + 1), no_place);
    StopPoller poller(oracle.stop());
    for (const Board& board : chosen) {
      poller.step();
      if (is_solvable(board, goal)) {
        add(board);
        oracle.metric().for_each_successor(board, [&](const Successor& next) { add(next.board); });
      }
    }
    if (boards.empty()) {
      throw InputError(ErrorCode::bad_option,
                       "none of the boards can reach the goal, so none has a distance to estimate",
                       {{"option", "boards"}});
    }
    goal_is_extra = add(goal);
  }

  bool add(const Board& board) {
    std::uint32_t& place = places_[slot_of(board)];
    const bool is_new = place == no_place;
    if (is_new) {
      place = static_cast<std::uint32_t>(boards.size());
      boards.push_back(board);
    }
    return is_new;
  }

  /// Returns the slot of `places_` that has the board's place, or the free one that would get it.
  [[nodiscard]] std::size_t slot_of(const Board& board) const {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    std::size_t slot = ((board.hash() * golden_ratio) >> 32U) * places_.size() >> 32U;
    while (places_[slot] != no_place && boards[places_[slot]] != board) {
      slot = (slot + 1) % places_.size();
    }
    return slot;
  }

  // All the boards of a goal are in the order of their index, and a sample is hashed. A
  // std::unordered_map would take longer to free than stopped work may take to end.
  std::optional<BoardIndex> index_;
  std::vector<std::uint32_t> places_;
};

}  // namespace tilebase
