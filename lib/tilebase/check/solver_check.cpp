#include "tilebase/check/solver_check.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <tuple>

#include "tilebase/check/conventions.hpp"
#include "tilebase/check/selection.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {
namespace {

using Clock = std::chrono::steady_clock;

class Judge {
 public:
  Judge(const Oracle& oracle, const Consult& consult, const CheckOptions& options)
      : consult_(consult), options_(options), report_{.oracle = oracle} {}

  void check(const std::vector<Board>& boards) {
    consult_on(boards, [&](std::size_t place, const Trial& trial) {
      tally(place, trial);
      keep_for_hints(place, trial);
      if (options_.progress) {
        options_.progress(static_cast<double>(report_.checked) /
                          static_cast<double>(boards.size()));
      }
    });
    report_.inconclusive = report_.checked == 0;
    report_.untried = boards.size() - report_.checked;
    report_.exhaustive =
        options_.boards.empty() && report_.checked - report_.unsolvable.checked ==
                                       solvable_count(report_.oracle.goal().shape());
  }

  /// Tries nearer boards while they keep failing, and for a while after they stop.
  void look_for_shallower(Selection& selection) {
    constexpr std::uint64_t round = 100;
    const std::uint64_t most = std::clamp(report_.checked / 2, round / 2, 5 * round);
    // Waiting for more timeouts would cost much, and the run has been up the distances already.
    while (report_.counterexample && report_.counterexample->grade.verdict != Verdict::timeout &&
           !stopped_) {
      const auto boards = selection.shallower_than(report_.counterexample->board,
                                                   std::min(round, most - report_.follow_ups));
      if (boards.empty()) {
        return;
      }
      consult_on(boards, [&](std::size_t, const Trial&) { ++report_.follow_ups; });
    }
  }

  SolverReport report() && {
    std::vector<Trial> sample;
    sample.reserve(sample_.size());
    for (auto& [place, trial] : sample_) {
      sample.push_back(std::move(trial));
    }
    report_.hints = convention_hints(report_.oracle, sample);
    return std::move(report_);
  }

 private:
  template <typename Record>
  void consult_on(const std::vector<Board>& boards, Record record) {
    parallel_for(boards.size(), options_.jobs, [&](std::size_t place, int job) {
      const bool in_time = !options_.budget || Clock::now() - began_ < *options_.budget;
      auto claim = in_time && !stopped_ ? consult_(boards[place], job) : std::nullopt;
      if (!claim) {
        stopped_ = true;
        return;
      }
      const Grade result = grade(report_.oracle, boards[place], *claim);
      const Trial trial{.board = boards[place], .claim = std::move(*claim), .grade = result};
      const std::scoped_lock lock(mutex_);
      record(place, trial);
      keep_if_shallowest(trial);
    });
  }

  void tally(std::size_t place, const Trial& trial) {
    const Verdict verdict = trial.grade.verdict.value();
    auto& tally =
        trial.grade.distance ? report_.by_distance[*trial.grade.distance] : report_.unsolvable;
    ++report_.verdicts[verdict];
    ++report_.checked;
    ++tally.checked;
    if (verdict != Verdict::optimal) {
      ++report_.failed;
      ++tally.failed;
      report_.first_failure =
          std::min<std::uint64_t>(report_.first_failure.value_or(place + 1), place + 1);
    }
  }

  void keep_for_hints(std::size_t place, const Trial& trial) {
    constexpr std::size_t enough = 64;
    constexpr std::size_t longest_answer = 10'000;
    if (place < enough && trial.claim.answer.size() < longest_answer) {
      sample_.emplace(place, trial);
    }
  }

  /// Ties go by rank, so that the report does not depend on which job finished first.
  void keep_if_shallowest(const Trial& trial) {
    const auto depth = [](const Trial& t) {
      return std::tuple(t.grade.distance.value_or(std::numeric_limits<int>::max()), rank(t.board));
    };
    if (trial.grade.verdict != Verdict::optimal &&
        (!report_.counterexample || depth(trial) < depth(*report_.counterexample))) {
      report_.counterexample = trial;
    }
  }

  const Consult& consult_;
  const CheckOptions& options_;
  Clock::time_point began_ = Clock::now();
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  SolverReport report_;
  std::map<std::size_t, Trial> sample_;
};

}  // namespace

SolverReport judge_solver(const Oracle& oracle, const Consult& consult,
                          const CheckOptions& options) {
  Judge judge(oracle, consult, options);
  if (options.boards.empty()) {
    Selection selection(oracle, options);
    judge.check(selection.first_run());
    judge.look_for_shallower(selection);
  } else {
    judge.check(options.boards);
  }
  return std::move(judge).report();
}

}  // namespace tilebase
