#pragma once

#include "tilebase/notation/row_run.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
/// LongLines stand before a RowRun, and settle whether a line of nine or more cells is a whole
/// board or a row of a large one. A size in the options settles it. Otherwise the line waits for
/// the next, and the two begin a grid if they are equally long and have different tiles.
class LongLines {
 public:
  LongLines(const ReadOptions& options, Pairing& out) : options_(options), run_(options, out) {}

  [[nodiscard]] bool could_be_row(const Grid& grid) const { return run_.could_be_row(grid); }
  [[nodiscard]] bool awaits(std::size_t cells) const {
    return waiting_ ? cells == waiting_->rows.front().size() && !is_board_length(cells, options_)
                    : run_.awaits(cells);
  }

  void add(RowRun::Line&& line) {
    begin_grid_over(line.cells, line.role);
    settled().add(std::move(line));
  }

  /// Passes on any waiting line as a whole board, and returns the run, for what cannot be a row.
  RowRun& settled() {
    if (waiting_) {
      run_.add_whole(std::move(*waiting_));
      waiting_.reset();
    }
    return run_;
  }

  /// Takes a record that is whole unless it turns out to be a row. `text` is its line, if it has
  /// that to itself.
  void add_whole_or_row(Record&& record, std::string_view text = {}, bool has_label = false) {
    const bool is_one_row = record.rows.size() == 1;
    if (is_one_row) {
      begin_grid_over(record.rows.front(), record.role);
    }
    if (is_one_row ? settled().takes(record.rows.front()) : restore_row(settled(), record.rows)) {
      run_.add(line_of(std::move(record), text, has_label));
    } else if (is_one_row && must_wait(record.rows.front())) {
      waiting_ = std::move(record);
      text_ = text;
      has_label_ = has_label;
      has_blank_line_ = false;
    } else {
      run_.add_whole(std::move(record));
    }
  }

  /// A grid may be double-spaced, but on a pipe a blank line asks for the answer.
  void blank_line() {
    if (waiting_ && !options_.at_once) {
      has_blank_line_ = true;
    } else {
      settled().blank_line();
    }
  }

  [[nodiscard]] bool has_waiting_line() const { return waiting_.has_value(); }
  [[nodiscard]] bool is_idle() const { return !waiting_ && run_.is_idle(); }

 private:
  static RowRun::Line line_of(Record&& record, std::string_view text, bool has_label) {
    SourceLine source{.number = record.line, .text = std::string(text)};
    return {std::move(record.rows.front()), std::move(source), record.role, has_label};
  }

  /// On a pipe, a board or a line that repeats a tile is answered at once. Only under a number that
  /// may be its width does a board wait, since the first row of a 9x9 grid may hold just 0 to 8.
  [[nodiscard]] bool must_wait(const Row& row) const {
    if (options_.size || row.size() <= widest_sure_row) {
      return false;
    }
    if (!options_.at_once || run_.is_size_line_for(row.size())) {
      return true;
    }
    SeenTiles tiles(options_);
    tiles.add(row);
    const bool is_board = is_board_length(row.size(), options_) && !tiles.need_more_cells();
    return !is_board && SeenTiles(options_).admit(row, 0);
  }

  [[nodiscard]] bool are_rows_of_one_grid(const Row& first, const Row& second) const {
    // Nearly all such lines are whole boards, and a few of their cells are enough to show it.
    constexpr std::size_t few = 3;
    const auto is_shared = [&](const std::string& symbol) {
      return std::ranges::find(first, symbol) != first.end();
    };
    if (!are_alike_in_width(first.size(), second.size()) ||
        (first.size() <= max_cells &&
         std::ranges::all_of(std::span(second).first(few), is_shared))) {
      return false;
    }
    SeenTiles tiles(options_);
    const bool is_row = tiles.admit(first);
    tiles.add(first);
    return is_row && tiles.admit(second);
  }

  /// Passes on the waiting line as a first row if this row goes with it.
  void begin_grid_over(const Row& next, Role role) {
    if (waiting_ && (role < Role::start || role == waiting_->role) &&
        are_rows_of_one_grid(waiting_->rows.front(), next)) {
      run_.add(line_of(*std::exchange(waiting_, std::nullopt), text_, has_label_));
      if (has_blank_line_) {
        run_.blank_line();
      }
    }
  }

  /// "134 205" has been cut up as a 2x3 board. Inside a tall grid, this makes it a row again.
  static bool restore_row(const RowRun& run, Grid& rows) {
    const auto is_cut_tile = [](const Row& row) {
      return row.size() == 3 && std::ranges::all_of(row, [](const std::string& symbol) {
               return symbol.size() == 1 && is_digit(symbol.front());
             });
    };
    if (!run.lacks_a_row_of(rows.size()) || !std::ranges::all_of(rows, is_cut_tile)) {
      return false;
    }
    Row tiles = each_of(rows, [](const Row& row) { return row[0] + row[1] + row[2]; });
    if (!run.is_large() && !could_be_tall_row(tiles)) {
      return false;
    }
    rows = {std::move(tiles)};
    return true;
  }

  const ReadOptions& options_;
  RowRun run_;
  std::optional<Record> waiting_;
  // The line that waits, and whether a blank line has followed it.
  std::string text_;
  bool has_label_ = false;
  bool has_blank_line_ = false;
};
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase
