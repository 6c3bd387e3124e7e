#pragma once

#include <set>

#include "tilebase/notation/board_count.hpp"
#include "tilebase/notation/seen_tiles.hpp"

namespace tilebase {

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
/// A RowRun gathers the rows of a grid from successive lines, and passes each board on as soon as
/// no later line could change it. Every line begins as a row. A first row becomes the heading,
/// which is a size or a count, once the next line shows that it is one.
class RowRun {
 public:
  struct Line {
    Row cells;
    SourceLine source;
    Role role = Role::none;
    bool has_label = false;
    std::string packed = {};  ///< If the line is one symbol, `add` moves it here and cuts it up.
  };

  RowRun(const ReadOptions& options, Pairing& out) : options_(options), count_(options, out) {}

  /// Tells whether the symbols of a line could be a row or a heading here, and not a whole board.
  [[nodiscard]] bool could_be_row(const Grid& grid) const {
    const std::size_t cells = grid.front().size();
    const bool fits = size_ ? std::cmp_less_equal(cells, size_->columns() + 1) || awaits(cells)
                            : cells <= widest_sure_row;
    return fits && !is_whole(grid, options_) && (cells > 1 || grid[0][0].size() < fewest_digits);
  }

  /// Tells whether a line that could be a whole board is a row, by the size or by the rows above.
  [[nodiscard]] bool takes(const Row& row) const {
    if (size_) {
      return row.size() > widest_sure_row && are_alike_in_width(row.size(), size_->columns());
    }
    if (height_ == 0 || may_be_heading()) {
      return continues_answered(row);
    }
    return (width() > widest_sure_row || are_alike_in_width(row.size(), width())) &&
           tiles_.admit(row);
  }

  /// Tells whether the grid is this wide, and its tiles call for more rows or it has too many.
  [[nodiscard]] bool lacks_a_row_of(std::size_t cells) const {
    return cells > 1 && cells == width() && last_.packed.empty() &&
           (tiles_.need_more_cells() || height_ >= max_side);
  }

  [[nodiscard]] bool is_large() const { return height_ > 0 && tiles_.cells() > max_cells; }
  [[nodiscard]] bool is_size_line_for(std::size_t cells) const {
    return may_be_heading() && height_in(last_, cells) > 0;
  }

  /// Tells whether a row of this many cells is what the run needs next.
  [[nodiscard]] bool awaits(std::size_t cells) const {
    return may_be_heading() ? height_in(last_, cells) > 0
                            : cells == width() && (known_height() > 0 || height_ % cells != 0);
  }

  void add(Line&& line) {
    // In a tall grid of two columns, a lone "70" is the tile beside the gap.
    if (line.cells.size() == 1 &&
        (height_ < 2 || whole_number(line.cells[0]) < 10U || !lacks_a_row_of(2))) {
      line.packed = line.cells.front();
      line.cells = characters_of(line.packed);
    }
    if (height_ == 1 && is_heading_over(line)) {
      make_heading();
    } else if (height_ > 0 && starts_anew(line)) {
      end();
    }
    is_double_spaced_ |= std::exchange(after_blank_line_, false) && height_ > 0;
    append(std::move(line));
    // A pipe must not wait, so there a 4x4 board ends with its fourth row.
    if (const std::size_t known = known_height(); known > 0 && height_ >= known) {
      end();
    } else if (known == 0 && options_.at_once && height_ == small_side && width() == small_side &&
               !tiles_.need_more_cells()) {
      answered_ = {.line = grid_.sources.front().number, .width = small_side, .cells = max_cells};
      end();
    }
  }

  /// Ends the run, and takes a record that is whole by itself.
  void add_whole(Record&& record) {
    if (height_ > 0) {
      const std::size_t rows = record.rows.size();
      record.role = std::max(record.role, may_be_heading() ? grid_.role : Role::none);
      end(rows > 0 && rows == record.rows.front().size() ? rows : 0);
    }
    const std::size_t cells =
        options_.at_once && record.rows.size() == 1 ? record.rows[0].size() : 0;
    answered_ = {
        .line = record.line, .width = cells > 0 && square_of(cells) ? cells : 0, .cells = cells};
    count_.add(std::move(record));
  }

  /// Takes an error. Rows that begin a square go with it, or they could pass for a smaller board.
  void reject(Record record) {
    if (!after_blank_line_ && !may_be_heading() && height_ < width() &&
        (width() <= small_side || tiles_.need_more_cells())) {
      take_heading(width());
      height_ = 0;
      record.role = std::max(record.role, std::exchange(grid_, {}).role);
    }
    add_whole(std::move(record));
  }

  /// Takes a blank line, which ends a complete board and is passed over inside an incomplete one.
  void blank_line() {
    after_blank_line_ = true;
    const bool may_end = height_ > 0 && !may_be_heading() && known_height() == 0;
    const bool may_be_double_spaced = is_double_spaced_ || height_ == 1;
    const bool is_wide =
        width() > small_side && !is_double_spaced_ && (height_ > 1 || options_.at_once);
    const bool is_full =
        (height_ >= width() || is_wide) && !(may_be_double_spaced && tiles_.need_more_cells());
    if ((may_end && (is_full || (!is_double_spaced_ && is_board(grid_)))) ||
        (!is_double_spaced_ && is_board(with_heading()))) {
      end();
    }
  }

  /// Ends the board above a title. A size or count line still applies to what follows.
  void title() {
    if (!may_be_heading()) {
      end();
    }
  }

  void finish() {
    end();
    count_.end();
  }

  [[nodiscard]] bool is_idle() const { return height_ == 0 && !count_.is_counting(); }

 private:
  static constexpr std::size_t small_side = fifteen_puzzle.columns();

  /// An Answered is a board that was passed on at once, though more rows might have followed.
  struct Answered {
    std::size_t line = 0;
    std::size_t width = 0;
    std::size_t cells = 0;
  };

  /// Rows past the largest board are only counted, since all they can give is an error.
  void append(Line&& line) {
    if (height_ == 0) {
      tiles_.clear();
      grid_.fault = continues_answered(line.cells) ? std::optional(late_rows()) : std::nullopt;
      answered_ = {};
    }
    if (height_ < 2 || (height_ <= max_side && tiles_.cells() <= max_board_cells)) {
      grid_.rows.push_back(line.cells);
      grid_.sources.push_back(line.source);
    }
    ++height_;
    tiles_.add(line.cells);
    grid_.role = std::max(grid_.role, line.role);
    last_ = std::move(line);
  }

  [[nodiscard]] bool continues_answered(const Row& row) const {
    return row.size() == answered_.width && std::ranges::all_of(row, [&](const auto& symbol) {
             return std::cmp_greater_equal(tile_of(symbol, options_).value_or(0), answered_.cells);
           });
  }

  [[nodiscard]] InputError late_rows() const {
    const std::string line = std::to_string(answered_.line);
    return {ErrorCode::not_a_board,
            "this row continues the board on line " + line + ", which was answered without it",
            {{"answered", line}}};
  }

  [[nodiscard]] std::size_t width() const { return height_ > 0 ? usual_width(grid_.rows) : 0; }

  /// Reads a line as "3", "3x4" or "3 4" over rows of this width. Returns the number of rows, or 0.
  [[nodiscard]] std::size_t height_in(const Line& line, std::size_t width) const {
    const std::string_view packed = line.packed;
    const std::size_t cross = packed.find_first_of("xX");
    const auto rows =
        whole_number(packed.empty() ? line.cells.front() : packed.substr(0, cross)).value_or(0);
    const auto columns =
        whole_number(packed.empty() ? line.cells.back() : packed.substr(cross + 1));
    // Over a row of two cells, "3 2" is a row as well, though no row can be "2 2".
    // Where the size is given as 3x3, "5 3" is a row with a gap.
    const bool has_gap = size_ == eight_puzzle && width == 3 && rows != 3;
    const bool is_row =
        packed.empty() && (line.cells.size() > 2 || (width == 2 && rows != 2) || has_gap);
    const bool is_count = whole_number(packed) && size_ && size_->rows() != size_->columns();
    return rows >= 2 && width >= 2 && columns == width && !is_row && !is_count ? rows : 0;
  }

  /// The rows that a size line gives, or else the options too. They are 0 if unknown.
  [[nodiscard]] std::size_t announced_height() const {
    return heading_ ? height_in(*heading_, width()) : 0;
  }
  [[nodiscard]] std::size_t known_height() const {
    return announced_height() == 0 && size_ ? size_->rows() : announced_height();
  }

  [[nodiscard]] bool may_be_heading() const {
    return height_ == 1 && (!last_.packed.empty() ||
                            height_in(last_, whole_number(last_.cells.back()).value_or(0)) > 0);
  }

  // "413" is a row if it stands over another like it, or over one with a gap, such as "7 6".
  [[nodiscard]] bool is_heading_over(const Line& next) const {
    const std::string& symbol = last_.packed;
    const bool could_be_row =
        symbol.size() > 1 && std::set(symbol.begin(), symbol.end()).size() == symbol.size();
    if (could_be_row && symbol.size() == next.packed.size()) {
      return false;
    }
    const std::size_t width = std::max(symbol.size(), next.packed.size());
    const bool is_announced =
        symbol.size() > 1 && width > 2 && heading_ && height_in(*heading_, width) > 0;
    const bool is_over_a_gap = could_be_row && symbol.size() == 3 && next.cells.size() == 2 &&
                               trimmed(next.source.text).size() <= 3;
    const bool is_size = height_in(last_, next.cells.size()) > 0 &&
                         (next.packed.empty() || symbol.empty() || !is_announced);
    return is_size || !(symbol.empty() || is_announced || is_over_a_gap);
  }

  // No board has a tile twice, so a row that repeats the tiles above it begins another one. A
  // single repeat is more likely a mistyped tile, unless a label or a blank line has come between.
  [[nodiscard]] bool starts_anew(const Line& line) const {
    const std::size_t repeats = std::ranges::count_if(line.cells, [&](const std::string& symbol) {
      const auto tile = tile_of(symbol, options_, true);
      const auto has_it = [&](const Row& row) { return std::ranges::count(row, symbol) > 0; };
      return tile ? tiles_.has(*tile)
                  : tiles_.cells() <= max_cells && std::ranges::any_of(grid_.rows, has_it);
    });
    const std::size_t cells = line.cells.size();
    const std::size_t usual = width();
    const std::size_t known = known_height();
    const bool is_short = height_ < (known > 0 ? known : usual);
    if (line.has_label || line.role != Role::none ||
        (after_blank_line_ && announced_height() == 0)) {
      const bool has_other_role = line.role >= Role::start && line.role != grid_.role;
      return has_other_role || repeats > 0 || cells > usual + 1 || cells + 1 < usual;
    }
    if (!line.packed.empty() && cells != usual) {  // A heading, or a row that was cut short.
      return !is_short || cells > usual + 1 ||
             whole_number(line.packed).value_or(0) < height_ * usual;
    }
    if (known > 0 || usual > small_side) {
      return known == 0 && repeats > 1 && (cells <= widest_sure_row || !tiles_.admit(line.cells));
    }
    return !is_short &&
           (2 * repeats > cells || (cells != usual && height_ == usual && is_board(grid_)));
  }

  [[nodiscard]] bool is_board(const Record& grid) const {
    return grid.rows.size() > 1 && make_board(grid, options_).board;
  }

  // What looks like a heading may be a first row that has a gap, as "14" is over "783" and "526".
  [[nodiscard]] Record with_heading() const {
    if (!heading_ || width() != 3 || heading_->cells.size() != 2) {
      return {};
    }
    Record grid = grid_;
    grid.rows.insert(grid.rows.begin(), heading_->cells);
    grid.sources.insert(grid.sources.begin(), heading_->source);
    return grid;
  }

  void make_heading() {
    take_heading(0);
    heading_ = last_;
    grid_ = {.line = 0, .role = grid_.role};
    height_ = 0;
  }

  // A heading is a size if it fits the grid below, and otherwise a count. But after boards that had
  // no count, a long number is a board that has lost some digits.
  void take_heading(std::size_t width_below) {
    const auto line = std::exchange(heading_, std::nullopt);
    if (!line) {
      return;
    }
    const std::string& symbol = line->packed;
    const auto count = whole_number(symbol);
    if (height_in(*line, width_below) > 0) {
      count_.size_line();
    } else if (count && (symbol.size() < 3 || !count_.follows_uncounted_boards())) {
      count_.begin(*count, line->source.number);
    } else if (!names_a_size(symbol)) {
      count_.add({.line = line->source.number, .role = line->role, .rows = {line->cells}});
    }
  }

  /// Ends the run. If it is only a heading, `width_below` is that of the square board after it.
  void end(std::size_t width_below = 0) {
    if (height_ == 1 && (!last_.packed.empty() || height_in(last_, width_below) > 0)) {
      make_heading();
    } else if (Record whole = with_heading(); is_board(whole)) {
      grid_ = std::move(whole);
      heading_.reset();
    } else if (height_ > 1 && (height_ > grid_.rows.size() || width() > max_side)) {
      grid_.fault = too_large(height_, width());
    } else if (const std::size_t rows = announced_height(); rows > height_) {
      grid_.fault = not_a_board("the size line says {} rows, but the grid has {}", rows, height_);
    }
    grid_.size.rows = known_height() > 0 ? std::optional(known_height()) : std::nullopt;
    take_heading(height_ > 0 ? width() : width_below);
    // A list of under four cells, as in `size = (3, 3)`, is no board unless more rows have joined
    // it.
    const bool is_remark = height_ == 1 && last_.has_label && last_.source.text.empty() &&
                           last_.role != Role::goal && std::ssize(last_.cells) < fewest_cells;
    if (height_ > 0 && !is_remark) {
      grid_.line = grid_.sources.front().number;
      count_.add(std::move(grid_));
    }
    grid_ = {};
    height_ = 0;
    after_blank_line_ = is_double_spaced_ = false;
  }

  const ReadOptions& options_;
  /// The size in the options, turned as it is written.
  std::optional<Shape> size_ =
      options_.size && options_.column_major ? options_.size->transposed() : options_.size;
  BoardCount count_;
  std::optional<Line> heading_;
  Record grid_{};
  std::size_t height_ = 0;
  SeenTiles tiles_{options_};
  Line last_{};
  Answered answered_;
  bool after_blank_line_ = false;
  bool is_double_spaced_ = false;
};
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase
