// Judges the number of boards that a solver says it expanded.
#pragma once

#include "tilebase/check/conventions.hpp"

namespace tilebase {

inline bool has_possible_count(const Trial& trial, const Board& goal, const SearchOptions& nodes) {
  return trial.claim.expanded ? is_possible_count(*trial.claim.expanded, trial.board, goal, nodes,
                                                  trial.grade.distance)
                              : trial.grade.distance.value_or(0) == 0;
}

/// Fails an answer that has passed, unless its count does too. The goal and an unsolvable board
/// need no count.
inline void judge_count(Trial& trial, const Board& goal, const SearchOptions& nodes) {
  Claim& claim = trial.claim;
  claim.expanded = claim.expanded ? claim.expanded : find_expanded(claim.text);
  if (has_passed(trial) && !has_possible_count(trial, goal, nodes)) {
    const auto [least, most] =
        expansion_bounds(trial.board, goal, nodes, trial.grade.distance).value();
    trial.grade.verdict = Verdict::wrong_count;
    claim.detail = fmt::format(
        "{}, and {} expands {}{} here",
        claim.expanded ? "it reports " + counted(*claim.expanded, "expanded board")
                       : "it reports no count of expanded boards",
        search_name(nodes), least < most ? with_commas(least) + " to " : "", with_commas(most));
  }
}

/// Explains the wrong counts among the trials, which then stand as the passes that they otherwise
/// are. Throws Stopped.
inline std::optional<Diagnosis> take_wrong_counts(std::span<Trial> trials, const Board& goal,
                                                  SearchOptions nodes) {
  std::vector<Trial> judged;
  std::size_t wrong = 0;
  for (Trial& trial : trials) {
    if (trial.grade.verdict == Verdict::wrong_count) {
      trial.grade.verdict = Verdict::optimal;
      ++wrong;
    }
    has_passed(trial) && trial.claim.expanded ? judged.push_back(trial) : void();
  }
  const std::string wanted = search_name(nodes);
  const auto fits = [&](const Trial& trial) { return has_possible_count(trial, goal, nodes); };
  if (wrong == 0) {
    return std::nullopt;
  }
  if (std::ranges::all_of(judged, fits)) {
    return Diagnosis{Cause::node_count, no_count_found,
                     "Have it report that number, as in 'Nodes expanded: 12'."};
  }
  Diagnosis found{
      Cause::node_count,
      fmt::format("No order of moves or rule for ties gives {} these counts.", wanted),
      fmt::format(
          "Count a board when it is taken from the frontier, and start from 0 for each puzzle.{}",
          is_informed(nodes.algorithm) ? " See that the heuristic leaves out the blank." : "")};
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
