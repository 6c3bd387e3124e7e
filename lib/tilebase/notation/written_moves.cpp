#include "tilebase/notation/written_moves.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "tilebase/puzzle/mutable_board.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

constexpr std::string_view separators = " \t\n\r\v\f,;.'\"[](){}->|/";

// The lists are in the order of `all_moves`, which the arrows go through several times.
constexpr std::array<std::string_view, all_moves.size()> direction_words{"down", "left", "right",
                                                                         "up"};
constexpr auto arrows = std::to_array<std::string_view>(
    {"↓", "←", "→", "↑", "⬇", "⬅", "➡", "⬆", "⇓", "⇐", "⇒", "⇑", "v", "<", ">", "^"});

constexpr std::string_view words_for_the_blank = "blank|empty|space|zero|gap|hole";
constexpr std::string_view words_before_a_tile = "tile|swap|slide";
constexpr std::string_view filler_words =
    "move|moved|moving|shift|push|go|the|to|into|then|and|with|next|finally|step|start|initial|"
    "none|first|direction|action|goal|complete|done|end|cell|square|it|solve|this|deque";

/// Takes "u" or "up", or their like, off the front of the text.
std::optional<Move> take_direction(std::string_view& text) {
  for (const Move move : all_moves) {
    if (const std::string_view word = direction_words[number(move)];
        text.starts_with(word.front())) {
      // A long path of letters is read much faster if its second letter rules the word out.
      const bool is_word = text.size() > 1 && text[1] == word[1] && text.starts_with(word);
      text.remove_prefix(is_word ? word.size() : 1);
      return move;
    }
  }
  return std::nullopt;
}

bool is_all_directions(std::string_view word) {
  while (take_direction(word)) {
  }
  return word.empty();
}

/// Tells "uldr" from English, and from the ends of "3rd" and "i'll". The word is part of the line.
bool is_move_letters(std::string_view word, std::string_view line) {
  const char before = word.data() == line.data() ? ' ' : line[word.data() - line.data() - 1];
  const bool is_ending = before == '\''
                             ? word.data() - 1 != line.data() && is_letter(*(word.data() - 2))
                             : is_digit(before) && word == "rd";
  return word.find_first_not_of("udlr") == std::string_view::npos && !is_ending &&
         !is_any(word, "dull|url|dll|lru");
}

class MoveScanner {
 public:
  MoveScanner(std::string_view text, Shape shape, Notation notation)
      : rest_(text), shape_(shape), notation_(notation) {}

  WrittenMoves scan() && {
    const std::string_view whole = rest_;
    constexpr std::size_t usual_length = 64;
    moves_.steps.reserve(std::min(whole.size(), usual_length));
    while (!moves_.fault && !rest_.empty()) {
      take_token();
    }
    end_tile();
    drop_arrows_between_words();
    if (!moves_.is_plain && (moves_.steps.empty() || has_stray_tile_)) {
      token_ = whole;
      fail(ErrorCode::bad_move);
    }
    return std::move(moves_);
  }

 private:
  void take_token() {
    token_ = rest_;
    const char c = rest_.front();
    if ((has_ascii_arrows_ || !is_ascii(c)) && take_arrow()) {
      return;
    }
    if (is_digit(c)) {
      take_number();
    } else if (is_letter(c)) {
      take_word();
    } else if (is_one_of(c, separators) || (c == '_' && !moves_.is_plain) ||
               rest_.starts_with("=>") || rest_.starts_with("==>")) {
      rest_.remove_prefix(1);
      if (c == '\n') {
        end_tile();  // A number on a line of its own may be a length, so it is no step's tile.
      }
    } else {
      fail(ErrorCode::bad_move);
    }
  }

  std::string_view take_while(bool (*belongs)(char)) {
    const auto run = rest_.substr(0, std::ranges::find_if_not(rest_, belongs) - rest_.begin());
    rest_.remove_prefix(run.size());
    return run;
  }

  bool take_arrow() {
    const auto arrow = std::ranges::find_if(arrows, [&](auto a) { return rest_.starts_with(a); });
    if (arrow == arrows.end()) {
      return false;
    }
    rest_.remove_prefix(arrow->size());
    moves_.is_plain = false;
    const Move move = all_moves.at((arrow - arrows.begin()) % all_moves.size());
    if (!tile_ && notation_ != Notation::number) {
      arrows_.push_back({.place = moves_.steps.size(), .points_right = move == Move::right});
    }
    add_direction(move);
    return true;
  }

  void take_word() {
    std::string_view word = take_while(is_letter);
    const bool is_directions = is_all_directions(word);
    const bool follows_blank =
        std::exchange(after_blank_, !is_directions && is_any(word, words_for_the_blank));
    if (is_directions) {
      const bool can_repeat = !tile_ && notation_ != Notation::number;
      while (const auto next = take_direction(word)) {
        add_direction(*next);
      }
      if (const auto digits = can_repeat ? take_while(is_digit) : ""; !digits.empty()) {
        repeat_last(whole_number(digits).value_or(max_moves + 1));
      }
    } else if (const auto move = direction_named(word)) {
      moves_.is_plain = false;
      add_direction(*move);
    } else if (after_blank_ || is_any(word, words_before_a_tile) || is_any(word, filler_words)) {
      moves_.is_plain = false;
      expects_tile_ = expects_tile_ || is_any(word, words_before_a_tile) || (tile_ && after_blank_);
      names_blank_ = names_blank_ || after_blank_;
      if (after_blank_) {
        end_tile();  // A direction that follows may be the blank's, as in "slide 3 (blank up)".
      }
      tile_moves_ = !after_blank_ && (tile_moves_ || (word == "tile" && !follows_blank));
      says_who_moves_ = says_who_moves_ || after_blank_ || word == "tile";
    } else {
      fail(ErrorCode::bad_move);
    }
  }

  void take_number() {
    end_tile();
    // Where every tile has one digit, tile numbers need no separators.
    const bool single = notation_ == Notation::number && shape_.cell_count() <= 10;
    const auto value = whole_number(take_while(is_digit));
    const std::string_view marks = notation_ == Notation::number ? ":" : ".):";
    if (value == moves_.count + 1 && !rest_.empty() && is_one_of(rest_.front(), marks)) {
      rest_.remove_prefix(1);  // It numbers the next move, as in "1. up 2. left".
      moves_.is_plain = false;
      return;
    }
    rest_ = single ? token_.substr(1) : rest_;
    const auto tile = single ? std::optional<std::uint64_t>(token_.front() - '0') : value;
    if (tile == 0U && !moves_.is_plain) {
      tile_moves_ = false;  // The blank, as in "move 0 up".
    } else if (tile > 0U && std::cmp_less(*tile, shape_.cell_count())) {
      tile_ = static_cast<Tile>(*tile);
      tile_text_ = token_;
    } else {
      fail(notation_ == Notation::number ? ErrorCode::bad_move : ErrorCode::tile_for_direction);
    }
  }

  /// Ends a tile that has no direction. Unless the notation or a word says that it is a tile, the
  /// number could be anything.
  void end_tile() {
    if (tile_ && (notation_ == Notation::number || expects_tile_)) {
      add({.tile = std::exchange(tile_, {})});
    } else if (tile_) {
      token_ = tile_text_;
      fail(ErrorCode::tile_for_direction);
    }
  }

  /// The direction after a tile is that tile's, as in "8D". With tile numbers it is not needed. In
  /// "swap the blank with 8 (up)" it could be either's, and the tile alone tells the move.
  void add_direction(Move move) {
    moves_.is_plain = moves_.is_plain && !tile_;
    if (notation_ == Notation::number) {
      tile_ ? end_tile() : fail(ErrorCode::bad_move);
    } else if (tile_ && names_blank_) {
      end_tile();
    } else {
      add({.direction = tile_ || tile_moves_ ? opposite(move) : move,
           .tile = std::exchange(tile_, {})});
    }
  }

  /// Tells whether two steps are so unlike that they may not be two moves. In "2 R R" the number is
  /// a length, and "up (swap with 3)" says one move twice.
  [[nodiscard]] bool changes_form(const WrittenStep& before, const WrittenStep& step) const {
    return before.tile ? !step.tile && (!before.direction || !says_who_moves_) : !step.direction;
  }

  void add(const WrittenStep& step) {
    const bool is_arrow = !arrows_.empty() && arrows_.back().place == moves_.steps.size();
    has_stray_tile_ = has_stray_tile_ || (!moves_.steps.empty() && !is_arrow &&
                                          changes_form(moves_.steps.back(), step));
    expects_tile_ = names_blank_ = false;
    moves_.steps.push_back(step);
    if (++moves_.count > max_moves) {
      fail(ErrorCode::input_too_large);
    }
  }

  void repeat_last(std::uint64_t times) {
    if (times == 0 || times - 1 > max_moves - moves_.count) {
      fail(times == 0 ? ErrorCode::bad_move : ErrorCode::input_too_large);
    } else {
      moves_.steps.back().times = static_cast<std::uint32_t>(times);
      moves_.count += times - 1;
    }
  }

  /// Among other moves, an arrow only parts two of them ("U → L") or repeats one ("↑ up").
  void drop_arrows_between_words() {
    auto& steps = moves_.steps;
    moves_.has_only_arrows = !steps.empty() && arrows_.size() == steps.size();
    if (moves_.has_only_arrows || moves_.fault) {
      return;
    }
    for (const auto [place, points_right] : arrows_) {
      const auto repeats = [&, at = place](std::size_t other) {
        return other < steps.size() && steps[other] == steps[at];
      };
      if (!points_right && !repeats(place - 1) && !repeats(place + 1)) {
        fail(ErrorCode::bad_move);
      }
    }
    for (const Arrow& arrow : arrows_) {
      steps[arrow.place].times = 0;
    }
    moves_.count -= std::erase_if(steps, [](const WrittenStep& step) { return step.times == 0; });
  }

  void fail(ErrorCode code) {
    constexpr std::size_t shown = 21;
    if (!moves_.fault) {
      moves_.fault = {.code = code, .rest = std::string(token_.substr(0, shown))};
    }
  }

  struct Arrow {
    std::size_t place;
    bool points_right;
  };

  std::string_view rest_;
  std::string_view token_;  ///< The text from the start of the current token on.
  Shape shape_;
  Notation notation_;
  /// Set while a direction is the tile's, and not the blank's.
  bool tile_moves_ = notation_ == Notation::tile;
  /// Among other text ">" is part of "->", and "v" is a letter.
  bool has_ascii_arrows_ =
      notation_ != Notation::number && after_any_of(rest_, "v<>^ \t\r\n,'\"[]").empty();
  bool after_blank_ = false;
  bool names_blank_ = false;  ///< Set once the words of this step have named the blank.
  bool expects_tile_ = false;
  bool says_who_moves_ = false;
  bool has_stray_tile_ = false;
  std::optional<Tile> tile_;  ///< A tile whose direction may follow.
  std::string_view tile_text_;
  std::vector<Arrow> arrows_;
  WrittenMoves moves_;
};

}  // namespace

std::optional<Move> direction_named(std::string_view word) {
  for (const Move move : all_moves) {
    if (const std::string_view name = direction_words[number(move)]; word.starts_with(name)) {
      return is_any(word.substr(name.size()), "|ward|wards") ? std::optional(move) : std::nullopt;
    }
  }
  return std::nullopt;
}

bool mentions_a_move(std::string_view line) {
  std::string_view text = line;
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (text.starts_with(" left") && is_any(word, "nodes|states")) {
      take_word(text);
    } else if (direction_named(word) || is_any(word, "north|south|east|west") ||
               is_move_letters(word, line)) {
      return true;
    }
  }
  return false;
}

std::vector<std::string> runs_of_moves(std::string_view line) {
  std::vector<std::string> runs(1);
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view next = after_any_of(rest, " ,->'\"");
    const bool is_joined = !next.empty() && is_letter(next.front());
    const std::string_view word = take_word(rest);
    const bool is_move = direction_named(word) || (!word.empty() && is_move_letters(word, line));
    if (!runs.back().empty() && (!is_joined || !(is_move || word == "then" || word == "and"))) {
      runs.emplace_back();
    }
    runs.back() += is_move ? word.substr(0, direction_named(word) ? 1 : word.size()) : "";
  }
  std::erase_if(runs, [](std::string run) {
    std::ranges::sort(run);
    return run.size() < 2 || is_any(run, "du|lr|dlru");
  });
  return runs;
}

WrittenMoves scan_moves(std::string_view text, Shape shape, Notation notation) {
  return MoveScanner(text, shape, notation).scan();
}

InputError error_for(const WrittenMoves::Fault& fault, Shape shape, Notation notation) {
  if (fault.code == ErrorCode::input_too_large) {
    return {fault.code, fmt::format("there are more than {} moves", with_commas(max_moves))};
  }
  const std::string place = echo(fault.rest, 20);
  return {fault.code,
          notation == Notation::number
              ? fmt::format("cannot read a tile from 1 to {} at {}", shape.cell_count() - 1, place)
              : fmt::format("cannot read a move at {}; moves are U, D, L and R", place)};
}

ParsedMoves make_moves(std::span<const WrittenStep> steps, const Board& start,
                       const Metric& metric) {
  ParsedMoves parsed{.moves = {}, .written = 0};
  parsed.moves.reserve(steps.size());
  std::optional<MutableBoard> board;  // Only a tile's number needs one.
  std::size_t made = 0;
  const int reach = metric.is_multi_tile() ? max_side : 1;
  for (const WrittenStep& step : steps) {
    const bool is_on_course = parsed.written == parsed.moves.size();
    parsed.written += step.times;
    if (is_on_course && !step.tile) {
      parsed.moves.insert(parsed.moves.end(), step.times, step.direction.value());
    } else if (is_on_course) {
      MutableBoard& here = board ? *board : board.emplace(start);
      while (made < parsed.moves.size()) {
        here.make(parsed.moves[made++]);
      }
      for (const Move move : all_moves) {
        const int tiles =
            step.direction.value_or(move) == move ? here.moves_to(*step.tile, move, reach) : 0;
        parsed.moves.insert(parsed.moves.end(), tiles, move);
        parsed.written += std::max(tiles - 1, 0);
      }
    }
  }
  return parsed;
}

}  // namespace tilebase
