#include "tilebase/check/heuristic_check.hpp"

#include <cmath>

#include <fmt/format.h>

#include "tilebase/check/heuristic_faults.hpp"
#include "tilebase/check/heuristic_sample.hpp"
#include "tilebase/error.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {
namespace {

constexpr double rounding = 1e-9;

using Estimate = HeuristicReport::Estimate;

void require_finite(std::span<const Board> boards, std::span<const double> estimates) {
  if (estimates.size() != boards.size()) {
    throw InputError(ErrorCode::bad_estimate, fmt::format("the heuristic gave {} for {}",
                                                          counted(estimates.size(), "estimate"),
                                                          counted(boards.size(), "board")));
  }
  const auto bad = std::ranges::find_if_not(estimates, [](double e) { return std::isfinite(e); });
  if (bad != estimates.end()) {
    throw InputError(ErrorCode::bad_estimate,
                     fmt::format("the estimate for {} is not a finite number",
                                 to_string(boards[bad - estimates.begin()])));
  }
}

class EstimateJudge {
 public:
  EstimateJudge(const Board& goal, const HeuristicSample& sample, std::span<const double> estimates)
      : sample_(sample),
        estimates_(estimates),
        report_{.goal = goal, .at_goal = estimates[sample.find(goal).value()]} {
    for (std::size_t i = 0; i < heuristic_names.size(); ++i) {
      report_.dominates.push_back(static_cast<Heuristic>(i));
    }
  }

  HeuristicReport run(const Stop& stop) && {
    // The goal was not asked for, but an overestimate there must not go unsaid.
    const bool skips_goal = sample_.goal_is_extra() && report_.at_goal <= rounding;
    report_.boards = estimates_.size() - (skips_goal ? 1 : 0);
    StopPoller poller(stop);
    for (std::size_t place = 0; place < report_.boards; ++place, poller.step()) {
      const Estimate here = at(place);
      check_board(here);
      check_moves(here);
      compare_with_built_in(here);
    }
    for (double* sum : {&report_.mean, &report_.mean_distance, &report_.mean_error}) {
      *sum /= static_cast<double>(report_.boards);
    }
    std::erase_if(report_.by_distance, [](const auto& layer) { return layer.boards == 0; });
    for (auto& layer : report_.by_distance) {
      layer.mean /= static_cast<double>(layer.boards);
    }
    return std::move(report_);
  }

 private:
  [[nodiscard]] Estimate at(std::size_t place) const {
    return {.board = sample_.boards()[place],
            .distance = sample_.distance(place),
            .estimate = estimates_[place]};
  }

  /// Until the run ends, each mean holds a sum.
  void check_board(const Estimate& here) {
    auto& layers = report_.by_distance;
    while (std::ssize(layers) <= here.distance) {
      layers.push_back({.distance = static_cast<int>(layers.size())});
    }
    auto& layer = layers[here.distance];
    ++layer.boards;
    layer.mean += here.estimate;
    report_.mean += here.estimate;
    report_.mean_distance += here.distance;
    report_.mean_error += std::abs(here.distance - here.estimate);
    report_.negative += here.estimate < -rounding ? 1 : 0;
    if (here.estimate > here.distance + rounding) {
      ++layer.overestimates;
      ++report_.overestimates;
      if (!report_.counterexample || here.distance < report_.counterexample->distance) {
        report_.counterexample = here;
      }
    }
  }

  void check_moves(const Estimate& here) {
    for (const Move move : all_moves) {
      const auto board = here.board.moved(move);
      const auto next = board ? sample_.find(*board) : std::nullopt;
      if (next && here.estimate > estimates_[*next] + 1 + rounding) {
        ++report_.inconsistent_moves;
        if (!report_.inconsistency || here.distance < report_.inconsistency->before.distance) {
          report_.inconsistency = {.before = here, .after = at(*next)};
        }
      }
    }
  }

  /// No built-in heuristic overestimates, so an estimate that reaches the distance needs no look.
  void compare_with_built_in(const Estimate& here) {
    std::erase_if(report_.dominates, [&](Heuristic other) {
      return here.estimate < here.distance &&
             here.estimate + rounding < estimate(other, here.board, report_.goal);
    });
  }

  const HeuristicSample& sample_;
  std::span<const double> estimates_;
  HeuristicReport report_;
};

}  // namespace

bool HeuristicReport::zero_at_goal() const { return std::abs(at_goal) <= rounding; }

HeuristicReport judge_heuristic(const Oracle& oracle, const EstimateAll& estimate_all,
                                const HeuristicOptions& options) {
  const HeuristicSample sample(oracle, options);
  const std::span boards = sample.boards();
  const auto estimates = estimate_all(boards);
  require_finite(boards, estimates);
  HeuristicReport report = EstimateJudge(oracle.goal(), sample, estimates).run(oracle.stop());
  const Shape shape = oracle.goal().shape();
  report.exhaustive = shape.cell_count() <= max_cells && report.boards == solvable_count(shape);
  if (!report.consistent()) {
    report.likely_cause = recognise_fault(oracle.goal(), boards, estimates, oracle.stop());
  }
  return report;
}

HeuristicReport check_heuristic(const Oracle& oracle,
                                const std::function<double(const Board&)>& heuristic,
                                const HeuristicOptions& options) {
  const auto estimate_all = [&](std::span<const Board> boards) {
    std::vector<double> estimates(boards.size());
    // The user's heuristic may be slow, so the stop is looked at before every call.
    std::ranges::transform(boards, estimates.begin(), [&](const Board& board) {
      oracle.stop().throw_if_due();
      return heuristic(board);
    });
    return estimates;
  };
  return judge_heuristic(oracle, estimate_all, options);
}

}  // namespace tilebase
