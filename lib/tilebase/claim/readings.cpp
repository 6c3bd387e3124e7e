#include "tilebase/claim/readings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tilebase/claim/printed_text.hpp"
#include "tilebase/claim/stated_lengths.hpp"
#include "tilebase/claim/vocabulary.hpp"
#include "tilebase/notation/cells.hpp"
#include "tilebase/notation/labels.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

using PathForm = WrittenPath::Form;

/// An empty line is an empty path if it stands among a program's short lines, and not in prose.
bool has_empty_path(std::string_view text) {
  constexpr int most_spaces = 4;
  const bool has_gap = text.starts_with('\n') || contains_any(text, "\n\n|: \n");
  for (std::string_view rest = text; has_gap && !rest.empty();) {
    if (std::ranges::count(take_line(rest), ' ') > most_spaces) {
      return false;
    }
  }
  return has_gap || text.find_first_not_of(" \t\n>,'\"-=") == std::string_view::npos;
}

/// A LineReader reads the lines of one text in turn. Each is a bare number, moves, or words.
class LineReader {
 public:
  LineReader(const Task& task, std::string_view text, Readings& found)
      : task_(task), shape_(task.start.shape()), found_(found), printed_(boards_in(task, text)) {
    for (std::size_t number = 0; !text.empty(); ++number) {
      std::string line(take_line(text));
      std::erase_if(line, [](char c) { return c == '*' || c == '`' || c == '$'; });
      read(trimmed(line), number, after_any_of(text, " \t\n").empty());
    }
    lengths_.add_claims_to(found.lengths, printed_.boards.size());
    std::ranges::move(trails_through(task, printed_), std::back_inserter(found.trails));
  }

 private:
  void read(std::string_view line, std::size_t number, bool is_last) {
    const std::size_t boards_before = boards_;
    const bool has_cells = holds_cells(line, number);
    if (line.empty() || contains_any(line, legend_words)) {
      is_under_options_ = false;
      return;
    }
    line_ = {.boards_before = boards_before, .has_cells = has_cells, .is_last = is_last};
    found_.ends_in_unsolvable = line == "unsolvable";
    found_.retraction = line.ends_with(", ...") && mentions_a_move(line) ? line : found_.retraction;
    const std::string heading = std::exchange(heading_, {});
    const bool is_read = has_cells ? std::ranges::none_of(line, is_alphabetic)
                                   : read_bare_number(line, heading, number);
    if (const ListItem item = list_item(line); !is_read && !read_moves(item)) {
      read_words(line, item);
    }
    if (found_.paths.size() + lengths_.size() > most_claims || moves_ > 2 * max_moves) {
      throw InputError(ErrorCode::input_too_large,
                       fmt::format("it holds more than {} paths and lengths, or {} in all",
                                   with_commas(most_claims), counted(2 * max_moves, "move")));
    }
  }

  /// Counts the boards that begin on this line, and tells whether it has cells of one.
  bool holds_cells(std::string_view line, std::size_t number) {
    const auto digits = std::ranges::count_if(line, is_digit);
    for (; boards_ < printed_.boards.size() && printed_.boards[boards_].line <= number; ++boards_) {
      printed_.boards[boards_].follows_heading = std::exchange(follows_heading_, false);
      const int cells = shape_.cell_count();
      rows_left_ =
          digits >= (cells <= max_cells ? std::min(cells - 1, 9) : cells) ? 1 : shape_.rows();
    }
    return digits > 0 && std::exchange(rows_left_, std::max(rows_left_ - 1, 0)) > 0;
  }

  /// Returns whether the line is a number that is no tile. One with a point, such as a time, is a
  /// length only under a label, or as all that was printed.
  bool read_bare_number(std::string_view line, std::string_view heading, std::size_t number) {
    const auto value = whole_value(line);
    const bool is_over_a_board =
        boards_ < printed_.boards.size() && printed_.boards[boards_].line == number + 1;
    const bool is_prompt = contains_any(heading, prompt_words) && !names_a_length(heading) &&
                           !names_a_statistic(heading);
    if (value && !heading.empty() && !is_prompt && !is_over_a_board &&
        (task_.means_length(*value) || !names_tiles(heading))) {
      read_lengths(fmt::format("{}: {}", heading, line));
      return true;
    }
    // Over three boards or more, a size is a series like any other.
    const bool is_size =
        value && is_over_a_board && printed_.boards.size() <= 2 &&
        (std::cmp_equal(*value, shape_.rows()) || std::cmp_equal(*value, shape_.columns()));
    const bool is_length = value && task_.means_length(*value);
    if (is_length && (whole_number(line) || line == trimmed(task_.printed))) {
      const std::string_view label = is_over_a_board ? StatedLengths::board_label : "";
      add_length(*value, is_size ? StatedLengths::size_label : label);
    }
    return is_length;
  }

  /// Reads moves that a remark may follow, or that have their number beside them, as in "2 R R".
  [[nodiscard]] WrittenMoves moves_in(std::string_view text) const {
    WrittenMoves moves = task_.scan(text);
    if (const auto head = moves.fault ? without_remark(text) : text; head.size() < text.size()) {
      moves = task_.scan(head);
    }
    if (const auto counted = moves.fault ? without_count(text) : std::nullopt) {
      const WrittenMoves rest = task_.scan(counted->text);
      return !rest.fault && !rest.has_only_arrows && counted->number == rest.count ? rest : moves;
    }
    return moves;
  }

  /// In a numbered list a move may be followed by anything that names no other, such as a board.
  bool read_moves(const ListItem& item) {
    WrittenMoves moves = moves_in(item.text);
    if (moves.fault && (item.number || line_.has_cells)) {
      const std::string_view head =
          item.text.substr(0, item.text.find_first_of(item.number ? ":[(" : ":[(0123456789"));
      const std::string_view rest = item.text.substr(head.size());
      moves = mentions_a_move(rest) || repeats_a_move(rest) ? moves : moves_in(head);
    }
    const bool is_cells = line_.has_cells && !moves.steps.empty() && !moves.steps[0].direction;
    if (moves.fault || is_cells || (moves.steps.empty() && item.text != "[]") ||
        (line_.has_cells && moves.has_only_arrows && !item.number)) {
      return false;
    }
    read_lengths(item.text);
    if (!is_under_options_) {
      item.number || moves.steps.size() == 1 ? add_step(std::move(moves), item)
                                             : add_path(std::move(moves), item.text);
    }
    return true;
  }

  void read_words(std::string_view line, const ListItem& item) {
    is_under_options_ = false;
    const bool had_claims = !found_.paths.empty() || lengths_.size() > 0 || boards_ > 1 ||
                            !found_.lengths.empty() || !found_.unsolvable.empty();
    line_.is_aside = speaks_of_another_goal(line, task_.goal);
    line_.has_failed = contains_any(line, failure_words);
    bool has_moves = false;
    const auto statements = statements_in(item.text);
    for (const Statement& statement : statements) {
      const std::size_t at = statement.value.data() - line.data();
      const std::string_view before = line.substr(0, at).substr(at - std::min(at, longest_label));
      has_moves = (!is_work_in_progress(before) && read_statement(statement, item)) || has_moves;
    }
    if (statements.empty() &&
        (line.starts_with('#') || ends_in_any(line, "nodes|expanded|visited|generated|time")) &&
        std::ranges::none_of(line, is_digit)) {
      read_heading(line);
    }
    if (!has_moves) {
      read_prose(line, item);
    }
    read_lengths(with_numbers_as_digits(line));
    const auto keep = [&](std::string& kept, bool is_so) { kept = is_so ? line : kept; };
    keep(is_any(line, "none|null") ? found_.none : found_.unsolvable,
         !line_.is_aside && states_unsolvable(line) && !(item.number && item.text == "impossible"));
    keep(found_.solvable, !line_.is_aside && states_solvable(line));
    keep(found_.retraction, had_claims && takes_back(line));
    keep(found_.gave_up, line_.has_failed);
    may_try_again_ = line_.has_failed ? contains_any(line, limit_words) : may_try_again_;
    if (!line_.has_failed && contains_any(line, "solved|found")) {
      found_.gave_up.clear();
    }
    if (is_any(bare(line),
               "already solved|the puzzle is already solved|puzzle is already solved")) {
      add_length(0, "");
    }
    found_.may_be_solved = found_.may_be_solved || is_any(line, "complete|solved") ||
                           contains_any(line, "already|no moves|is the goal|[]");
  }

  /// Takes a line that gave no path, and notes what in it may have been meant as one.
  void read_prose(std::string_view line, const ListItem& item) {
    const bool is_claim = !is_work_in_progress(line) && !names_options(line);
    const auto runs = is_claim ? runs_of_moves(line) : std::vector<std::string>();
    for (const std::string& run : runs) {
      add_mention(run, task_.format.notation == Notation::tile ? Notation::tile : Notation::blank);
    }
    const bool is_step = item.number && contains_any(item.text.substr(0, 6), "swap |slide |move ");
    if (is_step || mentions_a_move(line)) {
      found_.unread = runs.empty() ? line : found_.unread;
      // A numbered item that cannot be read spoils its list, which would otherwise lack a move.
      if (item.number && is_claim) {
        add_step({.count = 1, .fault = {{ErrorCode::bad_move, std::string(item.text)}}}, item);
      }
    } else if (!line_.has_cells && std::ranges::none_of(line, is_letter) &&
               std::ranges::count_if(line, is_digit) > 1 &&
               line.find_first_of(".:") == std::string_view::npos) {
      found_.unread = line;
      found_.fault = task_.scan(line).fault;
    }
  }

  void read_heading(std::string_view label) {
    heading_ = label;
    is_under_options_ = names_options(label);
    if (contains_any(label, path_words) && !is_under_options_) {
      list_.reset();
      follows_heading_ = found_.may_be_solved = true;
    }
  }

  /// Returns whether the statement gave moves.
  bool read_statement(const Statement& statement, const ListItem& item) {
    const std::string_view label = nearest_words(statement.label);
    const std::string_view value = bare(statement.value);
    if (value.empty()) {
      read_heading(label.empty() ? statement.label : label);
      return false;
    }
    if (is_any(value, "-1|none|null|inf") && names_a_length(label) && !line_.is_aside) {
      found_.unsolvable = value;
    }
    if (const auto tile = whole_number(value);
        tile && bare(label) == "tile" && std::cmp_less(*tile, shape_.cell_count())) {
      tile_ = static_cast<Tile>(*tile);
      return false;
    }
    WrittenMoves moves = moves_in(value);
    const bool is_tiles = moves.fault || (moves.count > 0 && !moves.steps[0].direction);
    const bool names_path = contains_any(label, path_words);
    if (names_options(label) || (is_tiles && (line_.has_cells || !names_tiles(label)))) {
      return false;
    }
    if (moves.fault) {
      note_unread(label, value, *moves.fault);
      return false;
    }
    constexpr int most_spaces = 2;
    const bool is_short = std::ranges::count(trimmed(label), ' ') <= most_spaces;
    if (contains_any(label, "the last move")) {
      add_mention(value, task_.format.notation);
    } else if (moves.count == 1 && !names_path && contains_any(label, move_words) &&
               !contains_any(label, "1 move")) {
      add_step(std::move(moves), {.number = item.number, .text = value});
    } else if (moves.count > (names_path || is_short ? 0 : 1) ||
               (names_path && is_any(value, "[]|()"))) {
      add_path(std::move(moves), value);
    } else {
      return false;
    }
    return true;
  }

  /// Takes a value that is no moves, and keeps it if its label says that it should be.
  void note_unread(std::string_view label, std::string_view value,
                   const WrittenMoves::Fault& fault) {
    // The numbers of tiles are no answer in this notation, but can contradict one.
    const bool are_numbers =
        value.find_first_not_of("0123456789 ,[]") == std::string_view::npos && !whole_number(value);
    const bool must_be_path = ends_in_any(trimmed(label), "path|moves|actions") &&
                              !is_digit(value.front()) && task_.start != task_.goal &&
                              !states_unsolvable(value);
    if (contains_any(label, path_words) &&
        (are_numbers || must_be_path || mentions_a_move(value))) {
      found_.fault = fault;
      found_.unread = value;
      add_mention(are_numbers ? value : "", Notation::number);
    }
  }

  /// Tells whether the numbers after this label could be the tiles that are moved.
  static bool names_tiles(std::string_view label) {
    return (contains_any(label, path_words) || contains_any(label, move_words) ||
            contains_any(label, "tiles")) &&
           !contains_any(label, count_words) && !names_a_statistic(label);
  }

  void read_lengths(std::string_view line) {
    for (const auto& [label, figure] :
         line_.is_aside ? std::vector<Statement>() : lengths_in(line)) {
      const auto number = whole_value(figure);
      const bool is_counted =
          line.substr(figure.data() + figure.size() - line.data()).starts_with(' ');
      if (number && (task_.means_length(*number) || !names_tiles(label) ||
                     (is_counted && label == "moves"))) {
        // The costs of single moves are one series, whatever words stand before each.
        const bool is_cost = task_.metric.has_costs() && contains_any(label, "cost") &&
                             !contains_any(label, "total");
        add_length(*number, is_cost ? "cost" : label);
      } else if (!number && contains_any(label, "length|moves")) {
        add_path({.fault = {{ErrorCode::bad_move, std::string(figure)}}}, figure);
      }
    }
  }

  /// In "failed to find a solution by depth = 10" the number is no answer, but a later one may be.
  void add_length(std::uint64_t length, std::string_view label) {
    if (!line_.has_failed) {
      lengths_.add(length, label, line_.boards_before, found_.paths.size());
      found_.may_be_solved = found_.may_be_solved || length == 0;
      found_.gave_up = may_try_again_ ? "" : found_.gave_up;
    }
  }

  void add_mention(std::string_view text, Notation notation) {
    if (WrittenMoves moves = scan_moves(text, shape_, notation); !moves.fault && moves.count > 0) {
      add_path(std::move(moves), text, PathForm::mention);
    }
  }

  void add_path(WrittenMoves moves, std::string_view text, PathForm form = PathForm::whole) {
    moves_ += moves.count;
    const bool is_prompt = !text.empty() && text.find_first_not_of("> ") == std::string_view::npos;
    found_.paths.push_back(
        {std::move(moves), std::string(text), is_prompt ? PathForm::pointer : form});
  }

  /// The steps of one list may have other lines between them. It ends at a heading, or where its
  /// numbers start again.
  void add_step(WrittenMoves moves, const ListItem& item) {
    if (const auto tile = std::exchange(tile_, {});
        tile && moves.steps.size() == 1 && !moves.steps.front().tile) {
      // A direction that comes with a tile is that tile's.
      const Move written = moves.steps.front().direction.value();
      moves.steps.front() = {task_.format.notation == Notation::tile ? written : opposite(written),
                             tile};
    }
    const bool starts_again = item.number && *item.number <= last_number_;
    last_number_ = item.number.value_or(last_number_);
    const std::size_t boards = line_.boards_before;
    const bool has_board_after = boards < printed_.boards.size();
    const bool is_caption = has_board_after && boards == boards_at_step_ + 1;
    const bool may_point = !line_.is_last && !item.number &&
                           (item.text == "v" || item.text == "↓" || item.text == "→");
    // Arrows between the boards do not end a list of words, and are no part of it.
    auto& list = moves.has_only_arrows ? arrows_ : list_;
    if (!list || starts_again) {
      list = found_.paths.size();
      const PathForm form = has_board_after && boards > 0 ? PathForm::captions : PathForm::steps;
      add_path(std::move(moves), item.text, may_point ? PathForm::pointer : form);
    } else {
      WrittenPath& path = found_.paths[*list];
      const bool stays = path.form == PathForm::pointer
                             ? (may_point || item.text == ">") && path.text.ends_with(item.text)
                             : is_caption;
      path.form = stays ? path.form : PathForm::steps;
      path.append(moves, item.text);
      moves_ += moves.count;
    }
    boards_at_step_ = &list == &list_ ? boards : boards_at_step_;
  }

  const Task& task_;
  Shape shape_;
  Readings& found_;
  PrintedBoards printed_;
  StatedLengths lengths_;
  struct {
    std::size_t boards_before = 0;
    bool has_cells = false;
    bool is_last = false;
    bool is_aside = false;    ///< It speaks of another goal.
    bool has_failed = false;  ///< It says that the search failed.
  } line_;
  bool may_try_again_ = false;  ///< The last failure was at a limit, which may then be raised.
  std::size_t boards_ = 0;      ///< The boards that have begun so far.
  int rows_left_ = 0;           ///< The lines of the last board that are still to come.
  std::uint64_t moves_ = 0;
  std::string heading_;  ///< A label whose value may be the next line.
  bool follows_heading_ = false;
  bool is_under_options_ = false;
  // The places in `paths` of the lists to which the next step is added.
  std::optional<std::size_t> list_;
  std::optional<std::size_t> arrows_;
  std::uint64_t last_number_ = 0;
  std::size_t boards_at_step_ = 0;
  std::optional<Tile> tile_;  ///< A statement has named this tile, and the next may say where to.
};

}  // namespace

void Readings::add(const Task& task, std::string_view text) {
  const LineReader reader(task, with_lists_on_one_line(text), *this);
  may_be_solved = may_be_solved || has_empty_path(text);
}

}  // namespace tilebase
