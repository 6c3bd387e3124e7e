#pragma once

#include <algorithm>

#include "tilebase/claim/printed_text.hpp"
#include "tilebase/claim/task.hpp"
#include "tilebase/claim/wrapping.hpp"
#include "tilebase/notation/cells.hpp"
#include "tilebase/notation/written_moves.hpp"
#include "tilebase/puzzle/board_set.hpp"

namespace tilebase {

/// A PrintedBoard is a board of the task's size that was found among other text.
struct PrintedBoard {
  Board board;
  std::size_t line;              ///< The line of its first row, counted from 0.
  bool follows_heading = false;  ///< Words such as "path:" stand between it and the board before.
};

struct PrintedBoards : ReadSink {
  void board(const InputBoard& input) override { boards.push_back({input.board, input.line}); }
  void error(std::size_t /*line*/, const InputError& cause, const KeptFields& /*kept*/) override {
    lost_board = cause.facts().contains("gap") ? cause : lost_board;
  }

  std::vector<PrintedBoard> boards;
  /// The error of a grid that may be right, though its gap cannot be placed. Other errors come
  /// from the words and numbers round the boards, and are dropped.
  std::optional<InputError> lost_board;
};

/// A Trail is some boards that were printed one after another, as the path through them.
struct Trail {
  enum class Form : std::uint8_t {
    list,       ///< Each board is one move from the last, so it claims a path.
    cut_short,  ///< A list that ends one move before the goal, as the trace of a direct search
                ///< does.
    jumps,      ///< The trace of a search, or else a path with an illegal move.
    aside       ///< The start and the goal, which may be the question, or an example.
  };

  Claim claim;
  Form form;
};

/// Tells quickly whether the text has the digits that a board of this shape needs.
inline bool may_hold_a_board(std::string_view text, Shape shape) {
  const int cells = shape.cell_count();
  // The cells of a large board need marks between them, which a long column of tiles lacks.
  const auto is_mark = [](char c) { return !is_alphanumeric(c) && c != '\n'; };
  return (cells <= max_cells || std::ranges::count_if(text, is_mark) >= cells / 3) &&
         different_digits(text) >= std::min(cells - 1, 9);
}

/// Returns a line without the words that would lead the reader of boards astray: prose, which it
/// may take for the header of a table, and a remark after a row. Each board gets a line of its own.
inline std::string without_prose(std::string_view line) {
  const auto is_wordy = [](std::string_view part) {
    return std::ranges::none_of(part, is_digit) &&
           std::ranges::any_of(part, [](char c) { return c > 'f' && c < 'x'; });
  };
  const std::size_t remark =
      std::min(line.find(" (", line.find_last_of("0123456789")), line.size());
  line = is_wordy(line.substr(remark)) ? line.substr(0, remark) : line;
  std::string_view step = list_item(line).text;
  if (is_wordy(step)) {
    return "title";
  }
  // "up 123405786" has a board, and "a -> b" has two.
  line = !line.empty() && !is_letter(line.back()) && direction_named(take_word(step)) ? step : line;
  return contains_any(line, "->|→") ? replaced(replaced(line, "->", "\n"), "→", "\n")
                                    : std::string(line);
}

/// Takes text from `folded_output`, and passes over whatever is no board.
inline PrintedBoards boards_in(const Task& task, std::string_view text) {
  PrintedBoards found;
  if (!may_hold_a_board(text, task.start.shape())) {
    return found;
  }
  std::string kept;
  std::vector<std::size_t> numbers;  // The printed line that each kept one came from.
  for (std::size_t number = 0; !text.empty(); ++number) {
    const std::string lines = without_prose(take_line(text)) + '\n';
    kept += lines;
    numbers.insert(numbers.end(), std::ranges::count(lines, '\n'), number);
  }
  const ReadOptions options{.size = task.start.shape(),
                            .blank = lowercase(task.format.boards.blank),
                            .column_major = task.format.boards.column_major,
                            .is_program_output = true,
                            .ignore_goals = true};
  read_boards(kept, options, found);
  for (PrintedBoard& each : found.boards) {
    each.line = numbers.at(each.line - 1);
  }
  return found;
}

using Boards = std::vector<Board>;

/// Returns no moves for a jump. A step that wraps round the edge gets its move too. It is then
/// graded as the illegal move that it is, and the rest of the path is there to show the cause.
inline Path move_between(const Board& from, const Board& to, const Metric& metric) {
  auto move = std::ranges::find(all_moves, to, [&](Move m) { return from.moved(m); });
  for (const Wrap wrap : all_wraps) {
    if (move == all_moves.end()) {
      move = std::ranges::find(all_moves, to, [&](Move m) { return moved_with(wrap, from, m); });
    }
  }
  Path path(move, move + (move == all_moves.end() ? 0 : 1));
  if (metric.is_multi_tile()) {
    metric.for_each_successor(from, [&](const Successor& next) {
      next.board == to ? path.assign(next.tiles, next.move) : void();
    });
  }
  return path;
}

inline bool each_is_beside_an_earlier_one(std::span<const Board> boards) {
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

/// Follows the boards from the start, as far as they go without a jump.
inline Claim path_through(const Task& task, Boards boards) {
  boards.insert(boards.begin(), task.start);
  boards.erase(std::ranges::unique(boards).begin(), boards.end());
  Claim claim{.length = boards.size() - 1};
  for (std::size_t i = 1; i < boards.size(); ++i) {
    const Path move = move_between(boards[i - 1], boards[i], task.metric);
    if (move.empty()) {
      claim.is_order_of_expansion = boards.size() > 2 && each_is_beside_an_earlier_one(boards);
      break;
    }
    claim.moves.insert(claim.moves.end(), move.begin(), move.end());
    claim.length += move.size() - 1;
  }
  return claim;
}

inline Trail trail_of(const Task& task, Boards boards) {
  const auto is_new = [&](const Board& board) { return board != task.start && board != task.goal; };
  if (std::ranges::none_of(boards, is_new)) {
    const bool leaves = std::ranges::count(boards, task.goal) > 0;
    return {path_through(task, {leaves ? task.goal : task.start}), Trail::Form::aside};
  }
  const auto without_echoes = [&](Boards inner) {
    // After the last new board come the start or the goal, which are steps as far as they can be.
    auto end = std::ranges::find_if(inner.rbegin(), inner.rend(), is_new).base();
    const bool passes_start = end != inner.end() && *end == task.start;
    end += passes_start && !move_between(task.start, task.goal, task.metric).empty() ? 1 : 0;
    inner.erase(end + (end == inner.end() ? 0 : 1), inner.end());
    inner.erase(inner.begin(), std::ranges::find_if(inner, is_new));
    return path_through(task, std::move(inner));
  };
  const Claim forwards = without_echoes(boards);
  const Claim backwards =
      task.is_solved_by(forwards) ? forwards : without_echoes({boards.rbegin(), boards.rend()});
  const bool ends_at_start = boards.front() != task.start && boards.back() == task.start;
  Claim claim = task.is_solved_by(backwards) || ends_at_start ? backwards : forwards;
  const bool jumps = claim.moves.size() < claim.length;
  // One board that is not a step after the start is an example, or another goal.
  if (std::ranges::count_if(boards, is_new) == 1 && !task.is_solved_by(claim) &&
      boards.back() != task.goal && (jumps || boards.front() != task.start)) {
    return {std::move(claim), Trail::Form::aside};
  }
  const auto [end, made] = follow_path(task.start, claim.moves);
  const bool is_short = made == claim.length && !move_between(end, task.goal, task.metric).empty();
  const Trail::Form unbroken = is_short ? Trail::Form::cut_short : Trail::Form::list;
  return {std::move(claim), jumps ? Trail::Form::jumps : unbroken};
}

/// Cuts the boards into trails. The start may be left out of one, a board may be printed twice
/// running, and it may run backwards. The start and the goal may be echoed before and after it.
inline std::vector<Trail> trails_through(const Task& task, const PrintedBoards& printed) {
  // A solver whose path holds one board by reference prints the start at every step.
  if (const std::size_t count = printed.boards.size();
      count > 3 && task.start != task.goal &&
      std::cmp_equal(std::ranges::count(printed.boards, task.start, &PrintedBoard::board), count)) {
    return {{{.length = count - 1}, Trail::Form::jumps}};
  }
  std::vector<Trail> trails;
  Boards boards;
  bool is_walk = true;  // The boards so far lead from the start, or back from the goal.
  for (const auto& [board, line, follows_heading] : printed.boards) {
    const Board& last = boards.empty() ? task.start : boards.back();
    const bool is_step = board == last || !move_between(last, board, task.metric).empty();
    // The start begins anew unless it is a step of the walk: it follows an echo, an example, a
    // search's trace or another path. So does any jump after a walk that has reached the goal.
    const bool restarts = board == task.start && board != last &&
                          (!is_step || !is_walk || follows_heading || last == task.goal);
    if (restarts || (last == task.goal && !is_step && is_walk && boards.size() > 2)) {
      trails.push_back(trail_of(task, std::exchange(boards, {})));
      is_walk = restarts;
    } else {
      is_walk = (board == task.goal && boards.size() < 2) || (is_walk && is_step);
    }
    if (boards.empty() || boards.back() != board) {
      boards.push_back(board);
    }
  }
  if (!boards.empty()) {
    trails.push_back(trail_of(task, std::move(boards)));
  }
  for (Trail& trail : trails) {
    if (printed.lost_board && !task.is_solved_by(trail.claim)) {
      trail = {unreadable_claim(*printed.lost_board), Trail::Form::jumps};
    }
  }
  return trails;
}

}  // namespace tilebase
