#pragma once

#include <optional>
#include <string>

#include "tilebase/error.hpp"
#include "tilebase/notation/boards.hpp"
#include "tilebase/notation/moves.hpp"

namespace tilebase {

/// An AnswerKind says what form a solver's answer takes, and `any` tells that by its look. `boards`
/// and `steps` take many lines, giving each board of the path or each move. `solvable` is the yes
/// or no of a test for solvability.
enum class AnswerKind : std::uint8_t { any, moves, length, boards, steps, solvable };

/// The names are in the order of the values.
inline constexpr auto answer_kind_names =
    std::to_array<std::string_view>({"any", "moves", "length", "boards", "steps", "solvable"});

constexpr bool takes_many_lines(AnswerKind kind) {
  return kind == AnswerKind::boards || kind == AnswerKind::steps;
}

struct AnswerFormat {
  AnswerKind kind = AnswerKind::any;
  Notation notation = Notation::blank;
  ReadOptions boards = {};
  std::optional<std::string> unsolvable_text = {};  ///< Text that contains this means unsolvable.
  bool needs_path = false;                          ///< A bare length is unreadable.
};

/// A Claim is what a solver said about a board.
struct Claim {
  enum class Kind : std::uint8_t {
    moves,
    length,
    unsolvable,
    timeout,
    crash,
    unreadable,
    solvable
  };

  Kind kind = Kind::moves;
  Path moves = {};
  /// The bare length, or the number of moves given. If `moves` is shorter, the next step
  /// was not a possible move. If `moves` is longer, as when this is left at 0, all of it counts.
  std::uint64_t length = 0;
  std::string answer = {};               ///< The text that was read, if there was any.
  std::string detail = {};               ///< Says why there is no answer.
  std::string output = {};               ///< The end of what the solver's program printed.
  std::string text = {};                 ///< All the text that was searched, unless it was long.
  std::optional<InputError> fault = {};  ///< Has the code and facts of an unreadable answer.
  /// Set if the answer is boards that jump about, though each is beside an earlier one.
  bool is_order_of_expansion = false;
  /// With costs a bare length is a cost, and the answer may also say how many moves make it.
  std::optional<std::uint64_t> stated_moves = {};
  std::optional<std::uint64_t> expanded = {};  ///< So many boards its search expanded, it says.

  [[nodiscard]] std::uint64_t judged_length() const {
    return kind == Kind::moves && length < moves.size() ? moves.size() : length;
  }

  /// Returns the bare length, or what the moves cost as far as they are legal.
  [[nodiscard]] std::uint64_t length_in(const Metric& metric, const Board& start) const {
    return kind == Kind::moves && !metric.is_single_tile() ? metric.length(start, moves)
                                                           : judged_length();
  }
};

/// Finds the answer among all that a solver or a language model printed, by the rules of
/// docs/grading.md. Text with no answer, or with claims that contradict each other, gives an
/// unreadable claim.
Claim find_claim(const Board& goal, const Board& start, std::string_view text,
                 const AnswerFormat& format = {}, const Metric& metric = {});

/// Finds a number that the text labels as the boards expanded, as in "Nodes expanded: 1,234".
std::optional<std::uint64_t> find_expanded(std::string_view text);

/// Tells whether the text's last line is "unsolvable", or it holds the format's words for that.
bool says_unsolvable(std::string_view text, const AnswerFormat& format);

/// Takes the boards along a path, in either order, with or without the start. Unlike boards that
/// are printed among other output, each one must be a step, unless it repeats the one before.
Claim trail_claim(const Board& start, std::span<const Board> boards, const Board& goal,
                  const Metric& metric = {});

}  // namespace tilebase
