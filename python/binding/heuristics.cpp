#include "heuristics.hpp"

#include <fmt/format.h>

#include "arguments.hpp"
#include "module.hpp"
#include "waiting.hpp"

namespace tilebase::python {
namespace {

py::object python_estimate(const HeuristicReport::Estimate& estimate) {
  return package_class("Estimate")(python_board(estimate.board), estimate.distance,
                                   estimate.estimate);
}

py::object python_heuristic_report(const HeuristicReport& report) {
  py::list by_distance;
  for (const auto& [distance, boards, mean, overestimates] : report.by_distance) {
    by_distance.append(package_class("Layer")(distance, boards, mean, overestimates));
  }
  py::list dominates;
  for (const Heuristic heuristic : report.dominates) {
    dominates.append(python_text(heuristic_name(heuristic)));
  }
  const auto& drop = report.inconsistency;
  return package_class("HeuristicReport")(
      "admissible"_a = report.admissible(), "consistent"_a = report.consistent(),
      "overestimates"_a = report.overestimates, "mean"_a = report.mean,
      "counterexample"_a =
          report.counterexample ? python_estimate(*report.counterexample) : py::none(),
      "goal"_a = python_board(report.goal), "checked"_a = report.boards,
      "zero_at_goal"_a = report.zero_at_goal(), "inconsistent_moves"_a = report.inconsistent_moves,
      "inconsistency"_a =
          drop ? package_class("Drop")(python_estimate(drop->before), python_estimate(drop->after))
               : py::none(),
      "likely_cause"_a =
          report.likely_cause.empty() ? py::none() : py::object(python_text(report.likely_cause)),
      "exhaustive"_a = report.exhaustive, "mean_error"_a = report.mean_error,
      "negative"_a = report.negative, "by_distance"_a = by_distance, "dominates"_a = dominates,
      "text"_a = python_text(describe(report)));
}

HeuristicOptions heuristic_options(const Oracle& oracle, const Arguments& arguments) {
  HeuristicOptions options{.count = arguments["count"].number(1),
                           .seed = arguments["seed"].seed(),
                           .threads = available_cores()};
  if (arguments["boards"].is_given()) {
    arguments.forbid({"count", "seed"}, "with boards=");
    options.boards = some_boards_for(oracle, arguments["boards"].value());
  } else if (!options.count && oracle.goal().shape().cell_count() <= max_listed_cells) {
    arguments.forbid({"seed"}, "without count=, since every board is judged");
  }
  return options;
}

HeuristicReport judge_built_in(const Oracle& oracle, Heuristic heuristic,
                               const HeuristicOptions& options) {
  return interruptibly([&](Caller& caller) {
    return check_heuristic(
        oracle.with_stop(caller.stop()),
        [&](const Board& board) { return estimate(heuristic, board, oracle.goal()); }, options);
  });
}

HeuristicReport judge_function(const Oracle& oracle, py::handle function,
                               const HeuristicOptions& options) {
  return interruptibly([&](Caller& caller) {
    const auto estimate_all = [&](std::span<const Board> boards) {
      std::vector<double> estimates(boards.size());
      caller.run([&] {
        std::ranges::transform(boards, estimates.begin(),
                               std::bind_front(call_heuristic, function));
      });
      return estimates;
    };
    return judge_heuristic(oracle.with_stop(caller.stop()), estimate_all, options);
  });
}

py::object judge_estimates(const Oracle& oracle, py::handle heuristic, const py::kwargs& keywords) {
  const HeuristicOptions options = heuristic_options(oracle, Arguments(keywords));
  const Argument named("heuristic", heuristic);
  if (heuristic.is_none()) {
    named.refuse("a function, or the name of a built-in one");
  }
  return python_heuristic_report(py::isinstance<py::function>(heuristic)
                                     ? judge_function(oracle, heuristic, options)
                                     : judge_built_in(oracle, named.heuristic(), options));
}

}  // namespace

double call_heuristic(py::handle function, const Board& board) {
  let_python_run_at_times();  // The function may be written in C.
  const py::tuple cells = cells_of(board);
  const py::object result =
      result_of([&] { return PyObject_CallOneArg(function.ptr(), cells.ptr()); });
  const double estimate = PyFloat_AsDouble(result.ptr());
  if (estimate == -1 && PyErr_Occurred() != nullptr) {
    PyErr_Clear();
    throw InputError(ErrorCode::bad_estimate,
                     fmt::format("the heuristic returned {} for {}, which is not a number",
                                 short_repr(result), to_string(board)));
  }
  return estimate;
}

void bind_heuristic_check(py::module_& module) { module.def("check_heuristic", judge_estimates); }

}  // namespace tilebase::python
