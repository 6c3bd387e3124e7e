#include "tilebase/check/heuristic_check.hpp"

#include <cmath>
#include <future>

#include <fmt/format.h>

#include "tilebase/check/heuristic_faults.hpp"
#include "tilebase/check/heuristic_sample.hpp"
#include "tilebase/error.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {
namespace {

constexpr double rounding = 1e-9;

using Estimate = HeuristicReport::Estimate;

/// Of the faults nearest the goal, the report gets that of the first board.
bool is_before(const Estimate& a, const Estimate& b) {
  return a.distance != b.distance ? a.distance < b.distance : comes_before(a.board, b.board);
}

/// Until `take_means`, each mean holds a sum.
void check_board(const Estimate& here, HeuristicReport& report) {
  auto& layers = report.by_distance;
  while (std::ssize(layers) <= here.distance) {
    layers.push_back({.distance = static_cast<int>(layers.size())});
  }
  auto& layer = layers[here.distance];
  ++layer.boards;
  layer.mean += here.estimate;
  report.mean += here.estimate;
  report.mean_distance += here.distance;
  report.mean_error += std::abs(here.distance - here.estimate);
  report.negative += here.estimate < -rounding ? 1 : 0;
  if (here.estimate > here.distance + rounding) {
    ++layer.overestimates;
    ++report.overestimates;
    if (!report.counterexample || is_before(here, *report.counterexample)) {
      report.counterexample = here;
    }
  }
}

void take_means(HeuristicReport& report) {
  for (double* sum : {&report.mean, &report.mean_distance, &report.mean_error}) {
    *sum /= static_cast<double>(report.boards);
  }
  std::erase_if(report.by_distance, [](const auto& layer) { return layer.boards == 0; });
  for (auto& layer : report.by_distance) {
    layer.mean /= static_cast<double>(layer.boards);
  }
}

void check_moves(const HeuristicSample& sample, HeuristicReport& report) {
  const auto check = [&](std::size_t from, int cost, std::size_t to) {
    if (sample.estimates[from] > sample.estimates[to] + cost + rounding && from < report.boards) {
      ++report.inconsistent_moves;
      if (!report.inconsistency || is_before(sample.at(from), report.inconsistency->before)) {
        report.inconsistency = {.before = sample.at(from), .after = sample.at(to)};
      }
    }
  };
  for (const auto [from, to, tile, move] : sample.edges) {
    check(from, report.metric.cost(tile, move), to);
    check(to, report.metric.cost(tile, opposite(move)), from);
  }
}

/// Tells whether no estimate is below the built-in heuristic's. That never overestimates, so an
/// estimate that reaches the distance needs no look. Nor does one that reaches Manhattan distance,
/// unless the heuristic is stronger.
bool dominates(const HeuristicSample& sample, Heuristic other, const HeuristicReport& report,
               const Stop& stop) {
  const Estimator built_in = estimator(other, report.goal, report.metric);
  StopPoller poller(stop);
  for (std::size_t i = 0; i < report.boards; ++i, poller.step()) {
    const double most = other <= Heuristic::manhattan ? sample.manhattan[i] : sample.distances[i];
    if (sample.estimates[i] < most && sample.estimates[i] + rounding < built_in(sample.boards[i])) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool HeuristicReport::zero_at_goal() const { return std::abs(at_goal) <= rounding; }

HeuristicReport judge_heuristic(const Oracle& oracle, const EstimateAll& estimate_all,
                                const HeuristicOptions& options) {
  HeuristicSample sample(oracle, options);
  const Board& goal = oracle.goal();
  // Look-ups are made while the heuristic runs. Proofs may fail, so they come before it is asked.
  const auto may_overlap = options.threads > 1 ? std::launch::async : std::launch::deferred;
  const auto measure = [&] { sample.measure(oracle, options.threads); };
  const auto measured = std::async(may_overlap | std::launch::deferred, measure).share();
  if (!capabilities(goal.shape()).is_listable) {
    measured.get();
  }
  sample.estimates = estimate_in_batches(estimate_all, sample.boards, sample.boards.size());
  measured.get();
  HeuristicReport report{
      .goal = goal, .at_goal = sample.estimates[sample.find(goal)], .metric = oracle.metric()};
  // The goal was not asked for, but an overestimate there must not go unsaid.
  report.boards =
      sample.boards.size() - (sample.goal_is_extra && report.at_goal <= rounding ? 1 : 0);
  report.exhaustive =
      capabilities(goal.shape()).is_packed && report.boards == solvable_count(goal.shape());
  StopPoller poller(oracle.stop());
  for (std::size_t place = 0; place < report.boards; ++place, poller.step()) {
    check_board(sample.at(place), report);
  }
  take_means(report);
  check_moves(sample, report);
  for (std::size_t i = 0; i < heuristic_names.size(); ++i) {
    if (const auto other = static_cast<Heuristic>(i);
        dominates(sample, other, report, oracle.stop())) {
      report.dominates.push_back(other);
    }
  }
  if (!report.consistent()) {
    report.likely_cause = recognise_fault(oracle, sample.boards, sample.estimates);
  }
  return report;
}

HeuristicReport check_heuristic(const Oracle& oracle,
                                const std::function<double(const Board&)>& heuristic,
                                const HeuristicOptions& options) {
  const auto estimate_all = [&](std::span<const Board> boards) {
    // The user's heuristic may be slow, so the stop is looked at before every call.
    return each_of(boards, [&](const Board& board) {
      oracle.stop().throw_if_due();
      return heuristic(board);
    });
  };
  return judge_heuristic(oracle, estimate_all, options);
}

}  // namespace tilebase
