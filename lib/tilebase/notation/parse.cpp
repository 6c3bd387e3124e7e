#include <algorithm>

#include <fmt/format.h>

#include "tilebase/notation/formats.hpp"
#include "tilebase/puzzle/printed_form.hpp"
#include "tilebase/puzzle/symmetry.hpp"

namespace tilebase {
namespace {

struct OneBoard : ReadSink {
  void board(const InputBoard& input) override {
    if (found) {
      error(input.line, not_a_board("there is more than one board"), {});
    }
    found = input;
  }
  void error(std::size_t /*line*/, const InputError& cause, const KeptFields& /*kept*/) override {
    fault = fault.value_or(cause);
  }

  std::optional<InputBoard> found;
  std::optional<InputError> fault;
};

/// Returns the digits of "[1, 2, 3]" or "[1,2,3]", as Python and JSON write a board, or else
/// nothing.
std::string digits_of_list(std::string_view text) {
  const std::string_view comma = text.substr(0, 4).ends_with(' ') ? ", " : ",";
  std::string digits;
  for (std::string_view mark = "[";
       text.size() > mark.size() && text.starts_with(mark) && digits.size() < max_cells;
       mark = comma) {
    digits += text[mark.size()];
    text.remove_prefix(mark.size() + 1);
  }
  return text == "]" ? digits : "";
}

enum class GoalLabels : std::uint8_t { ignored, followed };

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
InputBoard only_board(std::string_view text, const ReadOptions& options, std::optional<Shape> size,
                      int record_depth, GoalLabels labels = GoalLabels::ignored) {
  const ReadOptions alone{.size = size,
                          .blank = options.blank,
                          .column_major = options.column_major,
                          .record_depth = record_depth,
                          .ignore_goals = labels == GoalLabels::ignored};
  // Most fields hold a board as tilebase prints it, or a plain list, which need no reader.
  const bool may_be_rows = options.blank.empty() && !options.column_major && is_one_of(' ', text);
  auto board = may_be_rows ? read_printed_form(text, fewest_cells) : nine_digits(text, alone);
  board = board ? board : nine_digits(digits_of_list(text), alone);
  if (board && size.value_or(board->shape()) == board->shape()) {
    return {.board = *board, .goal = std::nullopt, .line = 1};
  }
  OneBoard sink;
  read_boards(text, alone, sink);
  if (sink.fault && sink.fault->what() == nothing_found) {
    throw InputError(sink.fault->code(), fmt::format("{} in {}", nothing_found, echo(text)));
  }
  return sink.fault ? throw InputError(*sink.fault) : sink.found.value();
}

const NamedGoal* find_named_goal(std::string_view text) {
  if (text = trimmed(text);
      text.empty() || !is_letter(text.front()) || text.size() > longest_label) {
    return nullptr;
  }
  std::string name = lowercase(text);
  std::ranges::replace_if(name, [](char c) { return c == '_' || c == ' '; }, '-');
  name = name == "snail" ? "spiral" : name;
  const auto named = std::ranges::find(named_goals, name, &NamedGoal::name);
  return named != named_goals.end() ? &*named : nullptr;
}

}  // namespace

Board Board::parse(std::string_view text) { return parse_board(text, {}); }

Board parse_board(std::string_view text, const ReadOptions& options) {
  return only_board(text, options, options.size, options.record_depth).board;
}

InputBoard parse_start(std::string_view text, const ReadOptions& options) {
  return only_board(text, options, options.size, options.record_depth, GoalLabels::followed);
}

Board board_from_digits(std::int64_t number, const ReadOptions& options) {
  std::string digits = std::to_string(number);
  if (number < 0) {
    throw not_a_board("{} is negative, and so is not a board", digits);
  }
  const Shape shape = options.size.value_or(eight_puzzle);
  if (std::ssize(digits) + 1 == shape.cell_count() && !is_one_of('0', digits)) {
    digits.insert(0, 1, '0');
  }
  if (std::ssize(digits) != shape.cell_count()) {
    throw InputError(
        options.size ? ErrorCode::not_a_board : ErrorCode::unknown_size,
        fmt::format("the number {} has {}, and a {} board has {}", number,
                    counted(digits.size(), "digit"), to_string(shape), shape.cell_count()),
        {{"cells", std::to_string(digits.size())}});
  }
  return parse_board(digits, options);
}

InputBoard parse_field(std::string_view text, const StatedSize& size, const ReadOptions& options) {
  const int depth = options.record_depth + 1;
  if (depth > max_record_depth) {
    throw input_too_large("records are quoted in each other's fields more than {} deep",
                          max_record_depth);
  }
  const auto read = [&](std::optional<Shape> shape) {
    InputBoard input = only_board(text, options, shape, depth);
    size.check(input.board.shape());
    return input;
  };
  try {
    return read(options.size ? options.size : size.shape());
  } catch (const InputError&) {
    if (options.size || !size.shape()) {
      throw;
    }
    return read(std::nullopt);
  }
}

InputError bad_goal(std::string_view text, const InputError& fault) {
  Error::Facts facts = fault.facts();
  facts["goal"] = text;
  if (!text.empty() && std::ranges::none_of(text, is_digit)) {
    return {
        ErrorCode::not_a_board,
        fmt::format("the goal {} is neither a board nor one of blank-last, blank-first and spiral",
                    echo(text)),
        facts};
  }
  const std::string subject = text.empty() ? "the goal" : "the goal " + echo(text);
  return {fault.code(), fmt::format("{} is not a board: {}", subject, fault.what()), facts};
}

std::string as_typed(const Board& board, const ReadOptions& options) {
  return to_string(options.column_major ? transposition.of(board) : board);
}

GoalChoice GoalChoice::parse(std::string_view text, const ReadOptions& options) {
  if (const NamedGoal* named = find_named_goal(text)) {
    GoalChoice goal;
    goal.named_ = named->board;
    return goal;
  }
  try {
    return GoalChoice(parse_board(text, options));
  } catch (const InputError& fault) {
    throw bad_goal(text, fault);
  }
}
// NOLINTEND(misc-no-recursion)

bool GoalChoice::is_a_name(std::string_view text) { return find_named_goal(text) != nullptr; }

Board GoalChoice::for_shape(Shape shape) const {
  if (board_ && board_->shape() != shape) {
    refuse_other_shape(shape, board_->shape());
  }
  return board_ ? *board_ : named_(shape);
}

Board GoalChoice::alone(std::optional<Shape> size) const {
  return for_shape(size.value_or(board_ ? board_->shape() : eight_puzzle));
}

}  // namespace tilebase
