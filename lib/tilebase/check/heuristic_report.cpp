#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/check/heuristic_check.hpp"
#include "tilebase/notation/boards.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase {
namespace {

std::string summary(const HeuristicReport& report) {
  const std::string scope = fmt::format("{} for goal {}", counted(report.boards, "board"),
                                        goal_name(report.goal, report.metric));
  if (!report.admissible()) {
    return fmt::format("INADMISSIBLE: it overestimates on {} of {}.\n",
                       with_commas(report.overestimates), scope);
  }
  return fmt::format("ADMISSIBLE{} on {}{}.{}{}\n",
                     report.consistent() ? " and consistent" : ", but not consistent,",
                     report.exhaustive ? "all " : "", scope,
                     report.zero_at_goal() ? "" : " It is not 0 at the goal.",
                     report.exhaustive ? "" : "\nThis is a sample, not a proof.");
}

std::string figures(const HeuristicReport& report) {
  const auto dominated = each_of(report.dominates, heuristic_name);
  return fmt::format(
      "\n  overestimates       {}\n  inconsistent moves  {}\n{}  at the goal         {:g}\n"
      "  mean estimate       {:.2f} (the mean distance is {:.2f})\n  mean error          {:.2f}\n"
      "  never below         {}{}\n",
      with_commas(report.overestimates), with_commas(report.inconsistent_moves),
      report.negative > 0 ? fmt::format("  below 0             {}\n", with_commas(report.negative))
                          : "",
      report.at_goal, report.mean, report.mean_distance, report.mean_error,
      fmt::join(dominated, ", "), dominated.empty() ? "none of the built-in heuristics" : "");
}

std::string layers(const HeuristicReport& report) {
  TextTable table({"distance", "boards", "mean", "overestimates"});
  for (const auto& [distance, boards, mean, overestimates] : report.by_distance) {
    table.add({std::to_string(distance), with_commas(boards), fmt::format("{:.2f}", mean),
               with_commas(overestimates)});
  }
  return report.by_distance.empty() ? "" : "\n" + table.text();
}

}  // namespace

std::string describe(const HeuristicReport& report) {
  std::string text = summary(report);
  if (!report.likely_cause.empty()) {
    text += fmt::format("Likely cause: {}.\n", report.likely_cause);
  }
  text += figures(report);
  if (const auto& over = report.counterexample) {
    const std::array boards{Captioned{"board", over->board}, Captioned{"goal", report.goal}};
    text += fmt::format("\nThe shallowest overestimate is {:g} for {}, whose distance is {}:\n\n{}",
                        over->estimate, to_string(over->board), over->distance, draw_strip(boards));
  }
  if (const auto& drop = report.inconsistency) {
    const auto boards = each_of(std::array{drop->before, drop->after}, [](const auto& each) {
      return Captioned{fmt::format("h = {:g}", each.estimate), each.board};
    });
    text += fmt::format("\nThe shallowest move that lowers the estimate by more than {}:\n\n{}",
                        report.metric.has_costs() ? "its cost" : "1", draw_strip(boards));
  }
  return text + layers(report);
}

std::ostream& operator<<(std::ostream& stream, const HeuristicReport& report) {
  return stream << describe(report);
}

}  // namespace tilebase
