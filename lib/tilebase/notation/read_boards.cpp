#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "tilebase/notation/csv_format.hpp"
#include "tilebase/notation/fields_format.hpp"
#include "tilebase/notation/joiner.hpp"
#include "tilebase/notation/json_format.hpp"
#include "tilebase/notation/text_format.hpp"

namespace tilebase {
namespace {

using NextBytes = std::function<std::string_view()>;

/// Returns the number of bytes before the first line break.
std::size_t line_length(std::string_view bytes) {
  // Eight digits can be passed over at once: in each of their bytes, the upper half is 3.
  constexpr std::uint64_t upper_halves = 0xf0f0f0f0f0f0f0f0;
  constexpr std::uint64_t threes = 0x3030303030303030;
  std::uint64_t word = 0;
  if (bytes.size() >= sizeof word) {
    std::memcpy(&word, bytes.data(), sizeof word);
  }
  const std::size_t skipped = (word & upper_halves) == threes ? sizeof word : 0;
  const auto is_break = [](char c) { return c == '\n' || c == '\r'; };
  return std::find_if(bytes.begin() + skipped, bytes.end(), is_break) - bytes.begin();
}

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
/// A Reader cuts one text into lines and hands them to their format. A header before the first
/// board makes all the rest CSV. Otherwise it is text, in which a JSON value may begin on any line.
class Reader {
 public:
  Reader(const ReadOptions& options, Pairing& out, std::size_t first_line)
      : options_(options), out_(out), first_line_(first_line) {}

  /// Reads the whole text, and returns the number of its last line.
  std::size_t read(const NextBytes& next) {
    try {
      for (std::string_view bytes = next(); !bytes.empty(); bytes = is_stopped() ? "" : next()) {
        cut_lines(bytes);
      }
      finish();
    } catch (const InputError& fault) {
      text_.finish();  // Not `csv_`: the rows that an open quote took in are not read again.
      out_.add(faulty(line_, ErrorMaker{fault.code()}("{}; reading stopped here", fault.what())));
    }
    return line_;
  }

 private:
  [[nodiscard]] bool is_stopped() const { return text_.is_stopped && !csv_; }

  void cut_lines(std::string_view bytes) {
    while (!bytes.empty() && !is_stopped()) {
      if (bytes.front() == '\n' && last_break_ == "\r" && partial_line_.empty()) {
        bytes.remove_prefix(1);
        last_break_ = "\r\n";
        continue;
      }
      const std::size_t length = line_length(bytes);
      if (partial_line_.size() + length > max_line_bytes) {
        throw input_too_large("the line is longer than {} MiB", max_line_bytes / mebibyte);
      }
      if (length == bytes.size()) {
        partial_line_ += bytes;
        return;
      }
      read_line(partial_line_.empty() ? bytes.substr(0, length)
                                      : partial_line_.append(bytes.substr(0, length)));
      out_.end_line();
      partial_line_.clear();
      ++line_;
      last_break_ = bytes[length] == '\r' ? "\r" : "\n";
      bytes.remove_prefix(length + 1);
    }
  }

  void read_line(std::string_view line) {
    // Most large files have nine digits on each line, which need no format.
    if (const auto board = is_idle_ ? nine_digits(line, options_) : std::nullopt) {
      out_.add(*board, line_);
      return;
    }
    if (constexpr std::string_view byte_order_mark = "\uFEFF"; line.starts_with(byte_order_mark)) {
      line.remove_prefix(byte_order_mark.size());
    }
    if (csv_) {
      csv_->last_break = last_break_;
      csv_->read(line, line_);
      return;
    }
    out_.note_sizes(line);
    if (joiner_.is_broken_by(line)) {
      read_joined();
    }
    const bool may_be_header = !options_.fields && !joiner_.is_open() &&
                               out_.boards() == boards_before_ && !text_.has_waiting_line();
    csv_ = may_be_header && !is_json(line) ? csv_format(line, options_, out_) : nullptr;
    if (csv_) {
      text_.finish();
    } else {
      const bool is_whole = joiner_.add(line, line_);
      if (!joiner_.comment.empty()) {
        out_.pass_over(joiner_.comment, line_);
      }
      if (is_whole) {
        // A comment must not act as a blank line between rows.
        trimmed(joiner_.text).empty() && joiner_.text != line ? joiner_.clear() : read_joined();
        refuse_possible_header(line);
      }
    }
    is_idle_ = !csv_ && !options_.fields && !joiner_.is_open() && text_.is_idle() &&
               options_.board_field.empty() && options_.goal_field.empty();
  }

  void read_joined() {
    if (!options_.fields && is_json(joiner_.text)) {
      text_.finish();
      json_.read(joiner_.text, joiner_.first_line);
    } else if (joiner_.text.size() > mebibyte && joiner_.depth > max_long_list_nesting) {
      throw input_too_large("a list of over 1 MiB has brackets nested more than {} deep",
                            max_long_list_nesting);
    } else if (options_.fields) {
      fields_.read(joiner_.text, joiner_.first_line);
    } else {
      text_.read(joiner_.text, joiner_.first_line);
    }
    joiner_.clear();
  }

  void refuse_possible_header(std::string_view line) {
    // If the line before has neither been passed on nor still waits, it has become a grid's row.
    const bool is_in_grid = out_.records() == records_before_ && !text_.has_waiting_line();
    if (const std::size_t cells = std::exchange(header_cells_, 0);
        cells > 0 && !trimmed(line).empty() && !is_in_grid) {
      out_.retract(first_line_, {ErrorCode::header_or_board,
                                 "this line may be a board or a header; if it is a header, name "
                                 "the columns c0, c1 and so on",
                                 {{"cells", std::to_string(cells)}}});
    }
    if (line_ == first_line_ && !options_.fields && !options_.is_program_output &&
        could_number_columns(line)) {
      header_cells_ = scan_grid(replaced(line, ";", ","), options_).at(0).size();
    }
  }

  void finish() {
    if (!partial_line_.empty()) {
      read_line(partial_line_);
    }
    if (joiner_.is_open()) {
      read_joined();
    }
    csv_ ? csv_->finish() : text_.finish();
    if (joiner_.is_in_comment) {
      out_.add(
          faulty(joiner_.first_line, not_a_board("a comment opens with /* and is never closed")));
    } else if (out_.records() == records_before_) {
      out_.add(faulty(first_line_, not_a_board(nothing_found)));
    }
  }

  const ReadOptions& options_;
  Pairing& out_;
  std::uint64_t records_before_ = out_.records();
  std::uint64_t boards_before_ = out_.boards();
  TextFormat text_{options_, out_};
  JsonFormat json_{options_, out_};
  FieldsFormat fields_{options_, out_};
  std::unique_ptr<CsvFormat> csv_;  ///< Null until a header has been read.
  Joiner joiner_{options_.blank};
  std::string partial_line_;
  std::size_t first_line_;
  std::size_t line_ = first_line_;
  std::size_t header_cells_ = 0;  ///< Not 0 if the line before numbers so many columns.
  std::string_view last_break_;
  bool is_idle_ = false;
};

NextBytes at_one_go(std::string_view text) {
  return [text]() mutable { return std::exchange(text, {}); };
}

}  // namespace

void read_boards(const NextBytes& next, const ReadOptions& options, ReadSink& sink) {
  Pairing pairing(options, sink);
  Reader(options, pairing, 1).read(next);
  pairing.finish();
}

void read_boards(std::string_view text, const ReadOptions& options, ReadSink& sink) {
  read_boards(at_one_go(text), options, sink);
}
// NOLINTEND(misc-no-recursion)

void read_boards(std::span<const std::string> texts, const ReadOptions& options, ReadSink& sink) {
  Pairing pairing(options, sink);
  std::size_t line = 1;
  for (const std::string& text : texts) {
    sink.text_begins(line);
    line = Reader(options, pairing, line).read(at_one_go(text)) + 1;
  }
  pairing.finish();
}

}  // namespace tilebase
