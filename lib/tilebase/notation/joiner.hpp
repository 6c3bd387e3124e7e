#pragma once

#include <utility>

#include "tilebase/notation/formats.hpp"
#include "tilebase/notation/json_format.hpp"

namespace tilebase {

/// A Joiner removes comments, and joins the lines that brackets hold together. A comment begins
/// with #, // or %, or stands between /* and */. Marks inside quotes do not count. MATLAB's ... at
/// the end of a line goes as well.
class Joiner {
 public:
  explicit Joiner(std::string_view blank) : blank_(blank) {}

  /// Adds a line, and tells whether the text is complete. Throws InputError past a limit.
  bool add(std::string_view line, std::size_t number) {
    comment = {};
    first_line = is_open() ? first_line : number;
    if (text.size() + line.size() > max_bracketed_bytes) {
      throw input_too_large(
          "the brackets that open on line {} hold more than {} MiB; write one board or record a "
          "line",
          first_line, max_bracketed_bytes / mebibyte);
    }
    const std::size_t start = text.append(is_open() ? "\n" : "").size();
    if (!is_open() && starts_with_spreadsheet_error(line)) {
      text = line;  // It would pass for a comment.
      return true;
    }
    const bool has_pipe = line.find("%>%") != std::string_view::npos;
    for (std::size_t at = 0; at < line.size();) {
      at += take(line, at, has_pipe);
    }
    const std::string_view code = trimmed(std::string_view(text).substr(start));
    mark_ = code.empty() ? mark_ : code.back();
    // A title may leave a bracket open, as in "Boards (set two".
    return !is_open() ||
           (!is_in_comment && number == first_line && is_letter(mark_) &&
            !tile_of(code.substr(code.find_last_of(" ,([{") + 1), {}, true) && !is_json(code));
  }

  /// Tells whether to give up on the open bracket, so that it does not swallow the good lines after
  /// it. We do when this line cannot continue it, and is a whole board or record by itself.
  [[nodiscard]] bool is_broken_by(std::string_view line) const {
    if (open_.empty() || is_in_comment || line.empty() || is_space(line.front())) {
      return false;
    }
    const bool expects_more = is_one_of(mark_, ",;:=([{");
    if (is_json(line)) {
      return !expects_more || (open_.back() == '{' && mark_ != ':');
    }
    return !expects_more && !is_closing(mark_) && open_.back() != '{' &&
           different_digits(line) >= 8 && !is_row_of_a_large_grid(line);
  }

  [[nodiscard]] bool is_open() const { return !open_.empty() || is_in_comment; }

  void clear() {
    text.clear();
    open_.clear();
    depth = 0;
  }

  std::string text;
  std::string_view comment;  ///< The last one on the line that was added last.
  std::size_t first_line = 0;
  std::size_t depth = 0;  ///< The greatest number of brackets that were open at once.
  bool is_in_comment = false;

 private:
  /// A whole board has no tile beyond its own number of cells, and such a row has many.
  static bool is_row_of_a_large_grid(std::string_view line) {
    const Grid grid = scan_grid(line, {});
    const auto is_beyond = [&](const std::string& symbol) {
      return std::cmp_greater_equal(tile_of(symbol, {}).value_or(0), grid[0].size());
    };
    return grid.size() == 1 && grid[0].size() > 3 && !std::ranges::any_of(line, is_letter) &&
           3 * std::ranges::count_if(grid[0], is_beyond) >= std::ssize(grid[0]);
  }

  /// Tells whether a # is the number sign of a label, as in "Puzzle #2: ...".
  static bool numbers_a_label(std::string_view line, std::size_t at) {
    const std::size_t end = std::min(line.find_first_not_of("0123456789", at + 1), line.size());
    const std::string_view words = trimmed(line.substr(0, at));
    return end > at + 1 && line.substr(end).starts_with(':') && !words.empty() &&
           is_letter(words.back());
  }

  /// Takes a comment, a string, a mark or a run of plain characters, and returns its length. In a
  /// line with R's pipe, no % begins a comment.
  std::size_t take(std::string_view line, std::size_t at, bool has_pipe) {
    const std::string_view rest = line.substr(at);
    const char c = rest.front();
    // "1 2 3/* 4 5/6 7 8" has a star for its blank, and "50% done" and "data/*.txt" are titles.
    const bool is_apart = at == 0 || !is_alphanumeric(line[at - 1]);
    if (is_in_comment || (is_apart && rest.starts_with("/*"))) {
      const std::size_t end = rest.find("*/", is_in_comment ? 0 : 2);
      is_in_comment = end == std::string_view::npos;
      text += ' ';
      comment = rest.substr(0, end);
      return is_in_comment ? rest.size() : end + 2;
    }
    const bool is_sign =
        ((c == '#' && !numbers_a_label(line, at)) || (c == '%' && is_apart && !has_pipe)) &&
        rest.substr(0, 1) != blank_;
    const bool is_ellipsis =
        c == '.' && is_apart && is_open() && trimmed(rest.substr(0, longest_label)) == "...";
    if (is_sign || is_ellipsis || rest.starts_with("//")) {
      comment = rest;
      return rest.size();
    }
    if (is_opening(c)) {
      depth = std::max(depth, (open_ += c).size());
      check_nesting(depth);
    } else if (is_closing(c) && !open_.empty()) {
      open_.pop_back();
    }
    const auto is_plain = [](char next) {
      return is_alphanumeric(next) || next == ' ' || next == ',';
    };
    const std::size_t plain = std::ranges::find_if_not(rest, is_plain) - rest.begin();
    const std::size_t length = std::max({string_length(line, at), plain, std::size_t{1}});
    text.append(rest.substr(0, length));
    return length;
  }

  std::string_view blank_;
  std::string open_;
  char mark_ = ' ';  ///< The last character of the text that is not a space.
};

}  // namespace tilebase
