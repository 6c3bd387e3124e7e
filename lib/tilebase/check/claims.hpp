#pragma once

// The files that turn text into claims share these definitions.

#include "tilebase/check/grade.hpp"
#include "tilebase/notation/written_moves.hpp"

namespace tilebase {

/// Of more readings than this only the last are compared, since each may hold millions of moves.
inline constexpr std::size_t most_readings = 16;

/// A Task is what a solver was asked, and says how its answer is written.
struct Task {
  const Board& start;
  const Board& goal;
  const AnswerFormat& format;

  [[nodiscard]] bool allows(AnswerKind kind) const {
    return format.kind == AnswerKind::any || format.kind == kind;
  }

  /// Tells whether the claim is a legal path to the goal.
  [[nodiscard]] bool is_solved_by(const Claim& claim) const;

  /// Two claims agree if they would get the same verdict, whatever the distance is.
  [[nodiscard]] bool agree(const Claim& a, const Claim& b) const;
};

/// A Candidate is one reading of a text, with the kind of answer that would pick it out.
struct Candidate {
  Claim claim;
  AnswerKind kind;
};

Claim path_claim(std::span<const WrittenStep> steps, const Board& start, std::string_view text);
Claim unreadable_claim(const InputError& fault);
Claim ambiguous_claim(const Candidate& first, const Candidate& second);

/// Tells whether a lone number is a length in this format, and not a tile.
bool means_length(std::uint64_t number, const AnswerFormat& format);

/// Reads the yes or no of a test for solvability from a line of `folded_output`.
Claim read_solvability(std::string_view line);

/// Chooses among all the readings of some lines of `folded_output`.
Claim choose_reading(const Task& task, std::string_view text);

}  // namespace tilebase
