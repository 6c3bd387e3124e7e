// Judges the number of boards that a solver says it expanded.
#pragma once

#include "tilebase/check/faults.hpp"

namespace tilebase {

/// Returns the search in the oracle's metric, and with its stop.
inline SearchOptions suited_to(const Oracle& oracle, SearchOptions nodes) {
  nodes.metric = oracle.metric();
  nodes.stop = oracle.stop();
  return nodes;
}

/// The goal and an unsolvable board need no count.
inline bool has_possible_count(const Trial& trial, const Board& goal, const SearchOptions& nodes) {
  const auto& [board, claim, grade, time] = trial;
  return claim.expanded ? is_possible_count(*claim.expanded, board, goal, nodes, grade.distance)
                        : grade.distance.value_or(0) == 0;
}

/// Fails an answer that has passed, unless its count does too.
inline void judge_count(Trial& trial, const Oracle& oracle, const SearchOptions& search) {
  auto& [board, claim, grade, time] = trial;
  const SearchOptions nodes = suited_to(oracle, search);
  claim.expanded = claim.expanded ? claim.expanded : find_expanded(claim.text);
  if (has_passed(trial) && !has_possible_count(trial, oracle.goal(), nodes)) {
    const auto [least, most] =
        expansion_bounds(board, oracle.goal(), nodes, grade.distance).value();
    grade.verdict = Verdict::wrong_count;
    claim.detail = fmt::format(
        "it reports {}, and {} expands {}{} here",
        claim.expanded ? counted(*claim.expanded, "expanded board") : "no count of expanded boards",
        search_name(nodes), least < most ? with_commas(least) + " to " : "", with_commas(most));
  }
}

/// Explains the wrong counts among the trials, which then stand as the passes that they otherwise
/// are. Throws Stopped.
inline std::optional<Diagnosis> take_wrong_counts(std::span<Trial> trials, const Oracle& oracle,
                                                  const std::optional<SearchOptions>& search) {
  if (std::ranges::none_of(trials, has_verdict(Verdict::wrong_count))) {
    return std::nullopt;
  }
  Trials judged;
  for (Trial& trial : trials) {
    if (trial.grade.verdict == Verdict::wrong_count) {
      trial.grade.verdict = Verdict::optimal;
    }
    if (has_passed(trial) && trial.claim.expanded) {
      judged.emplace_back(trial);
    }
  }
  SearchOptions nodes = suited_to(oracle, search.value());
  const std::string wanted = search_name(nodes);
  const auto fits = [&](const Trial& each) {
    return has_possible_count(each, oracle.goal(), nodes);
  };
  if (std::ranges::all_of(judged, fits)) {
    return Diagnosis{Cause::node_count, no_count_found,
                     "Have it report that number, as in 'Nodes expanded: 12'."};
  }
  Diagnosis found{
      Cause::node_count,
      fmt::format("No order of moves or rule for ties gives {} these counts.", wanted),
      "Count a board when it is taken from the frontier, and start from 0 for each puzzle."};
  found.remedy +=
      is_informed(nodes.algorithm) ? " See that the heuristic leaves out the blank." : "";
  using enum Heuristic;
  for (const auto& [algorithm, heuristic] : {std::pair(Algorithm::astar, manhattan),
                                             {Algorithm::astar, misplaced},
                                             {Algorithm::astar, linear_conflict},
                                             {Algorithm::bfs, manhattan},
                                             {Algorithm::ucs, manhattan}}) {
    nodes.algorithm = algorithm;
    nodes.heuristic = heuristic;
    if (judged.size() >= fewest_for_a_goal && std::ranges::all_of(judged, fits)) {
      found.evidence += fmt::format(" They all fit {}.", search_name(nodes));
      found.remedy = fmt::format("See that it runs {}, and not that. {}", wanted, found.remedy);
      break;
    }
  }
  return found;
}

}  // namespace tilebase
