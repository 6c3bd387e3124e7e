#pragma once

#include <map>

#include "tilebase/notation/formats.hpp"
#include "tilebase/notation/lists.hpp"
#include "tilebase/notation/source_code.hpp"

namespace tilebase {

/// Gives a row that is drawn with bars a blank in its empty cell, and spaces for its bars.
inline std::string without_frame(std::string line) {
  const std::string_view text = trimmed(line);
  if (!is_one_of('|', text) || text.size() > max_symbols ||
      std::ranges::none_of(text, is_alphanumeric)) {
    return line;
  }
  const bool has_sides = text.starts_with('|') && text.ends_with('|');
  std::string row;
  for (const auto cell : split(has_sides ? text.substr(1, text.size() - 2) : text, '|')) {
    if (symbol_length(trimmed(cell)) < trimmed(cell).size()) {
      return line;
    }
    row.append(trimmed(cell).empty() ? "_" : cell).append(" ");
  }
  return row;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
/// A TextFormat reads all that is neither CSV nor JSON. Unless a line has boards in brackets, it is
/// a label and a value, either of which may be missing: a title, a whole board, or a row of a grid.
class TextFormat {
 public:
  TextFormat(const ReadOptions& options, Pairing& out) : options_(options), out_(out) {}

  void read(std::string_view written, std::size_t line) {
    std::string text;
    try {
      if (starts_with_spreadsheet_error(written)) {
        throw not_a_board("{} has a spreadsheet's error, in the place of a board or tile",
                          echo(written));
      }
      text = without_frame(plain_text(written));
    } catch (const InputError& fault) {
      is_stopped = fault.code() == ErrorCode::not_utf8;
      lines_.settled().reject(faulty(line, fault, std::exchange(title_, {}).role));
      return;
    }
    // A title with no colon, such as MATLAB's "end", says nothing of an assignment under it.
    title_ = title_.has_colon || !is_one_of('=', text) ? title_ : Title();
    has_bracket_ = std::ranges::any_of(text, is_opening);
    const bool may_be_code = has_bracket_ || is_one_of('=', text);
    if (text.find_first_not_of(" \t,;\"") == std::string::npos) {
      lines_.blank_line();
    } else if (!(may_be_code && read_code(text, line)) &&
               std::ranges::any_of(text, is_alphanumeric)) {
      read_labels(text, line);
    }
  }

  void finish() {
    lines_.settled().finish();
    // If "END" closes each board, the ones before it have been misread as the labels of goals.
    const Title last = std::exchange(title_, {});
    if (last.role == Role::goal && (last.has_colon || goal_titles_ > 0) && !options_.ignore_goals) {
      const InputError fault = not_a_board(
          "no board follows this label of a goal; if it only ends a board, remove it and any like "
          "it");
      out_.add(faulty(title_line_, fault, Role::start));
    }
  }

  /// Tells whether a line that may be a whole board has been read, and is not yet in the Pairing.
  [[nodiscard]] bool has_waiting_line() const { return lines_.has_waiting_line(); }
  /// Tells whether a line that is a whole board would go straight to the Pairing, with no label.
  [[nodiscard]] bool is_idle() const { return lines_.is_idle() && title_.role == Role::none; }

  bool is_stopped = false;  ///< It has given an error that would stand for every later line too.

 private:
  /// Returns whether the text has boards in brackets. If not, it may still change a list above.
  bool read_code(std::string_view text, std::size_t line) {
    const bool is_code =
        !options_.is_program_output && !after_any_of(text, "0123456789 ,[]").empty();
    SourceCode code(is_code ? text : "", options_);
    const std::string_view target = trimmed(text.substr(
        0, std::min({text.find_first_of("=[("), text.find("<-"), text.find(".shape")})));
    const std::string_view name = target.substr(target.find_last_of(" \t") + 1);
    ReadOptions shaped = code.size.shape() && !options_.size ? options_ : ReadOptions();
    shaped.size = code.size.shape();
    Lists lists(shaped.size && !options_.size ? shaped : options_, code, lines_);
    if (has_bracket_ && lists.has_boards(is_code ? code.text : text)) {
      variables_.erase(variables_.begin(),
                       std::next(variables_.begin(), variables_.size() > 64 ? 1 : 0));
      if (is_one_of('=', text) || contains_any(text, "<-")) {
        variables_[std::string(name)] = line;
      }
      if (options_.column_major &&
          std::exchange(was_turned_, code.is_turned).value_or(code.is_turned) != code.is_turned) {
        code.fault = not_a_board(
            "the code transposes some lists and not others; give the boards that it makes");
      }
      lists.read(is_code ? code.text : text, line, std::exchange(title_, {}).role);
      return true;
    }
    return changes_a_list(code, text, name, line);
  }

  /// Makes an error of a list above, if this code changes the variable that holds it.
  bool changes_a_list(const SourceCode& code, std::string_view text, std::string_view name,
                      std::size_t line) {
    const std::string_view after_name(name.end(), text.end());
    const bool sets_part = is_one_of('=', text) && after_name.find_first_of("[.") == 0;
    const bool reshapes = !options_.size && code.size.rows != code.size.columns;
    for (std::string_view rest = sets_part ? name : text;
         (code.fault || sets_part || reshapes) && !rest.empty();) {
      if (const auto variable = variables_.find(take_name(rest)); variable != variables_.end()) {
        lines_.settled().title();
        const InputError change(
            reshapes ? ErrorCode::ambiguous_size : ErrorCode::not_a_board,
            fmt::format("line {} changes this list, and the code is not run", line));
        out_.retract(variable->second, code.fault.value_or(change));
        return true;
      }
    }
    return false;
  }

  /// A label ends at the last : or =, or at a bracket after words. Words after a board may begin
  /// another label, as in "start: ... goal: ...". In "1:2:3" the colons only part the cells.
  void read_labels(std::string_view text, std::size_t line) {
    const auto is_label_end = [](char c) { return c == ':' || c == '=' || is_opening(c); };
    const bool has_label =
        std::ranges::any_of(text, is_label_end) &&
        (std::ranges::count(text, ':') < 2 || SymbolCounts(text, options_).words > 0);
    std::size_t label = 0;
    std::size_t value = 0;
    for (Tokens tokens(has_label ? text : "", line); const auto token = tokens.next();) {
      const std::size_t at = token->text.data() - text.data();
      const std::string_view before = text.substr(value, at - value);
      const bool is_mark = token->text == ":" || token->text == "=";
      if (is_mark && std::ranges::count_if(before, is_digit) > nearly_a_board + 1 &&
          different_digits(before) >= nearly_a_board) {
        const std::size_t words = value + before.find_last_of("0123456789") + 1;
        read_value(text.substr(label, value - label), text.substr(value, words - value), line);
        label = words;
      }
      const bool follows_words = token->is_list() && before.size() <= longest_label &&
                                 SymbolCounts(before, options_).is_title();
      if (is_mark || follows_words) {
        value = is_mark ? at + 1 : at;
      }
    }
    if (value == 0 && !options_.ignore_goals && !is_digit(text.front())) {
      value = first_words_length(text);
    }
    read_value(text.substr(label, value - label), text.substr(value), line);
  }

  /// Words need no colon to be a label if a whole board follows them, as in "goal 123456780".
  [[nodiscard]] std::size_t first_words_length(std::string_view text) const {
    std::size_t length = 0;
    Tokens tokens(text, 1);
    for (auto word = tokens.next_item(); word && !word->is_list() && is_word(word->text, options_);
         word = tokens.next_item()) {
      length = word->text.data() + word->text.size() - text.data();
    }
    const bool is_label =
        length > 0 && !SymbolCounts(text, options_).is_title() &&
        is_whole(unpacked(scan_grid(text.substr(length), options_), options_), options_);
    return is_label ? length : 0;
  }

  /// The label and the value lie side by side in one line.
  void read_value(std::string_view label, std::string_view value, std::size_t line) {
    const std::string_view text(label.data(), label.size() + value.size());
    const Role own = label.empty() ? Role::none : role_of(label);
    const Role role = nearer(own, title_.role);
    Grid grid = scan_grid(value, options_);
    const SymbolCounts counts(grid, options_);
    grid = unpacked(std::move(grid), options_);
    const bool has_no_cells = is_title(!label.empty(), counts, grid);
    const bool may_be_goal = (role == Role::goal || options_.pairs) && !options_.ignore_goals;
    const auto named = may_be_goal && different_digits(value) == 0
                           ? record_of(value, line, Role::goal, options_).goal
                           : std::nullopt;
    if (has_no_cells && !named && !is_short_board(label, trimmed(value), last_label_)) {
      if (own == Role::goal && label.find_first_of(":=") != std::string_view::npos &&
          std::ranges::any_of(value, is_alphanumeric)) {
        out_.doubt(line, "the goal on line {} is neither a board nor a goal's name");
      } else if (title_of(trimmed(text)).role != Role::goal) {
        out_.pass_over(text, line);
      }
      take_title(title_of(trimmed(text)), line);
      return;
    }
    goal_titles_ += std::exchange(title_, {}).role == Role::goal ? 1 : 0;
    const std::string_view source =
        has_bracket_ && std::ranges::any_of(text, is_opening) ? "" : text;
    if (!has_no_cells && !named && lines_.could_be_row(grid)) {
      lines_.add({std::move(grid.front()), {line, std::string(source)}, role, !label.empty()});
      return;
    }
    last_label_ = label;
    if (named) {
      lines_.settled().add_whole({.line = line, .role = Role::goal, .goal = named});
    } else if (Record record{.line = line, .role = role, .rows = cells_of(std::move(grid))};
               counts.symbols == 1) {
      lines_.settled().add_whole(std::move(record));
    } else {
      lines_.add_whole_or_row(std::move(record), source, !label.empty());
    }
  }

  /// After a label, one value such as "moves: 31" is a title too, and so are a few that are no
  /// tiles.
  [[nodiscard]] bool is_title(bool has_label, const SymbolCounts& counts, const Grid& grid) const {
    if (counts.symbols <= 1) {
      return grid.empty() || counts.is_title() || (has_label && !is_whole(grid, options_));
    }
    // "seven 8 6" under "1 2 3" and "4 5 0" is a bad row. Without it, they would be a 2x3 board.
    const bool is_bad_row = counts.tiles < counts.symbols && 2 * counts.tiles > counts.symbols &&
                            lines_.awaits(counts.symbols);
    const bool is_remark = has_label && counts.tiles < counts.symbols && !counts.is_cells();
    return (counts.is_title() || is_remark) && !is_bad_row;
  }

  // "Goal:" is about the next board even if a line of other words comes first.
  void take_title(Title title, std::size_t line) {
    lines_.settled().title();
    title_line_ = line;
    const bool last_still_holds = title_.has_colon && title_.role >= Role::start;
    title_ = last_still_holds && !title.has_colon && title.role < Role::start ? title_ : title;
  }

  const ReadOptions& options_;
  Pairing& out_;
  LongLines lines_{options_, out_};
  /// The lines of the last lists that were named.
  std::map<std::string, std::size_t, std::less<>> variables_;
  std::optional<bool> was_turned_;  ///< Whether the code transposed the last list.
  Title title_;                     ///< The last title, until a board has followed it.
  bool has_bracket_ = false;        ///< Set if the line that is being read opens one.
  std::size_t title_line_ = 0;
  std::size_t goal_titles_ = 0;  ///< So many boards have been made goals by a title.
  std::string last_label_;       ///< The label of the last board that stood on one line.
};
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase
