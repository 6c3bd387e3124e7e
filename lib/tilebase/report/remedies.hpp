#pragma once

// Advice that names an option is worded here once, and each program spells the option.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tilebase/check/solver_check.hpp"

namespace tilebase {

struct Spelling {
  /// Takes the command's name for an option, as in "max-distance". The value may be empty.
  std::string (*option)(std::string_view name, std::string_view value);
  std::string_view joint;  ///< What stands between two options.
};

/// An Advice goes after the message of an error that has this code and this fact.
struct Advice {
  ErrorCode code;
  std::string_view text;  ///< The fact stands in for {0}.
  std::string_view fact = {};
};

/// Returns the first advice that suits the error, if any does. `quoted` writes the fact.
std::string advice_on(const Error& error, std::span<const Advice> table,
                      std::string (*quoted)(std::string_view));

std::string advice_on_time(const SolverReport& report, const Spelling& spelling);

/// Gives each cause the remedy that `reworded` returns for it, after the options under which the
/// answers would make sense, and writes the hints anew. A failed run with no cause gets
/// `otherwise`.
void add_remedies(SolverReport& report, const Spelling& spelling,
                  const std::function<std::string(const Diagnosis&)>& reworded,
                  const std::string& otherwise);

/// A Graded is one answer with all that is said about it.
struct Graded : Trial {
  Graded(const Oracle& oracle, const Board& start, Claim answer, const AnswerFormat& format,
         const Effort& effort, const Spelling& spelling);

  /// Returns why the answer is unreadable, if it is, and then the advice.
  [[nodiscard]] std::vector<std::string> hints() const;
  [[nodiscard]] std::string text(const Oracle& oracle, Notation notation) const;

  std::string advice;  ///< Empty unless the answer alone shows its fault.
};

}  // namespace tilebase
