#include "tilebase/check/solver_check.hpp"

#include <algorithm>
#include <atomic>
#include <climits>
#include <mutex>
#include <tuple>

#include "tilebase/check/faults.hpp"
#include "tilebase/check/kept_trials.hpp"
#include "tilebase/check/node_counts.hpp"
#include "tilebase/check/selection.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {

namespace {

/// A solver that gives no answer on this many boards is not being run as it expects.
constexpr std::size_t boards_to_prove_setup = 10;

/// A run ends once timeouts in a row add up to this, since the rest would time out too.
constexpr std::chrono::seconds patience{30};

Oracle within_budget(const Oracle& oracle, const CheckOptions& options) {
  return options.budget ? oracle.with_stop(oracle.stop().within(*options.budget)) : oracle;
}

/// A Judge is one run of a solver on a list of boards. A trial's place is that of its board in the
/// list, and the follow-ups have the places after those.
struct Judge {
  SolverReport report;  ///< Its oracle has the caller's stop.
  Oracle oracle;        ///< This one also stops when the budget ends.
  const Consult& consult;
  const CheckOptions& options;
  const BoardList& list;
  std::size_t planned = list.boards.size();
  std::size_t essential_tried = 0;
  std::atomic<bool> stopped = false;
  std::atomic<bool> in_doubt = false;
  std::mutex mutex = {};
  Seconds waited_in_vain = {};
  KeptTrials kept = {};

  SolverReport run() && {
    try {
      const std::size_t first = std::min(planned, boards_to_prove_setup);
      try_boards(std::span(list.boards).first(first), 0);
      if (const auto trials = kept.trials(); !find_setup_fault({oracle.goal(), trials})) {
        try_boards(std::span(list.boards).subspan(first), first);
        look_for_shallower();
      }
    } catch (const Stopped&) {
      if (!oracle.stop().is_due()) {
        throw;  // Our stop is not due, so the caller's `progress` threw this.
      }
    }
    conclude();
    return std::move(report);
  }

  /// Looks for a failure nearer the goal, which is easier to debug, within a limit on extra boards.
  void look_for_shallower() {
    if (!list.selection || !report.counterexample) {
      return;
    }
    Selection selection = *list.selection;
    selection.oracle = oracle;
    constexpr std::uint64_t round = 100;
    const std::uint64_t most = std::clamp(report.checked / 2, round / 2, 5 * round);
    // We stop at a timeout, since more would be slow, and the run has already tried nearer boards.
    while (!timed_out(*report.counterexample) && !stopped) {
      const auto boards = selection.shallower_than(report.counterexample->board,
                                                   std::min(round, most - report.follow_ups));
      if (boards.empty()) {
        return;
      }
      try_boards(boards, planned + report.follow_ups);
    }
  }

  void conclude() {
    report.untried = planned - report.checked;
    const bool was_stopped = report.untried > 0 && report.oracle.stop().is_due();
    const bool is_too_short = report.checked == 0 || essential_tried < list.essential;
    report.inconclusive =
        report.failed == 0 && (is_too_short || was_stopped || in_doubt || report.unproved > 0);
    const Shape shape = oracle.goal().shape();
    report.exhaustive = options.boards.empty() && capabilities(shape).is_packed &&
                        report.checked - report.unsolvable.checked == solvable_count(shape);
    try {
      auto trials = report.failed > 0 ? kept.trials() : std::vector<Trial>();
      const auto counts = take_wrong_counts(trials, report.oracle, options.nodes);
      report.causes = diagnose_run(report.oracle, trials, options.format);
      add_to(report.causes, counts);
    } catch (const Stopped&) {
      return;  // The caller has no time left to learn the cause.
    }
    for (Diagnosis& each : report.causes) {
      each.evidence +=
          kept.has_every_failure() ? "" : " This rests on the earliest failures alone.";
      report.hints.push_back(each.hint());
    }
  }

  void try_boards(std::span<const Board> boards, std::size_t first_place) {
    parallel_for(boards.size(), options.jobs, [&](std::size_t item, int job) {
      oracle.stop().throw_if_due();
      if (const auto trial = stopped ? std::nullopt : try_board(boards[item], job)) {
        record(first_place + item, *trial);
      } else {
        stopped = true;
      }
    });
  }

  /// Returns nothing if the solver or the search for the distance was cut off.
  std::optional<Trial> try_board(const Board& board, int job) {
    const auto began = Stop::Clock::now();
    std::optional<Claim> claim = consult(board, job);
    const Seconds time = Stop::Clock::now() - began;
    // A solver that watches the caller's stop gives up, or throws, through no fault of its own.
    const bool gave_up = claim && gives_nothing(*claim) && report.oracle.stop().is_due();
    if (claim && !gave_up) {
      if (Trial trial{board, std::move(*claim), {}, time}; grade_in_time(trial)) {
        return trial;
      }
    }
    if (options.budget && 2 * (Stop::Clock::now() - began) > *options.budget) {
      const std::scoped_lock lock(mutex);
      in_doubt = report.stalled = true;
    }
    return std::nullopt;
  }

  bool grade_in_time(Trial& trial) {
    const auto& [board, claim, result, time] = trial;
    try {
      // A test for solvability is not worth a search for the distance.
      const bool needs_distance =
          options.format.kind != AnswerKind::solvable || capabilities(board.shape()).is_listable ||
          claim.kind == Claim::Kind::moves || claim.kind == Claim::Kind::length;
      const Effort effort = Effort::usual_for(board.shape(), oracle.metric());
      trial.grade = needs_distance ? grade(oracle, board, claim, effort)
                                   : grade_legality(board, oracle.goal(), claim, oracle.metric());
      trial.grade.accept = options.accept;
      if (options.nodes) {
        judge_count(trial, oracle, *options.nodes);
      }
      return true;
    } catch (const Stopped&) {
      if (is_surely_wrong(grade_legality(board, oracle.goal(), claim))) {
        in_doubt = true;  // So the run cannot pass.
      }
      return false;
    }
  }

  void record(std::size_t place, const Trial& trial) {
    const std::scoped_lock lock(mutex);
    if (!trial.grade.passes().has_value()) {
      report.unproved += oracle.stop().is_due() ? 0 : 1;
      return;
    }
    if (place < planned) {
      tally(place, trial);
    } else {
      ++report.follow_ups;
    }
    kept.add(place, trial);
    auto& shallowest = report.counterexample;
    if (!has_passed(trial) && (!shallowest || depth_of(trial) < depth_of(*shallowest))) {
      shallowest = trial;
    }
    if (trial.claim.kind != Claim::Kind::timeout) {
      waited_in_vain = {};
    } else if (is_solvable(trial.board, oracle.goal())) {
      waited_in_vain += trial.time;
    }
    if (waited_in_vain >= patience) {
      stopped = report.kept_timing_out = true;
    }
  }

  void tally(std::size_t place, const Trial& trial) {
    const std::uint64_t failure = has_passed(trial) ? 0 : 1;
    trial.grade.verdict ? void(++report.verdicts[*trial.grade.verdict]) : void();
    ++report.checked;
    report.failed += failure;
    essential_tried += place < list.essential ? 1 : 0;
    if (const auto known = trial.grade.distance;
        known || !is_solvable(trial.board, oracle.goal())) {
      auto& tally = known ? report.by_distance[*known] : report.unsolvable;
      ++tally.checked;
      tally.failed += failure;
    }
    if (options.on_trial) {
      options.on_trial(trial);
    }
    if (options.progress) {
      options.progress(static_cast<double>(report.checked) / static_cast<double>(planned));
    }
  }

  /// Boards with no distance go by their look. Ties are broken by the tiles, so that the report
  /// does not depend on which job finished first.
  [[nodiscard]] std::tuple<int, int, std::vector<int>> depth_of(const Trial& trial) const {
    const auto& [board, claim, grade, time] = trial;
    const int look = grade.distance ? 0 : estimate(Heuristic::manhattan, board, oracle.goal());
    return {grade.distance.value_or(INT_MAX), look, board.tiles()};
  }
};

}  // namespace

Exam::Exam(const Oracle& oracle, const CheckOptions& options)
    : oracle_(oracle),
      options_(options),
      list_(std::make_shared<BoardList>(choose_boards(oracle, options))) {}

SolverReport Exam::judge(const Consult& consult, const Stop& stop,
                         const std::optional<AnswerFormat>& format) const {
  const Oracle oracle = oracle_.with_stop(stop);
  CheckOptions options = options_;
  options.format = format.value_or(options.format);
  return Judge{{oracle}, within_budget(oracle, options), consult, options, *list_}.run();
}

SolverReport judge_solver(const Oracle& oracle, const Consult& consult,
                          const CheckOptions& options) {
  const Oracle timed = within_budget(oracle, options);
  std::optional<BoardList> list;
  try {
    list = choose_boards(timed, options);
  } catch (const Stopped&) {
    return {.oracle = oracle, .untried = run_length(oracle, options), .inconclusive = true};
  }
  return Judge{{oracle}, timed, consult, options, *list}.run();
}

}  // namespace tilebase
