#pragma once

#include "tilebase/notation/long_lines.hpp"
#include "tilebase/notation/source_code.hpp"
#include "tilebase/notation/tokens.hpp"

namespace tilebase {

// NOLINTBEGIN(misc-no-recursion): no deeper than max_nesting.
/// Lists finds the boards in source code by one rule for every language: a bracketed list of cells
/// is a board, and the words before it are its label. A list that holds a board is not one itself,
/// so in `Board(new int[] {1, 2, ...}, 31)` only the innermost list counts.
class Lists {
 public:
  Lists(const ReadOptions& options, const SourceCode& code, LongLines& out)
      : options_(options), code_(code), out_(out) {}

  /// Tells whether the text has a board in brackets. Inside brackets, a string may be one too.
  [[nodiscard]] bool has_boards(std::string_view text, bool is_inside = false) const {
    for (Tokens tokens(text, 1); const auto item = tokens.next_item();) {
      if (holds_boards(*item) || ((item->is_list() || is_inside) && is_board(*item)) ||
          (!is_inside && is_cut_short(*item))) {
        return true;
      }
    }
    return false;
  }

  /// Passes on the boards in such text. Whatever else holds cells beside them becomes an error.
  void read(std::string_view text, std::size_t line, Role outer, bool has_only_boards = false) {
    std::size_t label = 0;
    for (Tokens tokens(text, line); const auto token = tokens.next();) {
      const std::size_t at = token->text.data() - text.data();
      const std::string_view before = text.substr(label, at - label);
      const bool is_mark = token->kind == Token::Kind::mark;
      const std::size_t end = at + token->text.size();
      const bool is_call =
          token->kind == Token::Kind::symbol && end < text.size() && is_opening(text[end]);
      const bool is_item =
          !is_mark && !is_call &&
          (has_only_boards || holds_cells(*token) || names_a_goal(*token, before, outer));
      if (is_item || (is_mark && ends_label(before, token->text.front()))) {
        line = token->line;
        label = end;
        read_bare_cells(is_cut_short(*token) ? "" : before, line);
      }
      if (is_item) {
        read_item(*token, role_after(before, outer));
      }
    }
    read_bare_cells(text.substr(label), line);
  }

 private:
  void read_item(const Token& item, Role role) {
    const bool is_outer = holds_boards(item);
    if (is_outer) {
      read(item.inside(), item.line, role, is_list_of_boards(item));
    }
    if (is_cut_short(item) || (item.kind == Token::Kind::unclosed_list && !is_outer)) {
      out_.settled().reject(faulty(item.line, never_closed(item), role));
    } else if (!is_outer && item.kind != Token::Kind::symbol &&
               (code_.fault || !code_.size.is_empty())) {
      // A reshape takes the cells in order, whatever rows they were written in.
      const auto parts_rows = [](char c) { return is_opening(c) || is_closing(c) || c == '\n'; };
      Record record{.line = item.line, .role = role, .size = code_.size, .fault = code_.fault};
      record.text = code_.fault ? "" : item.text;
      std::ranges::replace_if(record.text, parts_rows, ' ');
      out_.settled().add_whole(std::move(record));
    } else if (!is_outer) {
      out_.add_whole_or_row(record_of(item.text, item.line, role, options_));
    }
  }

  /// Text between the lists is only a label, unless it has the digits of a board.
  void read_bare_cells(std::string_view text, std::size_t line) {
    if (std::cmp_greater_equal(different_digits(text), fewest_digits)) {
      out_.settled().add_whole(record_of(text, line, Role::none, options_));
    }
  }

  [[nodiscard]] bool holds_boards(const Token& item) const {
    // Most lists have only short cells in them, which is quicker to see than what their items are.
    int digits = 0;
    const auto is_plain = [&](char c) {
      digits = is_digit(c) ? digits + 1 : 0;
      return digits > 0 ? digits < fewest_cells : c == ' ' || c == ',';
    };
    return item.is_list() && !std::ranges::all_of(item.inside(), is_plain) &&
           has_boards(item.inside(), true) && !is_large_grid(item);
  }

  /// Tells whether the lists in a list are the rows of one grid, though some could pass for boards.
  [[nodiscard]] bool is_large_grid(const Token& list) const {
    SeenTiles tiles(options_);
    std::size_t width = 0;
    std::size_t rows = 0;
    Tokens tokens(list.inside(), 1);
    for (auto item = tokens.next_item(); item && rows < 2 * max_side; item = tokens.next_item()) {
      if (item->kind == Token::Kind::symbol || different_digits(item->text) == 0) {
        continue;
      }
      if (!item->is_list() || std::ranges::any_of(item->inside(), is_opening)) {
        return false;
      }
      const Grid grid = scan_grid(item->text, options_);
      width = rows++ == 0 && !grid.empty() ? grid[0].size() : width;
      if (grid.size() != 1 || (rows == 2 && !are_alike_in_width(grid[0].size(), width)) ||
          !tiles.admit(grid[0]) || (tiles.cells() <= max_cells && !could_be_cells(grid[0]))) {
        return false;
      }
      tiles.add(grid[0]);
    }
    return rows > 1 && tiles.cells() > max_cells;
  }

  /// Lists of packed rows, as in `["123", "456", "780"]`, may have no symbol in common either.
  [[nodiscard]] bool could_be_cells(const Row& row) const {
    return row.size() > widest_sure_row ||
           (row.size() > 1 && std::ranges::all_of(row, [&](const std::string& symbol) {
              return std::cmp_less(tile_of(symbol, options_).value_or(max_board_cells),
                                   max_side * row.size());
            }));
  }

  [[nodiscard]] bool is_board(const Token& item) const {
    if (item.kind == Token::Kind::symbol) {
      return is_packed_length(item.text.size(), options_) && different_digits(item.text) >= 3;
    }
    const Grid grid = unpacked(scan_grid(item.text, options_), options_);
    return SymbolCounts(grid, options_).is_cells() &&
           (is_whole(grid, options_) || grid[0].size() > widest_sure_row);
  }

  /// Only a title may leave its bracket open, as in "Boards (set two".
  static bool is_cut_short(const Token& item) {
    const bool could_be_title = is_letter(item.text[item.text.find_last_not_of(' ')]) &&
                                !is_one_of('\n', item.text) && different_digits(item.text) < 3;
    return item.kind == Token::Kind::unclosed_list && !could_be_title;
  }

  /// Beside a board, a list or string of three different digits is one that has lost some cells.
  [[nodiscard]] bool holds_cells(const Token& item) const {
    if (item.kind == Token::Kind::symbol) {
      return is_nearly_packed_board(item.text) || is_board(item);
    }
    const bool is_prose = std::ranges::any_of(item.text, is_alphabetic) &&
                          SymbolCounts(item.text, options_).is_title();
    return (different_digits(item.text) >= 3 && !is_prose) || is_cut_short(item) ||
           holds_boards(item) || is_board(item);
  }

  [[nodiscard]] bool names_a_goal(const Token& item, std::string_view before, Role outer) const {
    // A string that is assigned to a goal is meant as one, even if it is misspelt.
    return !options_.ignore_goals &&
           (GoalChoice::is_a_name(item.unquoted())
                ? role_after(before, outer) == Role::goal
                : item.kind == Token::Kind::string && ends_in_any(trimmed(before), "=|:") &&
                      role_after(before, Role::none) == Role::goal);
  }

  /// In square brackets every item must be a board, unless they have a name or a label in them.
  [[nodiscard]] bool is_list_of_boards(const Token& list) const {
    bool is_first = true;
    for (Tokens tokens(list.inside(), 1); const auto token = tokens.next();) {
      const bool may_be_name =
          token->kind == Token::Kind::symbol || (token->kind == Token::Kind::string && is_first);
      if (token->text == ":" || token->text == "=" ||
          (may_be_name && SymbolCounts(token->text, options_).is_title())) {
        return false;
      }
      is_first = is_first && token->kind == Token::Kind::mark;
    }
    return list.text.starts_with('[');
  }

  static std::string_view label_in(std::string_view before) {
    return trimmed(before.substr(before.size() - std::min(before.size(), longest_label)));
  }

  /// A label reaches back to the end of the last statement, or of the last argument with a name.
  static bool ends_label(std::string_view before, char mark) {
    const std::string_view label = label_in(before);
    const bool is_named_argument =
        mark == ',' && contains_any(label, ":|=") && different_digits(label) < 2;
    return mark == ';' || is_named_argument ||
           (mark == '\n' && !label.empty() && !is_one_of(label.back(), ":=,"));
  }

  static Role role_after(std::string_view before, Role outer) {
    const std::string_view label = label_in(before);
    return std::ranges::any_of(label, is_letter) ? nearer(role_of(std::string(label) + '('), outer)
                                                 : outer;
  }

  const ReadOptions& options_;
  const SourceCode& code_;
  LongLines& out_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase
