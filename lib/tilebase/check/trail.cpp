#include "tilebase/check/trail.hpp"

#include <algorithm>

#include "tilebase/check/claims.hpp"
#include "tilebase/check/wrapping.hpp"
#include "tilebase/notation/cells.hpp"
#include "tilebase/puzzle/board_set.hpp"

namespace tilebase {
namespace {

using Boards = std::vector<Board>;

struct PrintedBoards : ReadSink {
  explicit PrintedBoards(Shape wanted) : shape(wanted) {}

  void board(const InputBoard& input) override {
    if (input.board.shape() == shape && (boards.empty() || boards.back() != input.board)) {
      boards.push_back(input.board);
    }
  }
  void error(std::size_t /*line*/, const InputError& cause) override {
    lost_board = cause.facts().contains("gap") ? cause : lost_board;
  }

  Shape shape;
  Boards boards;
  /// This is set for a grid that may be right, though it cannot be read. Other errors come from the
  /// words and numbers round the boards.
  std::optional<InputError> lost_board;
};

/// A step that wraps round the edge gets its move too. It is then graded as the illegal move that
/// it is, and the rest of the path is there to show the cause.
std::optional<Move> move_between(const Board& from, const Board& to) {
  const auto* move = std::ranges::find(all_moves, to, [&](Move m) { return from.moved(m); });
  for (const Wrap wrap : all_wraps) {
    if (move == all_moves.end()) {
      move = std::ranges::find(all_moves, to, [&](Move m) { return moved_with(wrap, from, m); });
    }
  }
  return move == all_moves.end() ? std::nullopt : std::optional(*move);
}

bool each_is_beside_an_earlier_one(std::span<const Board> boards) {
  BoardSet reached;
  reached.insert(boards.front());
  return std::ranges::all_of(boards, [&](const Board& board) {
    const bool was_reached = !reached.insert(board);
    for (const Move move : all_moves) {
      reached.insert(board.moved(move).value_or(board));
    }
    return was_reached;
  });
}

Trail trail_through(const Boards& boards, const Board& goal) {
  Claim claim{.kind = Claim::Kind::moves, .length = boards.size() - 1};
  while (claim.moves.size() < claim.length) {
    const auto move = move_between(boards[claim.moves.size()], boards[claim.moves.size() + 1]);
    if (!move) {
      claim.is_order_of_expansion = boards.size() > 2 && each_is_beside_an_earlier_one(boards);
      break;
    }
    claim.moves.push_back(*move);
  }
  const bool arrives = claim.moves.size() == claim.length && boards.back() == goal;
  return {.claim = std::move(claim), .reaches_goal = arrives};
}

/// Follows the boards, which hold one that is neither the start nor the goal, in their order.
Trail without_echoes(Boards boards, const Board& start, const Board& goal) {
  const auto is_new = [&](const Board& board) { return board != start && board != goal; };
  const auto after_last = std::ranges::find_if(boards.rbegin(), boards.rend(), is_new).base();
  boards.erase(after_last + (after_last == boards.end() ? 0 : 1), boards.end());
  boards.erase(boards.begin(), std::ranges::find_if(boards, is_new));
  // Boards before the start that are no step from it are something else, such as an example.
  if (const auto echo = std::ranges::find(boards, start);
      echo != boards.end() && !move_between(start, boards.front())) {
    boards.erase(boards.begin(), echo + 1);
  }
  boards.insert(boards.begin(), start);
  return trail_through(boards, goal);
}

Trail trail_of(Boards boards, const Board& start, const Board& goal) {
  // A prompt may show one board as an example, before the start.
  const auto leads_to_first = [&](Move move) { return start.moved(move) == boards.front(); };
  if (boards.size() > 2 && boards[1] == start && boards.front() != goal &&
      std::ranges::none_of(all_moves, leads_to_first)) {
    boards.erase(boards.begin());
  }
  if (std::ranges::all_of(boards, [&](const Board& b) { return b == start || b == goal; })) {
    const bool leaves = std::ranges::count(boards, start) < std::ssize(boards);
    Trail trail = trail_through(leaves ? Boards{start, goal} : Boards{start}, goal);
    trail.is_echo = true;
    return trail;
  }
  Trail forwards = without_echoes(boards, start, goal);
  if (forwards.reaches_goal) {
    return forwards;
  }
  Trail backwards = without_echoes({boards.rbegin(), boards.rend()}, start, goal);
  const bool ends_at_start = boards.front() != start && boards.back() == start;
  return backwards.reaches_goal || ends_at_start ? std::move(backwards) : std::move(forwards);
}

}  // namespace

Claim trail_claim(const Board& start, std::span<const Board> boards, const Board& goal) {
  const auto from_start = [&](Boards steps) {
    steps.insert(steps.begin(), start);
    steps.erase(std::ranges::unique(steps).begin(), steps.end());
    return trail_through(steps, goal);
  };
  std::ranges::for_each(boards, [&](const Board& board) { require_same_shape(board, start); });
  const Trail forwards = from_start({boards.begin(), boards.end()});
  const Trail backwards =
      forwards.reaches_goal ? forwards : from_start({boards.rbegin(), boards.rend()});
  return backwards.reaches_goal ? backwards.claim : forwards.claim;
}

bool may_hold_a_board(std::string_view text, Shape shape) {
  const int cells = shape.cell_count();
  // The cells of a large board need marks between them, which a long column of tiles lacks.
  const auto is_mark = [](char c) { return !is_alphanumeric(c) && c != '\n'; };
  return (cells <= max_cells || std::ranges::count_if(text, is_mark) >= cells / 3) &&
         different_digits(text) >= std::min(cells - 1, 9);
}

std::vector<Trail> read_trails(const Board& start, const std::optional<Board>& goal,
                               std::string_view text, const ReadOptions& options) {
  PrintedBoards printed(start.shape());
  read_boards(text,
              {.size = start.shape(),
               .blank = options.blank,
               .column_major = options.column_major,
               .ignore_counts = true,
               .ignore_goals = true},
              printed);
  const Boards& boards = printed.boards;
  if (boards.empty()) {
    return {};
  }
  const bool shows_goal = goal && std::ranges::count(boards, *goal) > 0;
  const Board& far_end = boards.back() == start ? boards.front() : boards.back();
  const Board& end = shows_goal ? *goal : far_end;
  // The start after the goal begins anew: it follows an echo, a search's trace or another path.
  const auto begins_anew = [&](const Board& a, const Board& b) { return a == end && b == start; };
  std::vector<Trail> trails;
  for (auto first = boards.begin(); first != boards.end();) {
    auto last = std::adjacent_find(first, boards.end(), begins_anew);
    last += last == boards.end() ? 0 : 1;
    Trail& trail = trails.emplace_back(trail_of({first, last}, start, end));
    trail.reaches_goal = trail.reaches_goal && (shows_goal || !goal);
    if (printed.lost_board && !trail.reaches_goal) {
      trail = {.claim = unreadable_claim(*printed.lost_board)};
    }
    first = last;
  }
  std::ranges::stable_sort(trails, {}, [](const Trail& trail) {
    return std::tuple(trail.is_echo, !trail.reaches_goal, trail.claim.length == 0);
  });
  return trails;
}

}  // namespace tilebase
