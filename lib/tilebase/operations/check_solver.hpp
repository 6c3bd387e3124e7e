// The operation `check-solver`.
#pragma once

#include "tilebase/operations/grade.hpp"
#include "tilebase/operations/search.hpp"

namespace tilebase {

inline constexpr Option board_count_option =
    number_option("count", "How many boards. By default 1,000, or 200 above 12 cells.", 1);
inline constexpr Option every_board_option{
    "all", "", "Every solvable board, and a few unsolvable ones. Up to 10 cells."};
inline constexpr Option min_distance_option =
    number_option("min-distance", "Leave out boards that are nearer.", 0, max_moves);
inline constexpr Option max_distance_option = number_option(
    "max-distance", "Leave out boards that are farther, or unsolvable.", 0, max_moves);
inline constexpr Option skip_unsolvable_option{"skip-unsolvable", "",
                                               "Leave out unsolvable boards."};
inline constexpr Option budget_option{
    "budget", "SECONDS", "End the whole run after this long, or in a class each folder's."};
inline constexpr Option patience_option{"timeout", "SECONDS",
                                        "The longest wait for one answer. By default 10."};

/// Throws Unfit.
inline SearchOptions parse_nodes(std::string_view name) {
  try {
    if (const auto search = parse_search(name).tuned_as({});
        has_expansion_bounds(eight_puzzle, search)) {
      return search;
    }
  } catch (const Unfit&) {  // NOLINT(bugprone-empty-catch): it would list every algorithm.
  }
  throw Unfit(fmt::format("bfs, ucs, or astar: and one of {}", fmt::join(heuristic_names, "|")));
}

inline constexpr Option nodes_option =
    read_by<parse_nodes>({"nodes", "SEARCH",
                          "Also judge its count of expanded boards, as that of bfs, ucs or "
                          "astar:HEURISTIC. Up to 10 cells."});

/// A SolverRequest chooses the boards to try on a solver. The client runs the solver, by way of
/// `judge_solver` or an Exam, and passes the result to `run`.
struct SolverRequest {
  static Options distances() {
    return {&min_distance_option, &max_distance_option, &skip_unsolvable_option};
  }
  static Options choice() { return {&board_count_option, &every_board_option, &seed_option}; }
  static Options standards() { return {&accept_option, &nodes_option}; }
  static Options options() { return choice() + distances() + Options{&budget_option}; }

  explicit SolverRequest(const Arguments& arguments) : given(arguments) {
    given.forbid_together(every_board_option, {&board_count_option});
    if (check.max_distance && check.min_distance > check.max_distance) {
      throw option_error("{} is greater than {}", given.spell(min_distance_option),
                         given.spell(max_distance_option));
    }
    check.nodes = given.parsed(nodes_option, parse_nodes);
    if (check.format.kind == AnswerKind::length) {
      given.note_unused({&accept_option}, "where the answer is a length");
    }
    for (const Option* limit : distances() + standards()) {
      if (check.format.kind == AnswerKind::solvable && given.has(*limit)) {
        throw option_error(
            "{} tries unsolvable boards and others at any distance, so it takes no {}",
            given.spell(answer_option, "solvable"), given.spell(*limit));
      }
    }
  }

  const Arguments& given;
  CheckOptions check{.count = given.number(board_count_option),
                     .all = given.has(every_board_option),
                     .seed = seed_of(given),
                     .max_distance = given.number(max_distance_option),
                     .unsolvable = !given.has(skip_unsolvable_option),
                     .budget = given.seconds(budget_option),
                     .min_distance = given.number(min_distance_option),
                     // A built-in search gives moves, whatever is said of a solver's answers.
                     .format = given.has(algorithm_option)
                                   ? AnswerFormat{.notation = notation_of(given)}
                                   : answer_format(given),
                     .accept = accept_of(given)};
};

/// Tells whether it is the question that differs, and not just how the answer is written.
inline bool changes_the_task(const Rereading& setting) {
  return setting.goal || setting.kind || setting.metric;
}

/// Remedies are what only the client can advise, since it knows how the solver is run.
struct Remedies {
  /// Returns the whole remedy for a fault of the setup, given the library's.
  std::function<std::string(const std::string&)> for_setup;
  /// Says how to judge the heuristic for this goal.
  std::function<std::string(const Board&)> for_heuristic;
  std::optional<std::string> for_time = {};  ///< Takes the place of the advice on timeouts.
  std::string for_unsolvable = {};
  std::string for_count = {};  ///< Says how else a count of nodes can be given.
  bool sets_the_task = true;   ///< A student whose work is marked does not.
  std::string otherwise = {};  ///< For a run that fails by no known cause.
  std::string rerun = {};      ///< Tries the counterexample again.
};

/// Returns the answer as the solver wrote it, or else its moves, if it gave any.
inline std::optional<std::string> answer_in(const Trial& trial, Notation notation) {
  const Claim& claim = trial.claim;
  const bool has_text = !claim.answer.empty() || claim.kind == Claim::Kind::unreadable;
  return only_if(has_text || claim.kind == Claim::Kind::moves,
                 has_text ? claim.answer : format_moves(trial.board, claim.moves, notation));
}

/// The verdict on a solver, with the client's advice. A class also has a name and a seed for it.
struct SolverSummary : SolverReport {
  Notation notation = Notation::blank;
  std::string rerun = {};

  struct Count {
    std::optional<int> distance;
    Tally tally;
    const char* python_name = distance ? "DistanceTally" : "Tally";

    void fields(auto& f) const {
      distance ? f("distance", distance) : void();
      f("checked", tally.checked);
      f("failed", tally.failed);
    }
  };

  struct Verdicts {
    static constexpr const char* python_name = nullptr;  // A plain dict.
    const std::map<Verdict, std::uint64_t>& counts;

    void fields(auto& f) const {
      for (const auto& [verdict, count] : counts) {
        f(to_string(verdict), count);
      }
    }
  };

  struct Counterexample {
    static constexpr const char* python_name = "Counterexample";
    const SolverSummary& owner;

    void fields(auto& f) const {
      const auto& [board, claim, grade, time] = owner.counterexample.value();
      f("board", board);
      f("distance", grade.distance);
      f("verdict", to_string(grade.verdict.value()));
      f("answer", answer_in(*owner.counterexample, owner.notation));
      f("first_wasted_move", grade.first_wasted_move);
      f("rerun", owner.rerun);
      if (f.medium == Medium::python) {
        f("moves", legal_moves(*owner.counterexample));
        f("traceback", only_if(claim.kind == Claim::Kind::crash, claim.output));
      }
    }
  };

  /// May search for an optimal path to show.
  [[nodiscard]] std::string text() const {
    return describe(*this, notation) +
           (counterexample ? fmt::format("\nTo run that board again:\n  {}\n", rerun) : "");
  }

  void fields(auto& f) const {
    f("passed", passed());
    f("checked", checked);
    f("failed", failed);
    f("verdicts", Verdicts{verdicts});
    f("by_distance",
      each_of(by_distance, [](const auto& each) { return Count{each.first, each.second}; }));
    f("counterexample", only_if(counterexample.has_value(), Counterexample{*this}));
    f("goal", oracle.goal());
    f("unsolvable", Count{std::nullopt, unsolvable});
    f("untried", untried);
    f("exhaustive", exhaustive);
    f("hints", hints);
    f("causes", each_of(causes, &Diagnosis::name));
    f("inconclusive", inconclusive);
  }
};

/// Completes each cause's remedy in the user's dialect, and writes the hints anew.
inline SolverSummary run(const SolverRequest& request, SolverReport judged,
                         const Remedies& remedies) {
  const Arguments& given = request.given;
  SolverSummary report{std::move(judged), request.check.format.notation, remedies.rerun};
  const std::string timeout = given.spell(patience_option);
  const std::string nearer = given.spell(max_distance_option);
  const std::string on_time = remedies.for_time.value_or(
      fmt::format("{}{} gives it longer, and {} gives it easier boards.",
                  report.kept_timing_out ? "The run stopped because it kept timing out. " : "",
                  timeout, nearer));
  const bool only_unsolvable = remedies.sets_the_task &&
                               report.failed == report.unsolvable.failed &&
                               request.check.format.kind != AnswerKind::solvable;
  for (Diagnosis& each : report.causes) {
    if (each.suspects_heuristic) {
      each.remedy += ' ' + remedies.for_heuristic(each.setting.goal.value_or(report.oracle.goal()));
    } else if (each.cause == Cause::node_count && !report.counterexample->claim.expanded) {
      each.remedy += ' ' + remedies.for_count;
    } else if (only_unsolvable && (each.cause == Cause::parity || each.cause == Cause::slow)) {
      each.remedy += fmt::format(" {}{} leaves such boards out.", remedies.for_unsolvable,
                                 given.spell(skip_unsolvable_option));
    } else if (each.cause == Cause::setup) {
      each.remedy = remedies.for_setup(each.remedy);
    } else if (each.cause == Cause::slow) {
      each.remedy += ' ' + on_time;
    }
    const bool is_barred = !remedies.sets_the_task && changes_the_task(each.setting);
    each.remedy =
        trimmed((is_barred ? "That is not what the assignment asks for. " : "") + each.remedy);
    is_barred ? void() : name_options(each, given);
  }
  report.hints = each_of(report.causes, &Diagnosis::hint);
  if (report.inconclusive && report.stalled) {
    report.hints = {"Most of the budget went on one board that got no answer. A " + timeout +
                    " below the budget would name it."};
  } else if (report.inconclusive) {
    report.hints = {fmt::format("Give a longer {}, or fewer distances with {}.",
                                given.spell(budget_option), nearer)};
  } else if (const std::string& last = report.kept_timing_out ? on_time : remedies.otherwise;
             report.causes.empty() && !last.empty()) {
    report.hints = {last};
  }
  return report;
}

}  // namespace tilebase
