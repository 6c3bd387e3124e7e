#include <ostream>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/check/solver_check.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"
#include "tilebase/table/lehmer.hpp"

namespace tilebase {
namespace {

/// Counts the passes that are not optimal.
std::uint64_t accepted_in(const SolverReport& report) {
  const auto optimal = report.verdicts.find(Verdict::optimal);
  return report.checked - report.failed - (optimal == report.verdicts.end() ? 0 : optimal->second);
}

std::string coverage(const SolverReport& report) {
  std::vector<std::string> parts;
  if (const auto solvable = report.checked - report.unsolvable.checked; solvable > 0) {
    const Shape shape = report.oracle.goal().shape();
    const auto all = capabilities(shape).is_packed ? with_commas(solvable_count(shape)) + " " : "";
    parts.push_back(fmt::format("{} of the {}solvable ones", with_commas(solvable), all));
    if (const auto distances = std::views::keys(report.by_distance); !distances.empty()) {
      parts.back() += fmt::format(", at distances {} to {}", distances.front(), distances.back());
    }
  }
  if (report.unsolvable.checked > 0) {
    parts.push_back(fmt::format("{} unsolvable", with_commas(report.unsolvable.checked)));
  }
  std::string text = fmt::format("Checked {}.\n", fmt::join(parts, ", and "));
  if (const std::uint64_t accepted = accepted_in(report); accepted > 0) {
    text += fmt::format("On {} the path is accepted, and not known to be optimal.\n",
                        counted(accepted, "board"));
  }
  return text;
}

std::string summary(const SolverReport& report) {
  const std::string goal = goal_name(report.oracle.goal(), report.oracle.metric());
  if (report.unproved > 0 && report.failed == 0) {
    return fmt::format("INCONCLUSIVE: no fault on {}, but {} too far from the goal for a proof.\n",
                       counted(report.checked + report.unproved, "board"),
                       with_commas(report.unproved) + (report.unproved == 1 ? " is" : " are"));
  }
  if (report.inconclusive && report.failed == 0) {
    return fmt::format("INCONCLUSIVE: {} after {}, too soon to pass the solver.\n",
                       report.oracle.stop().is_due() ? "the run was stopped" : "the budget ran out",
                       counted(report.checked, "board"));
  }
  if (!report.passed()) {
    return fmt::format("FAILED on {} of {} for goal {}.\n", with_commas(report.failed),
                       counted(report.checked, "board"), goal);
  }
  if (report.exhaustive) {
    return fmt::format("PASSED: the solver {} on every board for goal {}.\n{}",
                       accepted_in(report) > 0 ? "passes" : "is optimal", goal, coverage(report));
  }
  return fmt::format("PASSED: no fault on {} for goal {}. This is a sample, not a proof.\n{}",
                     counted(report.checked, "board"), goal, coverage(report));
}

std::string verdict_counts(const SolverReport& report) {
  TextTable table({"<verdict", "boards"});
  for (const auto& [verdict, count] : report.verdicts) {
    table.add({std::string(to_string(verdict)), with_commas(count)});
  }
  return table.text();
}

std::string failures_by_distance(const SolverReport& report) {
  TextTable table({"distance", "checked", "failed"});
  const auto add = [&](const std::string& distance, const SolverReport::Tally& tally) {
    if (tally.failed > 0) {
      table.add({distance, with_commas(tally.checked), with_commas(tally.failed)});
    }
  };
  for (const auto& [distance, tally] : report.by_distance) {
    add(std::to_string(distance), tally);
  }
  add("unsolvable", report.unsolvable);
  return report.by_distance.empty() && report.unsolvable.failed == 0 ? "" : '\n' + table.text();
}

/// Advice may end in a command between backticks, which gets a line of its own for copying.
std::string list_entry(std::string_view advice) {
  const std::size_t command = advice.ends_with('`') ? advice.find('`') : advice.size();
  const std::string text = "  - " + wrapped(trimmed(advice.substr(0, command)), 4, 4);
  return command + 1 >= advice.size()
             ? text
             : fmt::format("{}      {}\n", text,
                           advice.substr(command + 1, advice.size() - command - 2));
}

std::string shallowest_failure(const SolverReport& report, Notation notation) {
  const auto& [board, claim, grade, time] = report.counterexample.value();
  const std::string more = ", after trying " + counted(report.follow_ups, "more board");
  return fmt::format("\nThe shallowest failure{}:\n{}{}\n", report.follow_ups > 0 ? more : "",
                     explain(report.oracle, board, claim, grade, notation),
                     describe_output(claim.output));
}

}  // namespace

std::string describe_output(std::string_view output, std::size_t most_lines) {
  constexpr std::size_t widest = 160;
  const auto lines = split(trimmed(output), '\n');
  std::string text = lines.size() > most_lines ? "\nThe end of its output:\n" : "\nIts output:\n";
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), most_lines))) {
    text += fmt::format("  | {}{}\n", printable(line.substr(0, widest)),
                        line.size() > widest ? "..." : "");
  }
  return trimmed(output).empty() ? "" : text;
}

std::string describe(const SolverReport& report, Notation notation) {
  std::string text = summary(report);
  std::string remedies;
  for (std::string_view label = "Cause"; const Diagnosis& each : report.causes) {
    text += wrapped(fmt::format("{}: {}. {}", label, each.name(), each.evidence), 0, 2);
    remedies += each.remedy.empty() ? "" : list_entry(each.remedy);
    label = "Also";
  }
  if (report.causes.empty() && report.failed > 0) {
    text += "No known cause explains all the failures.\n";
  }
  if (report.unproved > 0 && report.failed > 0) {
    text += "No verdict could be proved on " + counted(report.unproved, "more board") + ".\n";
  }
  if (report.untried > report.unproved) {
    const std::uint64_t untried = report.untried - report.unproved;
    text += fmt::format("The run was cut short, with {} untried.\n", counted(untried, "board"));
  }
  if (report.counterexample) {
    text += shallowest_failure(report, notation) + verdict_counts(report) +
            failures_by_distance(report);
  }
  for (const std::string& hint : report.hints | std::views::drop(report.causes.size())) {
    remedies += list_entry(hint);
  }
  return remedies.empty() ? text : fmt::format("{}\nWhat to try:\n{}", text, remedies);
}

std::ostream& operator<<(std::ostream& stream, const SolverReport& report) {
  return stream << describe(report);
}

}  // namespace tilebase
