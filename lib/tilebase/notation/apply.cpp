#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/notation/moves.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

Board apply_moves(const Board& start, const ParsedMoves& moves, Notation notation) {
  const auto [board, made] = follow_path(start, moves.moves);
  if (made == std::max(moves.written, moves.moves.size())) {
    return board;
  }
  const std::string move =
      made < moves.moves.size()
          ? format_moves(board, std::span(moves.moves).subspan(made, 1), notation)
          : "";
  throw InputError(ErrorCode::illegal_move,
                   fmt::format("move {}{} is illegal on {}: {}", with_commas(made + 1),
                               move.empty() ? "" : " (" + move + ")", short_form(board),
                               made < moves.moves.size() ? "the blank is at the edge"
                                                         : "its tile cannot slide into the blank"),
                   {{"board", to_string(board)}, {"move", move}});
}

}  // namespace tilebase
