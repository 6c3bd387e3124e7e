#include "tilebase/check/readings.hpp"

#include <algorithm>

#include "tilebase/check/printed_text.hpp"
#include "tilebase/check/vocabulary.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

using PathRank = PathReading::Rank;

/// Takes a number off either end of the text, with the word "moves" or "steps" if that follows it.
std::optional<ListItem> without_count(std::string_view text) {
  const std::size_t first = std::min(text.find_first_of("0123456789"), text.size());
  std::string_view rest = text.substr(first);
  const auto number = take_whole_number(rest);
  rest.remove_prefix(rest.starts_with(" moves") || rest.starts_with(" steps") ? 6 : 0);
  const auto is_marks = [](std::string_view part) { return after_any_of(part, " ,.()[]").empty(); };
  if (!number || (!rest.empty() && is_letter(rest.front()))) {
    return std::nullopt;
  }
  const std::string_view before = text.substr(0, first);
  return is_marks(before) || is_marks(rest)
             ? std::optional(ListItem{number, is_marks(before) ? rest : before})
             : std::nullopt;
}

/// An empty line is an empty path if it stands among a program's short lines, and not in prose.
bool has_empty_path(std::string_view text) {
  constexpr int most_spaces = 4;
  const auto is_short = [](std::string_view line) {
    return std::ranges::count(line, ' ') <= most_spaces && !states_failure(line);
  };
  return (text.starts_with('\n') || contains_any(text, {"\n\n", ": \n"})) &&
         std::ranges::all_of(split(text, '\n'), is_short);
}

/// Removes Markdown's emphasis, and puts each list in brackets on one line.
std::string as_plain_lines(std::string_view text) {
  std::string lines;
  std::size_t opening = std::string::npos;
  for (const char c : text) {
    if (c == ']' && opening != std::string::npos) {
      std::replace(lines.begin() + static_cast<std::ptrdiff_t>(opening), lines.end(), '\n', ' ');
    }
    opening = c == '[' ? lines.size() : opening;
    opening = c == ']' ? std::string::npos : opening;
    if (c != '*' && c != '`' && c != '$') {
      lines += c;
    }
  }
  return lines;
}

/// A LineReader reads the lines of a text in turn. A line is a bare number, moves, or statements.
class LineReader {
 public:
  LineReader(Shape shape, Notation notation, Readings& found)
      : shape_(shape), notation_(notation), found_(found) {}

  void read(std::string_view line, bool is_last) {
    const auto number_before = std::exchange(bare_number_, {});
    const bool follows_moves = std::exchange(had_moves_, false);
    const ListItem item = list_item(line);
    if (const auto number = whole_number(line); number && !is_tile(*number)) {
      bare_number_ = {*number, std::string(line), true, false};
      if (is_last || follows_moves) {
        found_.lengths.push_back(*bare_number_);
      }
    } else if (read_moves(item, is_last)) {
      had_moves_ = true;
      found_.ends_in_moves = is_last;
      if (number_before) {
        found_.lengths.push_back(*number_before);
      }
    } else {
      read_words(line, item);
    }
  }

 private:
  [[nodiscard]] bool is_tile(std::uint64_t number) const {
    return notation_ == Notation::number && number > 0;  // No tile is 0.
  }

  /// Reads moves that a remark may follow, or that have their number beside them, as in "2 R R".
  [[nodiscard]] WrittenMoves moves_in(std::string_view text) const {
    WrittenMoves moves = scan_moves(text, shape_, notation_);
    if (const auto head = moves.fault ? without_remark(text) : text; head.size() < text.size()) {
      moves = scan_moves(head, shape_, notation_);
    }
    if (const auto counted = moves.fault ? without_count(text) : std::nullopt) {
      const WrittenMoves rest = scan_moves(counted->text, shape_, notation_);
      return !rest.fault && counted->number == rest.count ? rest : moves;
    }
    return moves;
  }

  /// In a numbered list a move may be followed by anything that names no other, such as a board.
  bool read_moves(const ListItem& item, bool is_last) {
    WrittenMoves moves = moves_in(item.text);
    if (moves.fault && item.number) {
      const std::size_t end = std::min(item.text.find_first_of(":[("), item.text.size());
      const std::string_view rest = item.text.substr(end);
      moves = mentions_a_move(rest) || repeats_a_move(rest) ? moves
                                                            : moves_in(item.text.substr(0, end));
    }
    if (moves.fault || moves.steps.empty()) {
      return false;
    }
    if (item.number || moves.count == 1) {
      add_step(std::move(moves), item);
    } else {
      add_path(std::move(moves), item.text,
               is_last ? std::max(next_rank_, PathRank::unlabelled) : next_rank_);
      found_.paths.back().is_last_line = is_last;
    }
    return true;
  }

  void read_words(std::string_view line, const ListItem& item) {
    next_rank_ = PathRank::unlabelled;
    if (list_ && found_.paths[*list_].rank == PathRank::listed_options) {
      list_.reset();
    }
    bool has_moves = false;
    const std::size_t lengths_before = found_.lengths.size();
    const auto statements = statements_in(item.text);
    for (const Statement& statement : statements) {
      has_moves = found_.is_past_limit() || read_statement(statement, item) || has_moves;
    }
    if (statements.empty() && line.starts_with('#')) {
      read_heading(line);
    }
    const bool is_step =
        item.number && contains_any(item.text.substr(0, 6), {"swap ", "slide ", "move "});
    if (!has_moves && (is_step || mentions_a_move(line))) {
      found_.unread_moves = line;
      add_unread_item(item);
    } else if (std::ranges::none_of(line, is_letter) && std::ranges::count_if(line, is_digit) > 1) {
      found_.unread_numbers = line;
    }
    read_counted_moves(line, has_moves);
    withdraw_lengths_after_failure(line, lengths_before);
    found_.unsolvable = states_unsolvable(line) ? std::string(line) : found_.unsolvable;
    found_.may_be_solved = found_.may_be_solved || line == "complete" || line == "solved" ||
                           contains_any(line, {"already", "no moves", "[]"});
  }

  /// In "failed to find a solution by depth = 10" the number is no answer, and nor are those before
  /// it. After such a line, one counts only if it can mean nothing else or speaks of success.
  void withdraw_lengths_after_failure(std::string_view line, std::size_t lengths_before) {
    auto& lengths = found_.lengths;
    if (states_failure(line)) {
      lengths.clear();
      has_failed_ = true;
    } else if (has_failed_ && lengths.size() > lengths_before && !lengths.back().is_sure &&
               !contains_any(line, {"solved", "found"})) {
      lengths.resize(lengths_before);
    }
  }

  void read_heading(std::string_view label) {
    if (names_options(label) || names_a_path(label)) {
      next_rank_ = names_options(label) ? PathRank::listed_options : PathRank::labelled;
      list_.reset();
    }
  }

  /// Returns whether the statement gave moves.
  bool read_statement(const Statement& statement, const ListItem& item) {
    const std::string_view label = statement.label;
    const std::string_view value = bare(statement.value);
    if (value.empty()) {
      read_heading(label);
      found_.may_be_solved = found_.may_be_solved || names_a_path(label);
      return false;
    }
    if (names_options(label) || read_number(label, bare(without_remark(value)))) {
      return false;
    }
    WrittenMoves moves = moves_in(value);
    if (moves.fault) {
      const bool was_meant = moves.fault->code != ErrorCode::bad_move || mentions_a_move(value);
      found_.fault = names_a_path(label) && was_meant ? moves.fault : found_.fault;
      return false;
    }
    if (names_one_move(label) && moves.count == 1) {
      add_step(std::move(moves), {.number = item.number, .text = value});
    } else if (names_a_path(label) && (moves.count > 0 || value.size() <= 3)) {
      add_path(std::move(moves), value, PathRank::labelled);
    } else if (constexpr int most_spaces = 2;
               moves.count > 0 && std::ranges::count(trimmed(label), ' ') <= most_spaces) {
      add_path(std::move(moves), value, PathRank::unlabelled);
    } else {
      return false;
    }
    return true;
  }

  /// Returns whether the value is a number or its absence, which then needs no other reading.
  bool read_number(std::string_view label, std::string_view value) {
    const bool counts =
        contains_any(label, {"number", "length", "count", "total", "cost", "depth"});
    const bool is_about_path =
        (names_a_path(label) ||
         contains_any(label, {"length", "cost", "depth", "distance", "move_count"})) &&
        !names_a_statistic(label);
    if (value == "-1" || value == "none" || value == "null") {
      found_.unsolvable = is_about_path ? std::string(value) : found_.unsolvable;
      return true;
    }
    const auto number = whole_number(value);
    if (number && is_about_path && (counts || !is_tile(*number))) {
      const bool is_sure = contains_any(label, {"move", "length", "cost_of_path", "answer"});
      found_.lengths.push_back(
          {*number, std::string(value), is_sure, !contains_any(label, {"move"})});
    } else if (number && std::cmp_less(*number, shape_.cell_count()) && bare(label) == "tile") {
      tile_ = static_cast<Tile>(*number);
    } else if (number && is_about_path) {
      return false;
    }
    return number.has_value();
  }

  /// Reads a length from words such as "solved in 4 moves", but not from "at least 4 moves". Beside
  /// a path it can only be that path's length.
  void read_counted_moves(std::string_view line, bool has_path) {
    for (const std::string_view noun : {" move", " step"}) {
      const std::string_view before = line.substr(0, line.find(noun));
      const std::string_view digits = before.substr(before.find_last_not_of("0123456789") + 1);
      const std::string_view after =
          line.substr(std::min(before.size() + noun.size(), line.size()));
      // In "nodes=12 moves=4" the word is a label, and the number belongs to the one before.
      const bool is_label =
          after.starts_with("s=") || (after.starts_with("s:") && is_one_of(':', before));
      const auto number =
          before.size() < line.size() && !is_label ? whole_number(digits) : std::nullopt;
      if (number &&
          !contains_any(before, {"than ", "at least", "at most", "within", "about ", "up to "})) {
        const bool is_sure = has_path && after.starts_with('s') && noun == " move";
        found_.lengths.push_back(
            {*number, std::string(digits) + std::string(noun) + "s", is_sure, true});
      }
    }
  }

  static PathReading reading_of(WrittenMoves moves, std::string_view text, PathRank rank) {
    const bool may_point = moves.has_only_arrows && rank == PathRank::unlabelled;
    return {.rank = may_point ? PathRank::arrows : rank,
            .kind = AnswerKind::moves,
            .steps = std::move(moves.steps),
            .count = moves.count,
            .text = std::string(text),
            .fault = std::move(moves.fault)};
  }

  void add_path(WrittenMoves moves, std::string_view text, PathRank rank) {
    found_.paths.push_back(reading_of(std::move(moves), text, rank));
  }

  /// The steps of one list may have other lines between them. It ends where its numbers start
  /// again.
  void add_step(WrittenMoves moves, const ListItem& item) {
    if (const auto tile = std::exchange(tile_, {});
        tile && moves.steps.size() == 1 && !moves.steps.front().tile) {
      // A direction that comes with a tile is that tile's.
      const Move written = moves.steps.front().direction.value();
      moves.steps.front() = {notation_ == Notation::tile ? written : opposite(written), tile};
    }
    const bool starts_again = item.number && *item.number <= last_number_;
    last_number_ = item.number.value_or(last_number_);
    if (list_ && !starts_again && moves.has_only_arrows == list_has_arrows_) {
      found_.paths[*list_].append(reading_of(std::move(moves), item.text, next_rank_));
    } else {
      list_ = found_.paths.size();
      list_has_arrows_ = moves.has_only_arrows;
      add_path(std::move(moves), item.text, next_rank_);
    }
  }

  /// A numbered item that cannot be read spoils its list, which would otherwise lack a move.
  void add_unread_item(const ListItem& item) {
    if (item.number) {
      const WrittenMoves::Fault fault{.code = ErrorCode::bad_move, .rest = std::string(item.text)};
      add_step({.count = 1, .fault = fault}, item);
    }
  }

  Shape shape_;
  Notation notation_;
  Readings& found_;
  PathRank next_rank_ = PathRank::unlabelled;  ///< A heading sets this for the moves under it.
  std::optional<std::size_t> list_;  ///< This is the path to which the next step is added.
  bool list_has_arrows_ = false;
  std::uint64_t last_number_ = 0;
  std::optional<Tile> tile_;  ///< A statement has named this tile, and the next may say where to.
  // A bare number is a length only at the end or beside moves. Elsewhere it may be a grid's size.
  std::optional<LengthReading> bare_number_;
  bool had_moves_ = false;
  bool has_failed_ = false;
};

}  // namespace

Readings::Readings(std::string_view text, Shape shape, Notation notation) {
  const std::string plain = as_plain_lines(text);
  LineReader reader(shape, notation, *this);
  for (std::string_view rest = trimmed(plain); !rest.empty() && !is_past_limit();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest = trimmed(rest.substr(line.size()));
    reader.read(trimmed(line), rest.empty());
  }
  may_be_solved = may_be_solved || (paths.empty() && has_empty_path(text));
}

}  // namespace tilebase
