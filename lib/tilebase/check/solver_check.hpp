#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tilebase/check/grade.hpp"

namespace tilebase {

struct Trial {
  Board board;
  Claim claim;
  Grade grade;
  Seconds time = {};  ///< The solver took this long to answer.
};

struct CheckOptions {
  /// How many boards to try. The default is 1,000, or 200 above 12 cells. The limit is
  /// 1,000,000, or 50 million cells in all.
  std::optional<std::uint64_t> count = {};
  /// Tries every solvable board, whatever `count` says. It works only for up to 10 cells.
  bool all = false;
  std::uint64_t seed = 1;
  /// Leaves out the boards that are farther from the goal, and the unsolvable ones.
  std::optional<int> max_distance = {};
  bool unsolvable = true;          ///< Adds a few unsolvable boards to those that are tried.
  std::vector<Board> boards = {};  ///< If any boards are given here, only they are tried.
  int jobs = 1;  ///< With more than one job, the solver is called from that many threads at once.
  /// After this long no board is started, and any grading that is under way is given up.
  std::optional<Seconds> budget = {};
  /// Gets the fraction done, never from two threads at once. It may throw to stop the check.
  std::function<void(double)> progress = {};
  std::optional<int> min_distance = {};  ///< Leaves out the boards that are nearer the goal.
  /// Says how the solver's text is read, so that the report can try other readings. With the
  /// kind `solvable`, half the boards are unsolvable, and the limits on distance do not apply.
  AnswerFormat format = {};
  /// Gets each trial that counts in `checked` as it ends, never from two threads at once.
  std::function<void(const Trial&)> on_trial = {};
  /// A path of up to this many times the distance passes, and with `any_path` any path to the goal.
  double accept = 1;
  /// If this is given, an answer passes only with a `Claim::expanded` that such a search can have.
  /// See `is_possible_count`.
  std::optional<SearchOptions> nodes = {};
};

/// A Cause is a kind of fault in a solver. docs/checking.md gives the evidence for each.
enum class Cause : std::uint8_t {
  setup,
  convention,
  solved_board,
  parity,
  row_wrap,
  not_a_path,
  depth_cap,
  not_shortest,
  slow,
  node_count
};

/// Returns "setup", "not-shortest" and so on.
std::string_view to_string(Cause cause);

/// A Rereading holds the settings under which a solver's answers make sense, where they differ from
/// those that were used. A program can then name its own options for them.
struct Rereading {
  std::optional<Notation> notation = {};
  std::optional<AnswerKind> kind = {};
  std::optional<Board> goal = {};
  std::optional<std::string> unsolvable_text = {};
  std::optional<Metric> metric = {};
};

struct Diagnosis {
  Cause cause;
  std::string evidence;  ///< Says what the failures have in common.
  std::string remedy;    ///< Says what to try. It is empty if the setting says all.
  Rereading setting = {};
  bool suspects_heuristic = false;  ///< If this is set, `check_heuristic` is the next step.

  [[nodiscard]] std::string_view name() const { return to_string(cause); }
  [[nodiscard]] std::string hint() const {
    return remedy.empty() ? evidence : evidence + ' ' + remedy;
  }
};

/// The evidence for `node_count` where counts are missing, and none that is given is wrong.
inline constexpr const char* no_count_found =
    "The paths that pass come with no count of expanded boards that can be read.";

/// Names what is wrong with one answer, if that answer alone shows it. It needs no search.
std::optional<Diagnosis> diagnose(const Oracle& oracle, const Trial& trial,
                                  const AnswerFormat& format = {});

/// Returns the causes of a run's failures, the likeliest first. The passes among the trials count
/// as evidence too. Throws Stopped.
std::vector<Diagnosis> diagnose_run(const Oracle& oracle, std::span<const Trial> trials,
                                    const AnswerFormat& format);

struct SolverReport {
  struct Tally {
    std::uint64_t checked = 0;
    std::uint64_t failed = 0;
  };

  Oracle oracle;
  std::uint64_t checked = 0;
  std::uint64_t failed = 0;
  std::uint64_t untried = 0;  ///< Boards that were chosen, if the run ended before them.
  bool exhaustive = false;    ///< Set if every solvable board was checked.
  std::map<Verdict, std::uint64_t> verdicts = {};
  std::map<int, Tally> by_distance = {};
  Tally unsolvable = {};
  /// The failure nearest the goal. Boards tried in search of it count only in `follow_ups`.
  std::optional<Trial> counterexample = {};
  std::uint64_t follow_ups = 0;
  /// The hints are the sentences of the `causes`, in their order. A program may add its own.
  std::vector<std::string> hints = {};

  /// Set if nothing failed, and the run ended too soon to pass: before a board of each of
  /// its distances was tried, by the oracle's stop, after over half the budget went on one board
  /// that got no verdict, or while an answer that is surely wrong was being graded. It is also set
  /// if any board is `unproved`.
  bool inconclusive = false;

  /// The likeliest comes first. There are none for a pass, or if no known fault fits the failures.
  std::vector<Diagnosis> causes = {};
  /// So many answers may be right, but the distance could not be proved within `Effort::usual_for`
  /// the size. They count among the `untried`.
  std::uint64_t unproved = 0;
  bool kept_timing_out = false;  ///< The run ended since timeouts in a row added up to 30 s.
  bool stalled = false;          ///< Over half the budget went on one board that got no verdict.

  [[nodiscard]] bool passed() const { return failed == 0 && !inconclusive; }
};

/// Shows the last lines that a program printed, if there are any, as a report does.
std::string describe_output(std::string_view output, std::size_t most_lines = 8);

std::string describe(const SolverReport& report, Notation notation = Notation::blank);
std::ostream& operator<<(std::ostream& stream, const SolverReport& report);

/// A Consult asks a solver about a board. `job` is below `CheckOptions::jobs`, and differs between
/// calls that run at once. Returning nothing ends the run, and leaves this board untried.
using Consult = std::function<std::optional<Claim>(const Board& board, int job)>;

/// Works like `check_solver`, with a Consult. Throws InputError for options unfit for this size.
SolverReport judge_solver(const Oracle& oracle, const Consult& consult,
                          const CheckOptions& options);

struct BoardList;

/// An Exam judges many solvers on the same boards, which it chooses once.
class Exam {
 public:
  /// Throws InputError as `judge_solver` does, or Stopped. The budget does not cover this choice.
  Exam(const Oracle& oracle, const CheckOptions& options);

  [[nodiscard]] const Oracle& oracle() const { return oracle_; }
  [[nodiscard]] const CheckOptions& options() const { return options_; }

  /// Works like `judge_solver`, with a whole budget, and with `stop` in place of the oracle's.
  /// `format` is for a solver whose text is read in its own way.
  [[nodiscard]] SolverReport judge(const Consult& consult, const Stop& stop = {},
                                   const std::optional<AnswerFormat>& format = {}) const;

 private:
  Oracle oracle_;
  CheckOptions options_;
  std::shared_ptr<const BoardList> list_;
};

/// Tries a solver on boards chosen so that faults show early. The solver takes a Board, and returns
/// anything that `make_claim` takes. If it throws, the verdict on that board is `crash`. A test for
/// solvability, which `options.format` announces, may return a bool.
///
/// When the oracle's stop is due, the check returns an inconclusive report of the boards tried so
/// far. It cannot interrupt the solver, so a solver that may be slow should watch the same stop.
template <typename Solve>
SolverReport check_solver(const Oracle& oracle, Solve&& solve, const CheckOptions& options = {}) {
  const auto consult = [&](const Board& board, int /*job*/) {
    try {
      return make_claim(oracle, board, solve(board), options.format);
    } catch (const std::exception& error) {
      return Claim{.kind = Claim::Kind::crash, .detail = std::string("it threw: ") + error.what()};
    } catch (...) {
      return Claim{.kind = Claim::Kind::crash,
                   .detail = "it threw something that is not a std::exception"};
    }
  };
  return judge_solver(oracle, consult, options);
}

}  // namespace tilebase
