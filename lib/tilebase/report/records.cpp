#include "tilebase/report/records.hpp"

#include <cmath>

#include "tilebase/support/ranges.hpp"

namespace tilebase {
namespace {

std::string with_runs_counted(std::string_view letters) {
  std::string text;
  while (!letters.empty()) {
    const std::size_t run = std::min(letters.find_first_not_of(letters.front()), letters.size());
    text += letters.front() + (run > 1 ? std::to_string(run) : "");
    letters.remove_prefix(run);
  }
  return text;
}

Record estimate_record(const Style& style, const HeuristicReport::Estimate& each) {
  // A whole number is printed as 8, not 8.0.
  constexpr double exact = 1e15;
  const auto& [board, distance, value] = each;
  const bool is_whole = std::abs(value) < exact && value == std::floor(value);
  return {{"board", style.text(board)},
          {"distance", distance},
          {"estimate", is_whole ? Record(std::llround(value)) : Record(value)}};
}

Record counterexample_record(const Style& style, const Trial& trial, const std::string& rerun) {
  const Claim& claim = trial.claim;
  Record answer = claim.answer;
  if (claim.answer.empty() && claim.kind != Claim::Kind::unreadable) {
    answer =
        claim.kind == Claim::Kind::moves ? Record(style.text(trial.board, claim.moves)) : Record();
  }
  return {{"board", style.text(trial.board)},
          {"distance", or_null(trial.grade.distance)},
          {"verdict", to_string(trial.grade.verdict.value())},
          {"answer", answer},
          {"first_wasted_move", or_null(trial.grade.first_wasted_move)},
          {"rerun", rerun}};
}

}  // namespace

std::string json_text(const Record& value) {
  return value.dump(-1, ' ', false, Record::error_handler_t::replace);
}

std::string Style::text(const Board& start, const Path& path) const {
  return is_compact ? with_runs_counted(format_moves(start, path, notation))
                    : format_moves(start, path, notation);
}

Record answer_record(const Style& style, const Oracle& oracle, const Board& board,
                     const Bounds& known, bool has_path, bool has_bounds) {
  const bool is_solvable = known.outcome != Outcome::unsolvable;
  const bool is_solved = known.outcome == Outcome::solved;
  const Record moves = is_solvable ? Record(style.text(board, known.found_moves)) : Record();
  Record record{{"board", style.text(board)},
                {"goal", style.text(oracle.goal())},
                {"solvable", is_solvable},
                {"distance", is_solved ? Record(known.lower_bound) : Record()}};
  if (has_path) {
    record.update({{"moves", is_solved ? moves : Record()}, {"source", source_of(oracle)}});
  }
  if (has_bounds || known.outcome == Outcome::limit) {
    record["lower_bound"] = is_solvable ? Record(known.lower_bound) : Record();
    record["upper_bound"] =
        known.outcome == Outcome::limit ? Record(known.upper_bound()) : record["distance"];
    if (has_path) {
      record["found_moves"] = moves;
    }
  }
  return record;
}

Record analysis_record(const Style& style, const Board& board, const Analysis& analysis) {
  const auto option_record = [&](const Option& option) {
    return Record{{"move", style.text(board, {option.move})},
                  {"tile", number(option.tile)},
                  {"board", style.text(option.board)},
                  {"distance", or_null(option.distance)}};
  };
  const bool is_counted = analysis.outcome != Outcome::limit;
  return {{"solution_count", is_counted ? Record(analysis.solution_count) : Record()},
          {"options", each_of(analysis.options, option_record)}};
}

Record grade_record(const Style& style, const Board& goal, const Graded& graded) {
  const Grade& grade = graded.grade;
  return {{"board", style.text(graded.board)},
          {"goal", style.text(goal)},
          {"verdict", grade.verdict ? Record(to_string(*grade.verdict)) : Record()},
          {"length", or_null(grade.length)},
          {"distance", or_null(grade.distance)},
          {"first_wasted_move", or_null(grade.first_wasted_move)},
          {"first_illegal_move", or_null(grade.first_illegal_move)},
          {"distance_left", or_null(grade.distance_left)},
          {"wasted_moves", or_null(grade.wasted_moves)},
          {"final_board", grade.final_board ? Record(style.text(*grade.final_board)) : Record()},
          {"hints", graded.hints()},
          {"lower_bound", or_null(grade.lower_bound)},
          {"upper_bound", or_null(grade.upper_bound)}};
}

Record heuristic_value(const SearchOptions& options) {
  const auto name = options.user_heuristic ? "user" : heuristic_name(options.heuristic);
  return is_informed(options.algorithm) ? Record(name) : Record();
}

Record search_record(const Style& style, const Board& start, const Board& goal,
                     const SearchOptions& options, const SearchResult& result,
                     std::optional<int> distance) {
  const bool solved = result.outcome == Outcome::solved;
  return {{"board", style.text(start)},
          {"goal", style.text(goal)},
          {"algorithm", algorithm_name(options.algorithm)},
          {"heuristic", heuristic_value(options)},
          {"estimate", or_null(result.estimate)},
          {"outcome", outcome_name(result.outcome)},
          {"length", solved ? Record(result.moves.size()) : Record()},
          {"moves", solved ? Record(style.text(start, result.moves)) : Record()},
          {"expanded", result.counters.expanded},
          {"generated", result.counters.generated},
          {"enqueued", result.counters.enqueued},
          {"max_frontier", result.counters.max_frontier},
          {"seconds", result.seconds},
          {"distance", or_null(distance)},
          {"weight", takes_weight(options.algorithm) ? Record(options.weight) : Record()}};
}

Record heuristic_record(const Style& style, const HeuristicReport& report) {
  Record layers = Record::array();
  for (const auto& [distance, boards, mean, overestimates] : report.by_distance) {
    layers.push_back({{"distance", distance},
                      {"boards", boards},
                      {"mean", mean},
                      {"overestimates", overestimates}});
  }
  const auto& drop = report.inconsistency;
  return {{"admissible", report.admissible()},
          {"consistent", report.consistent()},
          {"overestimates", report.overestimates},
          {"mean", report.mean},
          {"counterexample",
           report.counterexample ? estimate_record(style, *report.counterexample) : Record()},
          {"goal", style.text(report.goal)},
          {"checked", report.boards},
          {"zero_at_goal", report.zero_at_goal()},
          {"inconsistent_moves", report.inconsistent_moves},
          {"inconsistency", drop ? Record{{"before", estimate_record(style, drop->before)},
                                          {"after", estimate_record(style, drop->after)}}
                                 : Record()},
          {"likely_cause", report.likely_cause.empty() ? Record() : Record(report.likely_cause)},
          {"exhaustive", report.exhaustive},
          {"mean_error", report.mean_error},
          {"negative", report.negative},
          {"by_distance", layers},
          {"dominates", each_of(report.dominates, heuristic_name)}};
}

Record solver_record(const Style& style, const SolverReport& report, const std::string& rerun) {
  Record verdicts = Record::object();
  for (const auto& [verdict, count] : report.verdicts) {
    verdicts[std::string(to_string(verdict))] = count;
  }
  Record tallies = Record::array();
  for (const auto& [distance, each] : report.by_distance) {
    tallies.push_back({{"distance", distance}, {"checked", each.checked}, {"failed", each.failed}});
  }
  const auto& trial = report.counterexample;
  return {{"passed", report.passed()},
          {"checked", report.checked},
          {"failed", report.failed},
          {"verdicts", verdicts},
          {"by_distance", tallies},
          {"counterexample", trial ? counterexample_record(style, *trial, rerun) : Record()},
          {"goal", style.text(report.oracle.goal())},
          {"unsolvable",
           {{"checked", report.unsolvable.checked}, {"failed", report.unsolvable.failed}}},
          {"untried", report.untried},
          {"exhaustive", report.exhaustive},
          {"hints", report.hints},
          {"causes", each_of(report.causes, &Diagnosis::name)},
          {"inconclusive", report.inconclusive}};
}

}  // namespace tilebase
