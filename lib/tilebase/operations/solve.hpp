// The operations `distance`, `solve` and `hint`, which differ in how much they want to know.
#pragma once

#include "tilebase/operations/search.hpp"

namespace tilebase {

inline constexpr std::size_t max_listed_paths = 10'000;

inline constexpr std::array source_names{OwnWord{"database"}, OwnWord{"memory"}};

inline constexpr Option all_paths_option{"all", "",
                                         "List every optimal path, alphabetically, up to 10,000."};
inline constexpr Option cross_check_option{
    "cross-check", "",
    "Also run A* with two heuristics, BFS and DFS, and compare. The exit code is 1 if one "
    "disagrees, and 4 if a limit cuts one off."};
inline constexpr Option compact_option{
    "compact", "", "Write a run of equal moves once, with its length, as in R2U3."};
inline constexpr Option near_optimal_option{
    "near-optimal", "",
    "Spend the time (by default 1 s) on finding a short path, which may not be optimal."};

struct SolveRequest {
  enum class Wanted : std::uint8_t { distance, path, hint };

  static Options limits() { return {&timeout_option, &max_nodes_option}; }
  static Options options() {
    return Options{&all_paths_option, &cross_check_option, &no_parity_check_option,
                   &near_optimal_option, &compact_option} +
           limits();
  }

  SolveRequest(const Arguments& arguments, Wanted what) : given(arguments), wanted(what) {
    given.forbid_together(near_optimal_option, {&all_paths_option, &cross_check_option});
  }
  [[nodiscard]] bool analyses() const { return lists_paths || wanted == Wanted::hint; }

  /// An oracle leaves a tenth of a timeout for a path. But a hint at a limit is only as good as
  /// that path, so of a short timeout it gets up to half. This returns the effort for either part.
  [[nodiscard]] Effort shared(Effort whole, bool is_for_path) const {
    if (wanted == Wanted::hint && whole.timeout && *whole.timeout < Seconds(1)) {
      const Seconds for_path = std::min(*whole.timeout / 2, Seconds(0.1));
      whole.timeout = is_for_path ? 10 * for_path : (*whole.timeout - for_path) / 0.9;
    }
    return whole;
  }

  const Arguments& given;
  Wanted wanted;
  Effort effort = effort_of(given);
  Notation notation = notation_of(given);
  bool lists_paths = given.has(all_paths_option);
  bool cross_checks = given.has(cross_check_option);
  bool is_near_optimal = given.has(near_optimal_option);
  bool may_reach_limit = true;  ///< If not, CSV needs no columns for the bounds.
};

/// A RankedMove is one legal move, as the report of `hint` lists it.
struct RankedMove {
  static constexpr const char* python_name = "Option";
  std::string move;
  const Successor& next;
  bool shows_cost;

  void fields(auto& f) const {
    f("move", move);
    f("tile", number(next.tile));
    f("board", next.board);
    f("distance", next.distance);
    shows_cost ? f("cost", next.cost) : void();
    if (next.upper_bound) {
      f("lower_bound", next.lower_bound);
      f("upper_bound", next.upper_bound);
    }
  }
};

/// The arguments of a SolveReport must outlive it, since a batch cannot afford to copy them.
struct SolveReport : Analysis {
  // An aggregate would first be cleared as a whole, which takes a tenth of the time of a look-up.
  SolveReport(const SolveRequest& asked, const Oracle& asked_of, const Board& start)
      : request(asked), oracle(asked_of), board(start) {}
  SolveReport(const SolveRequest& asked, const Oracle& asked_of, const Board& start, Answer known)
      : Analysis{std::move(known)}, request(asked), oracle(asked_of), board(start) {}

  const SolveRequest& request;
  const Oracle& oracle;
  const Board& board;
  bool lacks_analysis = false;  ///< A limit ended the search for all the optimal paths.
  std::vector<CrossCheck> checks;
  std::size_t row = 0;  ///< The CSV of `hint` has a row for each of the `options`.

  [[nodiscard]] bool is_open() const { return outcome == Outcome::limit; }
  [[nodiscard]] bool has_path() const { return outcome != Outcome::unsolvable; }
  [[nodiscard]] auto count(Agreement agreement) const {
    return std::ranges::count(checks, agreement, &CrossCheck::agreement);
  }

  /// Returns nothing if no search disagrees, but a limit left something unchecked.
  [[nodiscard]] std::optional<bool> agrees() const {
    const bool disagrees = count(Agreement::disagrees) > 0;
    return only_if(disagrees || (count(Agreement::cut_off) == 0 && !is_open()), !disagrees);
  }

  [[nodiscard]] RankedMove ranked(const Successor& next) const {
    return {format_moves(board, Path(next.tiles, next.move), request.notation), next,
            !oracle.metric().is_single_tile()};
  }
  [[nodiscard]] std::vector<RankedMove> ranked_moves() const {
    return each_of(options, [&](const Successor& next) { return ranked(next); });
  }

  /// Returns the `solutions` in this style, on which their alphabetical order depends.
  [[nodiscard]] std::vector<std::string> paths(const Style& style) const {
    auto texts = each_of(solutions, [&](const Path& path) { return style.text(board, path); });
    std::ranges::sort(texts);
    return texts;
  }

  /// Says how far the search got, if a limit kept it from all that was asked.
  [[nodiscard]] std::optional<std::string> shortfall() const {
    if (request.is_near_optimal || (!is_open() && !lacks_analysis)) {
      return std::nullopt;
    }
    const int moves = oracle.metric().is_single_tile()
                          ? lower_bound
                          : estimate(Heuristic::manhattan, board, oracle.goal());
    const std::string known =
        is_open() ? fmt::format("; its distance is at least {} and at most {}", lower_bound,
                                upper_bound())
                  : " after its distance was proved, but before all its optimal paths were found";
    if (moves > max_proved_distance) {
      return fmt::format("{} is too far for a proof, and {} gives its path more time{}",
                         short_form(board), request.given.spell(near_optimal_option), known);
    }
    return name_of_limit(request.given) + " ended the search for " + short_form(board) + known;
  }

  void fields(auto& f) const {
    const bool wants_path = request.wanted == SolveRequest::Wanted::path;
    f("board", board);
    f("goal", oracle.goal());
    f("solvable", has_path());
    f("distance", distance);
    if (wants_path) {
      f("moves", only_if(distance.has_value(), Moves{board, found_moves}));
      f("source", source_names.at(static_cast<std::size_t>(oracle.source())));
    }
    if (request.analyses()) {
      f("solution_count", only_if(!lacks_analysis, solution_count));
      request.lists_paths
          ? f("solutions", only_if(!lacks_analysis,
                                   paths({request.notation, request.given.has(compact_option)})))
          : hint_fields(f);
    }
    if (request.cross_checks) {
      f("agrees", agrees());
      f("searches", each_of(checks, [&](const CrossCheck& each) {
          return SearchReport{board, oracle.goal(), each.options, each.result, *this};
        }));
    }
    if (is_open() || request.is_near_optimal ||
        (f.medium == Medium::csv && request.may_reach_limit)) {
      f("lower_bound", only_if(has_path(), lower_bound));
      f("upper_bound", only_if(has_path(), upper_bound()));
      if (wants_path || (request.analyses() && f.medium != Medium::csv)) {
        f("found_moves", only_if(has_path(), Moves{board, found_moves}));
      }
    }
  }

  void hint_fields(auto& f) const {
    if (f.medium != Medium::csv) {
      f("options", ranked_moves());
      return;
    }
    const bool has_row = row < options.size();
    f("move", has_row ? ranked(options[row]).move : "");
    f("tile", has_row ? std::optional(number(options[row].tile)) : std::nullopt);
    f("next_board", has_row ? std::optional(options[row].board) : std::nullopt);
    f("next_distance", has_row ? options[row].distance : std::nullopt);
    if (!oracle.metric().is_single_tile()) {
      f("cost", has_row ? std::optional(options[row].cost) : std::nullopt);
    }
  }
};

/// The first half of `run`. Its work does not depend on how near the oracle's deadline is, so a
/// client may try it for a moment, and then again.
inline void prove(SolveReport& report, const Oracle& oracle, const Effort& effort) {
  const SolveRequest& request = report.request;
  if (request.analyses()) {
    static_cast<Analysis&>(report) = oracle.analyse(
        report.board, request.lists_paths ? max_listed_paths : 0, request.shared(effort, false));
  } else {
    static_cast<Answer&>(report) = request.wanted == SolveRequest::Wanted::path
                                       ? oracle.solve(report.board, effort)
                                       : oracle.measure(report.board, effort);
  }
}

/// The second half of `run`: it gives a report that ended at a limit a path, and so an upper bound.
inline void add_bounds(SolveReport& report, const Oracle& oracle, const Effort& effort) {
  report.lacks_analysis = report.request.analyses();
  static_cast<Answer&>(report) = oracle.bounds_after_limit(report.board, report.lower_bound,
                                                           report.request.shared(effort, true));
  if (report.request.wanted == SolveRequest::Wanted::hint) {
    report.options = rank_by_bounds(report.board, report, oracle.metric());
  }
}

/// Even a look-up can end at a limit, while its table is computed or its database is locked.
inline void prove_or_bound(SolveReport& report, const Effort& effort) {
  prove(report, report.oracle, effort);
  report.is_open() ? add_bounds(report, report.oracle, effort) : void();
}

inline SolveReport run(const SolveRequest& request, const Oracle& oracle, const Board& board,
                       int threads) {
  SolveReport report(request, oracle, board);
  // Making an Effort for each of a million quick boards would cost as much as their answers.
  if (capabilities(board.shape()).is_listable && !request.lists_paths) {
    prove_or_bound(report, request.effort);
    return report;
  }
  Effort effort = request.is_near_optimal
                      ? request.effort
                      : request.effort.or_usual_for(board.shape(), oracle.metric());
  effort.threads = threads;
  if (request.is_near_optimal) {
    static_cast<Answer&>(report) = oracle.near_optimal(board, effort);
    return report;
  }
  prove_or_bound(report, effort);
  if (!report.solutions.empty()) {
    // Where another search costs little, the path is the one that a plain look-up gives.
    const Answer plain =
        is_always_proved(board.shape(), oracle.metric()) ? oracle.solve(board, effort) : Answer();
    report.found_moves = plain.distance ? plain.found_moves : report.solutions.front();
    if (report.solutions.size() < report.solution_count) {
      request.given.warn(fmt::format("{} has {} optimal paths, and {} are listed",
                                     short_form(board), with_commas(report.solution_count),
                                     with_commas(max_listed_paths)));
    }
  }
  return report;
}

/// Does what `run` does, and then the live searches. A timeout covers all of it together.
inline SolveReport run_with_cross_check(const SolveRequest& request, const Oracle& oracle,
                                        const Board& board, int threads) {
  SearchOptions options = SearchRequest(request.given).search;
  options.metric = oracle.metric();
  options.stop = Stop::after(request.effort.timeout.value_or(Seconds::max()));
  SolveReport report = run(request, oracle, board, threads);
  report.checks = cross_check(board, oracle.goal(), report, options);
  return report;
}

}  // namespace tilebase
