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

/// Conduct is what a run showed of a solver, besides its answers.
struct Conduct {
  bool streams = false;
  bool was_restarted = false;    ///< A stream ended, or printed what was no answer.
  bool kept_timing_out = false;  ///< The run was ended for that.
  bool stalled = false;          ///< Most of the budget went on one board.
};

/// A run ends once timeouts in a row add up to this, since the rest would time out too.
inline constexpr std::chrono::duration<double> patience{30};

std::string advice_on_time(const Conduct& conduct, const Spelling& spelling);

/// Gives each cause the remedy that `reworded` returns for it, after the options under which the
/// answers would make sense, and writes the hints anew. A failed run with no cause gets
/// `otherwise`.
void add_remedies(SolverReport& report, const Conduct& conduct, const Spelling& spelling,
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
