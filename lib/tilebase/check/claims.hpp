#pragma once

#include <cstdint>
#include <string_view>

#include "tilebase/check/grade.hpp"
#include "tilebase/notation/read_options.hpp"

namespace tilebase {

/// What an answer is. `any` tells moves from a bare length by their look. `boards` and `steps`
/// take many lines: each board along the path, or each move.
enum class AnswerKind : std::uint8_t { any, moves, length, boards, steps };

constexpr bool takes_many_lines(AnswerKind kind) {
  return kind == AnswerKind::boards || kind == AnswerKind::steps;
}

struct AnswerFormat {
  AnswerKind kind = AnswerKind::any;
  Notation notation = Notation::blank;
  ReadOptions boards = {};
};

/// Reads a solver's answer. Text that is none gives an unreadable claim, and never throws.
Claim read_claim(const Board& start, std::string_view answer, const AnswerFormat& format);

/// Empty if there is none.
std::string_view last_nonempty_line(std::string_view text);

}  // namespace tilebase
