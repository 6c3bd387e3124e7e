#include "tilebase/check/solver_check.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <tuple>

#include "tilebase/check/faults.hpp"
#include "tilebase/check/kept_trials.hpp"
#include "tilebase/check/node_counts.hpp"
#include "tilebase/check/selection.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {

struct Exam::Prepared {
  Oracle oracle;
  CheckOptions options;
  BoardList list;
};

namespace {

/// A solver that gives no answer on this many boards is not being run as it expects.
constexpr std::size_t boards_to_prove_setup = 10;

/// A run ends once timeouts in a row add up to this, since the rest would time out too.
constexpr std::chrono::seconds patience{30};

class Judge {
 public:
  /// `oracle` has the caller's stop, and `timed` also stops when the budget ends.
  Judge(const Oracle& oracle, const Oracle& timed, const Consult& consult,
        const CheckOptions& options)
      : oracle_(timed), consult_(consult), options_(options), report_{.oracle = oracle} {}

  SolverReport run(const BoardList& list) && {
    const std::span boards(list.boards);
    planned_ = boards.size();
    essential_ = list.essential;
    try {
      const std::size_t first = std::min(boards.size(), boards_to_prove_setup);
      check(boards.first(first), 0);
      if (const auto trials = kept_.trials(); !find_setup_fault({oracle_.goal(), trials})) {
        check(boards.subspan(first), first);
        look_for_shallower(list);
      }
    } catch (const Stopped&) {
      if (!oracle_.stop().is_due()) {
        throw;  // Our stop is not due, so the caller's `progress` threw this.
      }
    }
    conclude();
    return std::move(report_);
  }

 private:
  void check(std::span<const Board> boards, std::size_t first_place) {
    consult_on(boards, first_place, [&](std::size_t place, const Trial& trial) {
      tally(place, trial);
      if (options_.on_trial) {
        options_.on_trial(trial);
      }
      if (options_.progress) {
        options_.progress(static_cast<double>(report_.checked) / static_cast<double>(planned_));
      }
    });
  }

  /// Looks for a failure nearer the goal, which is easier to debug, within a limit on extra boards.
  void look_for_shallower(const BoardList& list) {
    if (!list.selection || !report_.counterexample) {
      return;
    }
    Selection selection = list.selection->with_oracle(oracle_);
    constexpr std::uint64_t round = 100;
    const std::uint64_t most = std::clamp(report_.checked / 2, round / 2, 5 * round);
    // We stop at a timeout, since more would be slow, and the run has already tried nearer boards.
    while (report_.counterexample->grade.verdict != Verdict::timeout && !stopped_) {
      const auto boards = selection.shallower_than(report_.counterexample->board,
                                                   std::min(round, most - report_.follow_ups));
      if (boards.empty()) {
        return;
      }
      consult_on(boards, planned_ + report_.follow_ups,
                 [&](std::size_t, const Trial&) { ++report_.follow_ups; });
    }
  }

  void conclude() {
    report_.untried = planned_ - report_.checked;
    const bool was_stopped = report_.untried > 0 && report_.oracle.stop().is_due();
    report_.inconclusive =
        report_.failed == 0 && (report_.checked == 0 || essential_tried_ < essential_ ||
                                was_stopped || in_doubt_ || report_.unproved > 0);
    report_.exhaustive =
        options_.boards.empty() && capabilities(oracle_.goal().shape()).is_packed &&
        report_.checked - report_.unsolvable.checked == solvable_count(oracle_.goal().shape());
    try {
      auto trials = report_.failed > 0 ? kept_.trials() : std::vector<Trial>();
      const auto counts =
          options_.nodes ? take_wrong_counts(trials, oracle_.goal(), nodes_within(report_.oracle))
                         : std::nullopt;
      report_.causes = diagnose_run(report_.oracle, trials, options_.format);
      counts ? report_.causes.push_back(*counts) : void();
    } catch (const Stopped&) {
      return;  // The caller has no time left to learn the cause.
    }
    for (Diagnosis& diagnosis : report_.causes) {
      diagnosis.evidence +=
          kept_.has_every_failure() ? "" : " This rests on the earliest failures alone.";
      report_.hints.push_back(diagnosis.hint());
    }
  }

  template <typename Keep>
  void consult_on(std::span<const Board> boards, std::size_t first_place, Keep keep) {
    parallel_for(boards.size(), options_.jobs, [&](std::size_t item, int job) {
      oracle_.stop().throw_if_due();
      const auto trial = stopped_ ? std::nullopt : try_board(boards[item], job);
      if (!trial) {
        stopped_ = true;
        return;
      }
      const std::scoped_lock lock(mutex_);
      if (!trial->grade.passes().has_value()) {
        report_.unproved += oracle_.stop().is_due() ? 0 : 1;
        return;
      }
      keep(first_place + item, *trial);
      kept_.add(first_place + item, *trial);
      keep_if_shallowest(*trial);
      if (trial->claim.kind != Claim::Kind::timeout) {
        waited_in_vain_ = {};
      } else if (is_solvable(trial->board, oracle_.goal())) {
        waited_in_vain_ += trial->time;
      }
      if (waited_in_vain_ >= patience) {
        stopped_ = report_.kept_timing_out = true;
      }
    });
  }

  /// Returns nothing if the solver or the search for the distance was cut off.
  std::optional<Trial> try_board(const Board& board, int job) {
    const auto began = Stop::Clock::now();
    std::optional<Claim> claim = consult_(board, job);
    const Seconds time = Stop::Clock::now() - began;
    // A solver that watches the caller's stop gives up, or throws, through no fault of its own.
    const bool gave_up =
        claim && (claim->kind == Claim::Kind::timeout || claim->kind == Claim::Kind::crash) &&
        report_.oracle.stop().is_due();
    if (claim && !gave_up) {
      if (Trial trial{board, std::move(*claim), {}, time}; grade_in_time(trial)) {
        return trial;
      }
    }
    if (options_.budget && 2 * (Stop::Clock::now() - began) > *options_.budget) {
      const std::scoped_lock lock(mutex_);
      in_doubt_ = report_.stalled = true;
    }
    return std::nullopt;
  }

  [[nodiscard]] SearchOptions nodes_within(const Oracle& oracle) const {
    SearchOptions nodes = options_.nodes.value();
    nodes.metric = oracle.metric();
    nodes.stop = oracle.stop();
    return nodes;
  }

  bool grade_in_time(Trial& trial) {
    const auto& [board, claim, result, time] = trial;
    try {
      // A test for solvability is not worth a search for the distance.
      const bool needs_distance =
          options_.format.kind != AnswerKind::solvable || capabilities(board.shape()).is_listable ||
          claim.kind == Claim::Kind::moves || claim.kind == Claim::Kind::length;
      trial.grade = needs_distance ? grade(oracle_, board, claim,
                                           Effort::usual_for(board.shape(), oracle_.metric()))
                                   : grade_legality(board, oracle_.goal(), claim, oracle_.metric());
      trial.grade.accept = options_.accept;
      options_.nodes ? judge_count(trial, oracle_.goal(), nodes_within(oracle_)) : void();
      return true;
    } catch (const Stopped&) {
      if (grade_legality(board, oracle_.goal(), claim).verdict.value_or(Verdict::optimal) !=
          Verdict::optimal) {
        in_doubt_ = true;  // The answer is wrong whatever the distance is, so the run cannot pass.
      }
      return false;
    }
  }

  void tally(std::size_t place, const Trial& trial) {
    const std::uint64_t failure = has_passed(trial) ? 0 : 1;
    trial.grade.verdict ? void(++report_.verdicts[*trial.grade.verdict]) : void();
    ++report_.checked;
    report_.failed += failure;
    essential_tried_ += place < essential_ ? 1 : 0;
    if (trial.grade.distance || !is_solvable(trial.board, oracle_.goal())) {
      auto& tally =
          trial.grade.distance ? report_.by_distance[*trial.grade.distance] : report_.unsolvable;
      ++tally.checked;
      tally.failed += failure;
    }
    if (failure > 0) {
      report_.first_failure =
          std::min<std::uint64_t>(report_.first_failure.value_or(place + 1), place + 1);
    }
  }

  /// Boards with no distance go by their look. Ties are broken by the tiles, so that the report
  /// does not depend on which job finished first.
  void keep_if_shallowest(const Trial& trial) {
    const auto depth = [&](const Trial& t) {
      const int look =
          t.grade.distance ? 0 : estimate(Heuristic::manhattan, t.board, oracle_.goal());
      return std::tuple(t.grade.distance.value_or(std::numeric_limits<int>::max()), look,
                        t.board.tiles());
    };
    if (!has_passed(trial) &&
        (!report_.counterexample || depth(trial) < depth(*report_.counterexample))) {
      report_.counterexample = trial;
    }
  }

  const Oracle& oracle_;
  const Consult& consult_;
  const CheckOptions& options_;
  std::uint64_t planned_ = 0;
  std::size_t essential_ = 0;
  std::size_t essential_tried_ = 0;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> in_doubt_ = false;
  std::mutex mutex_;
  Seconds waited_in_vain_{};
  SolverReport report_;
  KeptTrials kept_;
};

Oracle within_budget(const Oracle& oracle, const CheckOptions& options) {
  return options.budget ? oracle.with_stop(oracle.stop().within(*options.budget)) : oracle;
}

}  // namespace

Exam::Exam(const Oracle& oracle, const CheckOptions& options)
    : prepared_(
          std::make_shared<Prepared>(Prepared{oracle, options, choose_boards(oracle, options)})) {}

const Oracle& Exam::oracle() const { return prepared_->oracle; }

const CheckOptions& Exam::options() const { return prepared_->options; }

SolverReport Exam::judge(const Consult& consult, const Stop& stop,
                         const std::optional<AnswerFormat>& format) const {
  const Oracle oracle = prepared_->oracle.with_stop(stop);
  CheckOptions options = prepared_->options;
  options.format = format.value_or(options.format);
  return Judge(oracle, within_budget(oracle, options), consult, options).run(prepared_->list);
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
  return Judge(oracle, timed, consult, options).run(*list);
}

}  // namespace tilebase
