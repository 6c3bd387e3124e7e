#include "tilebase/notation/moves.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/notation/cells.hpp"
#include "tilebase/puzzle/mutable_board.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

constexpr std::string_view separators = " \t\n\r\v\f,;.'\"[](){}->|/";
constexpr std::array<std::string_view, all_moves.size()> move_words{"down", "left", "right", "up"};

bool skip_separators(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  return !text.empty();
}

std::string_view take_digits(std::string_view& text) {
  const auto digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

void require_room(std::size_t have, std::uint64_t more) {
  if (more > max_moves - have) {
    throw InputError(ErrorCode::input_too_large,
                     fmt::format("there are more than {} moves", with_commas(max_moves)));
  }
}

Move take_direction(std::string_view& text) {
  for (const Move move : all_moves) {
    if (const std::string_view word = move_words[number(move)]; text.front() == word.front()) {
      text.remove_prefix(text.starts_with(word) ? word.size() : 1);
      return move;
    }
  }
  throw InputError(
      is_digit(text.front()) ? ErrorCode::tile_for_direction : ErrorCode::bad_move,
      fmt::format("cannot read a move at {}; moves are U, D, L and R", echo(text, 20)));
}

Path read_directions(std::string_view text, Notation notation) {
  Path path;
  while (skip_separators(text)) {
    const Move move = take_direction(text);
    const std::string_view digits = take_digits(text);
    const std::uint64_t times = digits.empty() ? 1 : whole_number(digits).value_or(max_moves + 1);
    if (times == 0) {
      throw InputError(ErrorCode::bad_move, "a move cannot be repeated 0 times");
    }
    require_room(path.size(), times);
    path.insert(path.end(), times, notation == Notation::tile ? opposite(move) : move);
  }
  return path;
}

Tile take_tile(std::string_view& text, Shape shape) {
  const std::string_view rest = text;
  // Where every tile has one digit, they need no separators.
  const bool single_digits = shape.cell_count() <= 10 && is_digit(text.front());
  const std::string_view digits = single_digits ? text.substr(0, 1) : take_digits(text);
  text = rest.substr(digits.size());
  const auto tile = whole_number(digits);
  if (!tile || *tile == 0 || *tile >= static_cast<std::uint64_t>(shape.cell_count())) {
    throw InputError(ErrorCode::bad_move, fmt::format("cannot read a tile from 1 to {} at {}",
                                                      shape.cell_count() - 1, echo(rest, 20)));
  }
  return static_cast<Tile>(*tile);
}

ParsedMoves read_tiles(std::string_view text, const Board& start) {
  MutableBoard board(start);
  ParsedMoves parsed{.moves = {}, .written = 0};
  while (skip_separators(text)) {
    const Tile tile = take_tile(text, start.shape());
    require_room(parsed.written, 1);
    const auto* move =
        std::ranges::find_if(all_moves, [&](Move m) { return board.tile_slid_by(m) == tile; });
    if (parsed.written++ == parsed.moves.size() && move != all_moves.end()) {
      parsed.moves.push_back(*move);
      board.make(*move);
    }
  }
  return parsed;
}

}  // namespace

ParsedMoves parse_moves(std::string_view text, const Board& start, Notation notation) {
  const std::string plain = lowercase(plain_text(text));
  if (notation == Notation::number) {
    return read_tiles(plain, start);
  }
  Path path = read_directions(plain, notation);
  const std::size_t written = path.size();
  return {.moves = std::move(path), .written = written};
}

std::string format_moves(const Board& start, std::span<const Move> path, Notation notation) {
  if (notation == Notation::blank) {
    return to_string(path);
  }
  std::string text;
  if (notation == Notation::tile) {
    for (const Move move : path) {
      text += letter(opposite(move));
    }
    return text;
  }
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

std::string abbreviate_moves(const Board& start, const Path& path, Notation notation,
                             std::size_t longest) {
  const std::size_t end = longest / 5;
  if (path.size() <= longest) {
    return format_moves(start, path, notation);
  }
  const Board near_end = follow_path(start, std::span(path).first(path.size() - end)).board;
  return fmt::format("{}...{}", format_moves(start, std::span(path).first(end), notation),
                     format_moves(near_end, std::span(path).last(end), notation));
}

}  // namespace tilebase
