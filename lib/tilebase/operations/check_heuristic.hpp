// The operation `check-heuristic`.
#pragma once

#include "tilebase/operations/fields.hpp"
#include "tilebase/operations/heuristics.hpp"

namespace tilebase {

inline constexpr Option built_in_option = read_by<parse_heuristic>(
    {"heuristic", "NAME", "Judge one of tilebase's own.", heuristic_choices});
inline constexpr Option heuristic_count_option = number_option(
    "count",
    "Judge N boards and their neighbours. By default every board up to 10 cells, and 2,000 above.",
    1);

struct HeuristicRequest {
  static Options options() { return {&built_in_option, &heuristic_count_option, &seed_option}; }

  /// `boards_option` is the client's option for boards of the user's own.
  HeuristicRequest(const Arguments& arguments, const Option& boards_option, Shape shape)
      : given(arguments) {
    given.forbid_together(heuristic_count_option, {&boards_option});
    if (given.has(boards_option) || (!check.count && capabilities(shape).is_listable)) {
      given.note_unused({&seed_option}, "where there is no sample");
    }
  }

  const Arguments& given;
  HeuristicOptions check{.count = given.number(heuristic_count_option),
                         .seed = seed_of(given),
                         .threads = threads_of(given)};
};

struct HeuristicSummary : HeuristicReport {
  struct Estimated : Estimate {
    static constexpr const char* python_name = "Estimate";

    void fields(auto& f) const {
      constexpr double exact = 1e15;
      f("board", board);
      f("distance", distance);
      // A whole number is printed as 8, and not as 8.0.
      const bool is_whole = f.medium != Medium::python && std::abs(estimate) < exact &&
                            estimate == std::floor(estimate);
      is_whole ? f("estimate", std::llround(estimate)) : f("estimate", estimate);
    }
  };

  struct Dropped : Drop {
    static constexpr const char* python_name = "Drop";

    void fields(auto& f) const {
      f("before", Estimated{before});
      f("after", Estimated{after});
    }
  };

  struct AtDistance : Layer {
    static constexpr const char* python_name = "Layer";

    void fields(auto& f) const {
      f("distance", distance);
      f("boards", boards);
      f("mean", mean);
      f("overestimates", overestimates);
    }
  };

  void fields(auto& f) const {
    f("admissible", admissible());
    f("consistent", consistent());
    f("overestimates", overestimates);
    f("mean", mean);
    f("counterexample", counterexample ? std::optional(Estimated{*counterexample}) : std::nullopt);
    f("goal", goal);
    f("checked", boards);
    f("zero_at_goal", zero_at_goal());
    f("inconsistent_moves", inconsistent_moves);
    f("inconsistency", inconsistency ? std::optional(Dropped{*inconsistency}) : std::nullopt);
    f("likely_cause", only_if(!likely_cause.empty(), likely_cause));
    f("exhaustive", exhaustive);
    f("mean_error", mean_error);
    f("negative", negative);
    f("by_distance", each_of(by_distance, [](const Layer& layer) { return AtDistance{layer}; }));
    f("dominates", each_of(dominates, heuristic_name));
  }
};

/// Judges the user's heuristic, unless the request names a built-in one.
inline HeuristicSummary run(const HeuristicRequest& request, const Oracle& oracle,
                            const EstimateAll& users) {
  return {request.given.has(built_in_option)
              ? check_heuristic(oracle, heuristic_in(request.given).function(oracle), request.check)
              : judge_heuristic(oracle, users, request.check)};
}

}  // namespace tilebase
