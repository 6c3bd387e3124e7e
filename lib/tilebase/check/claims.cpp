#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tilebase/check/grade.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// A Trail turns the boards that a solver prints into moves. The start may be left out, and a board
/// may be printed twice running. Whatever else is printed is passed over.
class Trail : public ReadSink {
 public:
  explicit Trail(const Board& start) : start_(start) {}

  void board(const InputBoard& input) override {
    if (input.board.shape() == start_.shape() &&
        (boards_.empty() || boards_.back() != input.board)) {
      boards_.push_back(input.board);
    }
  }
  void error(std::size_t /*line*/, const InputError& /*cause*/) override {}

  Claim claim() && {
    if (boards_.empty()) {
      throw InputError(ErrorCode::bad_move, "there is no board in it");
    }
    if (boards_.front() != start_ && boards_.back() == start_) {
      std::ranges::reverse(boards_);  // The solver printed its path from the goal backwards.
    }
    if (boards_.front() != start_) {
      boards_.insert(boards_.begin(), start_);
    }
    Claim claim{.kind = Claim::Kind::moves, .length = boards_.size() - 1};
    for (std::size_t i = 0; i + 1 < boards_.size(); ++i) {
      const auto* move =
          std::ranges::find(all_moves, boards_[i + 1], [&](Move m) { return boards_[i].moved(m); });
      if (move == all_moves.end()) {
        break;
      }
      claim.moves.push_back(*move);
    }
    return claim;
  }

 private:
  Board start_;
  std::vector<Board> boards_;
};

Claim read_trail(const Board& start, std::string_view text, const ReadOptions& options) {
  require_packable(start.shape());  // The reader takes no larger board.
  Trail trail(start);
  read_boards(text,
              {.size = start.shape(),
               .blank = options.blank,
               .column_major = options.column_major,
               .ignore_counts = true,
               .ignore_goals = true},
              trail);
  return std::move(trail).claim();
}

bool means_length(std::uint64_t number, const AnswerFormat& format) {
  if (format.kind != AnswerKind::any) {
    return format.kind == AnswerKind::length || number == 0;  // No tile is 0.
  }
  return format.notation != Notation::number || number == 0;
}

Claim read_text(const Board& start, std::string_view answer, const AnswerFormat& format) {
  const std::string_view text = trimmed(answer);
  if (lowercase(last_nonempty_line(text)) == "unsolvable") {
    return {.kind = Claim::Kind::unsolvable};
  }
  if (format.kind == AnswerKind::boards && !text.empty()) {
    return read_trail(start, answer, format.boards);  // Its first row may begin with a gap.
  }
  if (const auto number = whole_number(text); number && means_length(*number, format)) {
    return {.kind = Claim::Kind::length, .length = *number};
  }
  if (format.kind == AnswerKind::length && !text.empty()) {
    throw InputError(ErrorCode::bad_move, "it is not a length");
  }
  ParsedMoves parsed = parse_moves(text, start, format.notation);
  return {.kind = Claim::Kind::moves, .moves = std::move(parsed.moves), .length = parsed.written};
}

}  // namespace

Claim parse_claim(const Board& start, std::string_view answer, const AnswerFormat& format) {
  Claim claim = read_text(start, answer, format);
  claim.answer = trimmed(answer);
  return claim;
}

Claim read_claim(const Board& start, std::string_view answer, const AnswerFormat& format) try {
  return parse_claim(start, answer, format);
} catch (const InputError& error) {
  return {.kind = Claim::Kind::unreadable,
          .answer = std::string(trimmed(answer)),
          .detail = error.what()};
}

Claim make_claim(const Board& /*start*/, Claim claim) { return claim; }

Claim make_claim(const Board& /*start*/, Path moves) {
  const std::size_t length = moves.size();
  return {.kind = Claim::Kind::moves, .moves = std::move(moves), .length = length};
}

Claim make_claim(const Board& start, const SearchResult& result) {
  if (result.outcome == Outcome::limit) {
    return {.kind = Claim::Kind::timeout,
            .detail = fmt::format("it reached its limit of {}",
                                  counted(result.counters.expanded, "node"))};
  }
  return result.outcome == Outcome::solved ? make_claim(start, result.moves)
                                           : Claim{.kind = Claim::Kind::unsolvable};
}

Claim make_claim(const Board& start, std::string_view answer, Notation notation) {
  return read_claim(start, answer, {.notation = notation});
}

}  // namespace tilebase
