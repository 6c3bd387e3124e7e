#pragma once

#include <optional>
#include <vector>

#include "tilebase/notation/board_counter.hpp"

namespace tilebase {

/// Gathers rows from successive lines into boards. A run of rows is one board if it makes one, and
/// otherwise square boards back to back. Each is passed on as soon as no later row could change it.
class RowRun {
 public:
  /// The rows and columns that a size line promises.
  struct Size {
    std::size_t rows;
    std::size_t columns;
  };

  RowRun(const ReadOptions& options, BoardCounter& out) : options_(options), out_(out) {}

  /// The next board has this size.
  void expect(Size size) { announced_ = size; }

  void add(Row row, std::size_t line);

  /// A blank line. It ends a board, and is passed over inside one that is not complete.
  void gap();

  void end();

  /// Forgets the rows, which have turned out to be something else.
  void discard() {
    rows_.clear();
    lines_.clear();
  }

  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] const Grid& rows() const { return rows_; }

  /// Whether a row of this many cells is what the run needs next.
  [[nodiscard]] bool awaits(std::size_t cells) const;

  /// Whether the rows are the top of a square, and the symbol is a tile of the rest of it.
  [[nodiscard]] bool lacks(const std::string& symbol) const;

  /// Whether the next line would be a row of a square that has begun.
  [[nodiscard]] bool is_short_of_a_square() const;

  /// The size that the next board must have, from a size line or the options.
  [[nodiscard]] std::optional<Size> size() const;

 private:
  [[nodiscard]] bool starts_anew(const Row& row) const;
  [[nodiscard]] bool is_flat(const Row& row) const;
  [[nodiscard]] bool is_board(std::size_t rows) const;
  [[nodiscard]] bool is_squares() const;
  [[nodiscard]] std::size_t tiles_shared_with(const Row& row) const;
  void pass_on(std::size_t rows);

  const ReadOptions& options_;
  BoardCounter& out_;
  Grid rows_;
  std::vector<std::size_t> lines_;
  std::optional<Size> announced_;
  bool after_gap_ = false;
  bool double_spaced_ = false;
  bool in_squares_ = false;
};

}  // namespace tilebase
