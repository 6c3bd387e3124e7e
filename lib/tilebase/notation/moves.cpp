#include "tilebase/notation/moves.hpp"

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/notation/cells.hpp"
#include "tilebase/notation/written_moves.hpp"
#include "tilebase/puzzle/mutable_board.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

ParsedMoves parse_moves(std::string_view text, const Board& start, Notation notation,
                        const Metric& metric) {
  const WrittenMoves written = scan_moves(lowercase(plain_text(text)), start.shape(), notation);
  return written.fault ? throw error_for(*written.fault, start.shape(), notation)
                       : make_moves(written.steps, start, metric);
}

std::string format_moves(const Board& start, std::span<const Move> path, Notation notation) {
  if (notation == Notation::blank) {
    return to_string(path);
  }
  if (notation == Notation::tile) {
    return to_string(each_of(path, opposite));
  }
  std::string text;
  MutableBoard board(start);
  for (const Move move : path) {
    const auto tile = board.tile_slid_by(move);
    if (!tile) {
      break;
    }
    text.append(text.empty() ? "" : " ").append(std::to_string(number(*tile)));
    board.make(move);
  }
  return text;
}

std::string in_runs(std::string_view letters) {
  std::string runs;
  while (!letters.empty()) {
    const char first = letters.front();
    const auto run =
        is_letter(first) ? std::min(letters.find_first_not_of(first), letters.size()) : 1;
    runs += first + (run > 1 ? std::to_string(run) : "");
    letters.remove_prefix(run);
  }
  return runs;
}

std::string abbreviate_moves(const Board& start, const Path& path, Notation notation,
                             const Metric& metric, std::size_t longest) {
  const std::size_t end = path.size() <= longest ? path.size() : longest / 5;
  std::string text = format_moves(start, std::span(path).first(end), notation);
  if (end < path.size()) {
    const Board near_end = follow_path(start, std::span(path).first(path.size() - end)).board;
    text += "..." + format_moves(near_end, std::span(path).last(end), notation);
  }
  return metric.is_multi_tile() ? in_runs(text) : text;
}

Board apply_moves(const Board& start, const ParsedMoves& moves, Notation notation) {
  const auto [board, made] = follow_path(start, moves.moves);
  if (made == std::max(moves.written, moves.moves.size())) {
    return board;
  }
  const bool is_at_edge = made < moves.moves.size();
  const std::string move = is_at_edge ? format_moves(board, {&moves.moves[made], 1}, notation) : "";
  const auto* cause =
      is_at_edge ? "the blank is at the edge" : "its tile cannot slide into the blank";
  throw InputError(ErrorCode::illegal_move,
                   fmt::format("move {}{} is illegal on {}: {}", with_commas(made + 1),
                               move.empty() ? "" : " (" + move + ")", short_form(board), cause),
                   {{"board", to_string(board)}, {"move", move}});
}

}  // namespace tilebase
