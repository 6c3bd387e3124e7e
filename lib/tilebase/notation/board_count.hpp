#pragma once

#include "tilebase/notation/pairing.hpp"

namespace tilebase {

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
/// A BoardCount holds records to the count line above them. A number up to 4 might instead be a
/// size that does not fit its grid, so those records wait until their number confirms the count.
class BoardCount {
 public:
  BoardCount(const ReadOptions& options, Pairing& out) : options_(options), out_(out) {}

  void begin(std::uint64_t expected, std::size_t line) {
    end();
    count_ = options_.is_program_output ? Count() : Count{.expected = expected, .line = line};
  }

  /// Notes a size line. It ends the count if the boards counted so far had no size lines.
  void size_line() {
    count_.has_size_lines = count_.has_size_lines || count_.seen == 0;
    if (!count_.has_size_lines) {
      end();
    }
  }

  void add(Record&& record) {
    auto goal = split_off_goal(record, options_);
    counted_ += is_counting() ? 1 : 0;
    count_.seen += record.goal && record.fault ? 2 : 1;
    count_.goals += record.role == Role::goal ? 1 : 0;
    if (!could_be_size()) {
      out_.add(std::move(record));
    } else if (count_.held.size() < 2 * count_.expected) {
      count_.held.push_back(std::move(record));
    }
    if (goal) {
      add(std::move(*goal));
    }
  }

  void end() {
    const std::uint64_t starts =
        options_.pairs ? (count_.seen + 1) / 2 : count_.seen - count_.goals;
    const bool is_right =
        count_.expected == starts || (count_.expected == count_.seen && !options_.pairs);
    // If the number was the size of one faulty grid, the grid's own error is the one to report.
    const bool is_bad_grid =
        count_.seen == 1 && could_be_size() && make_board(count_.held[0], options_).fault;
    if (is_right || is_bad_grid || !is_counting()) {
      std::ranges::for_each(count_.held, [&](Record& record) { out_.add(std::move(record)); });
    } else {
      for (std::uint64_t i = 0; i == 0 || (could_be_size() && i < starts); ++i) {
        out_.add(faulty(count_.line, mismatch(starts), Role::start));
      }
    }
    count_ = {};
  }

  [[nodiscard]] bool is_counting() const { return count_.line > 0; }
  [[nodiscard]] bool follows_uncounted_boards() const { return out_.boards() > counted_; }

 private:
  [[nodiscard]] bool could_be_size() const { return count_.expected > 0 && count_.expected <= 4; }

  [[nodiscard]] InputError mismatch(std::uint64_t starts) const {
    const std::string number = std::to_string(count_.expected);
    if (count_.seen == 0) {
      return {count_.expected > max_cells ? ErrorCode::count_or_board : ErrorCode::not_a_board,
              "no board follows the size or count " + number,
              {{"count", number}}};
    }
    const std::string found =
        counted(starts, options_.pairs ? "pair" : "board") + (starts == 1 ? " follows" : " follow");
    return could_be_size() ? not_a_board(
                                 "the size line says {0}, but no grid {0} wide is below it; if it "
                                 "is a count, {1}; nothing under it was answered",
                                 number, found)
                           : not_a_board("the count line says {}, but {}", number, found);
  }

  struct Count {
    std::uint64_t expected = 0;
    std::size_t line = 0;
    std::uint64_t seen = 0;
    std::uint64_t goals = 0;  ///< A count may leave these out.
    bool has_size_lines = false;
    std::vector<Record> held = {};
  };

  const ReadOptions& options_;
  Pairing& out_;
  Count count_;
  std::uint64_t counted_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase
