// Opens and builds databases, and asks an oracle about boards.

#include "interpreter.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "reports.hpp"
#include "tilebase/operations/build.hpp"
#include "tilebase/operations/sample.hpp"

namespace tilebase::python {

namespace {

using Wanted = SolveRequest::Wanted;

[[noreturn]] void raise_limit(const auto&... arguments) {
  const Callable type = package_class("LimitReached");
  PyErr_SetObject(type.object.ptr(), type(arguments...).ptr());
  throw py::error_already_set();
}

/// The keywords of the calls about one board come one by one, and not as `locals()`, since a
/// look-up takes less time than making a dict.
Keywords keywords_of(py::handle notation, py::handle timeout, py::handle max_nodes) {
  Keywords keywords(notation_option, notation);
  keywords.take(timeout_option, timeout);
  keywords.take(max_nodes_option, max_nodes);
  return keywords;
}

int threads_for(const Board& board) {
  return capabilities(board.shape()).is_searched ? available_cores() : 1;
}

/// Does what the library's `run` does, but tries the proof for a moment first, and raises
/// LimitReached for all but a hint.
template <Wanted What>
py::object ask(const Oracle& oracle, py::handle start, py::handle notation, py::handle timeout,
               py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  const Keywords keywords = keywords_of(notation, timeout, max_nodes);
  const SolveRequest request(keywords, What);
  Effort effort = request.effort.or_usual_for(board.shape(), oracle.metric());
  effort.threads = threads_for(board);
  SolveReport report(request, oracle, board);
  promptly(oracle, [&](const Oracle& each) {
    prove(report, each, effort);
    throw_if_stopped(each, report.outcome);
  });
  if (report.is_open()) {
    unhurriedly(oracle, [&](const Oracle& each) { add_bounds(report, each, effort); });
  }
  if (What == Wanted::hint) {
    return python_report("Hint", report, oracle, request.notation);
  }
  const auto path = [&] { return python_moves({board, report.found_moves}, request.notation); };
  if (const auto shortfall = report.shortfall()) {
    raise_limit(*shortfall, report.lower_bound, report.upper_bound(), py::none(), path());
  }
  return What == Wanted::path && report.distance ? path() : py::cast(report.distance);
}

py::object near_optimal(const Oracle& oracle, py::handle start, py::handle notation,
                        py::handle timeout, py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  Keywords keywords = keywords_of(notation, timeout, max_nodes);
  keywords.mention(near_optimal_option);
  const SolveRequest request(keywords, Wanted::path);
  const Answer found = unhurriedly(oracle, [&](const Oracle& each) -> Answer {
    return run(request, each, board, threads_for(board));
  });
  return python_report("Bounds", SolveReport(request, oracle, board, found), oracle,
                       request.notation);
}

/// A plain look-up takes less time than making its request would, so it goes straight to the
/// oracle.
py::object distance(const Oracle& oracle, py::handle start, py::handle timeout,
                    py::handle max_nodes) {
  if (!capabilities(oracle.goal().shape()).is_listable || !timeout.is_none() ||
      !max_nodes.is_none()) {
    return ask<Wanted::distance>(oracle, start, py::none(), timeout, max_nodes);
  }
  const Board board = board_for(oracle, start);
  return py::cast(promptly(oracle, [&](const Oracle& each) { return each.distance(board); }));
}

py::object search_from(const Oracle& oracle, py::handle start, const py::object& heuristic,
                       const py::dict& locals) {
  const Board board = board_for(oracle, start);
  Keywords keywords(locals, SearchRequest::options() + Options{&timeout_option, &batch_option});
  SearchRequest request(keywords);
  if (!heuristic.is_none()) {
    keywords.mention(heuristic_option);
  }
  request.settle();
  request.search.metric = oracle.metric();
  request.search.parity_check = py::bool_(locals["parity_check"]);
  const auto until = [&](const Oracle& each) {
    request.search.stop =
        each.stop().within(keywords.seconds(timeout_option).value_or(Seconds::max()));
    SearchReport report = run(request, oracle.with_stop(request.search.stop), board);
    throw_if_stopped(each, report.result.outcome);
    return report;
  };
  if (const auto batch = keywords.number(batch_option)) {
    request.search.batch_heuristic = taking_arrays(heuristic);
    request.search.batch = *batch;
  } else if (!heuristic.is_none()) {
    request.search.user_heuristic = std::bind_front(call_heuristic, py::handle(heuristic));
  }
  // A user's function runs for each board, and Python then looks after signals and other threads.
  SearchReport report = heuristic.is_none() ? promptly(oracle, until) : until(oracle);
  promptly(oracle, [&](const Oracle& each) {
    report.add_truth(each);
    throw_if_stopped(each, report.truth.outcome);
  });
  py::object made = python_report(SearchReport::python_name, report, oracle);
  if (const Answer& truth = report.truth; report.result.outcome == Outcome::limit) {
    const auto lower = only_if(truth.outcome != Outcome::unsolvable, truth.lower_bound);
    const std::string length = describe_length(truth.lower_bound, oracle.metric());
    const std::string needs = (truth.distance ? "it needs " : "it needs at least ") + length;
    raise_limit(fmt::format("the search of {} reached its limit; {}", short_form(board),
                            lower ? needs : "it is unsolvable"),
                lower, truth.distance, made);
  }
  return made;
}

/// Returns the boards, and what the caller should be warned of.
py::tuple sample(const Oracle& oracle, const py::dict& locals) {
  Keywords keywords(locals, SampleRequest::options());
  std::vector<std::string> warnings;
  keywords.warn = [&](std::string_view warning) { warnings.emplace_back(warning); };
  SampleRequest request(keywords, oracle.goal().shape(), oracle.metric());
  const auto boards = on_a_thread(oracle, std::bind_front(run_for_list, std::ref(request)));
  return py::make_tuple(python_boards(boards), warnings);
}

// Paths are bytes, since not every name is text.
py::object python_path(const std::optional<std::filesystem::path>& path) {
  return path ? py::object(py::bytes(path->string())) : py::none();
}

Tablebase open_tablebase(py::handle database) {
  if (database.is_none()) {
    return Tablebase();
  }
  const std::filesystem::path path = utf8_of(database);
  return interruptibly([&](Caller& caller) {
    return Tablebase({.database = path, .work = {.stop = caller.stop()}});
  });
}

Oracle oracle_for(const Tablebase& tablebase, py::handle goal, py::handle metric) {
  const Board board = read_goal(goal, std::nullopt);
  const Keywords keywords(metric_option, metric);
  const WithoutGil unlocked;  // A small table is computed now, which takes a moment.
  return tablebase.oracle(board, metric_of(keywords));
}

/// Returns what the caller should be warned of.
std::vector<std::string> build(py::handle database, const py::dict& locals) {
  Keywords keywords(locals, {&force_option, &repair_option, &threads_option, &metric_option});
  const auto size = shape_from(locals["size"]);
  if (size) {
    keywords.add(sizes_option, to_string(*size));
  }
  if (const py::object goal = locals["goal"]; !goal.is_none()) {
    keywords.add(goals_option, to_rows(read_goal(goal, size)));
  }
  std::vector<std::string> warnings;
  keywords.warn = [&](std::string_view warning) { warnings.emplace_back(warning); };
  BuildRequest request(keywords);
  const std::filesystem::path path = utf8_of(database);
  interruptibly([&](Caller& caller) {
    request.build.stop = caller.stop();
    run(request, path);
  });
  return warnings;
}

}  // namespace

void bind_operations(py::module_& module) {
  // The classes are local, so that another module may bind the library in its own way.
  py::class_<Oracle>(module, "Oracle", py::module_local()).def("metric", [](const Oracle& asked) {
    return to_string(asked.metric());
  });
  py::class_<Tablebase>(module, "Tablebase", py::module_local())
      .def(py::init(&open_tablebase))
      .def("oracle", oracle_for);
  module.def("find_database", [] { return python_path(find_database()); });
  module.def("default_database", [] { return python_path(default_database()); });
  module.def("build", build);
  module.def("distance", distance);
  module.def("solve", ask<Wanted::path>);
  module.def("hint", ask<Wanted::hint>);
  module.def("near_optimal", near_optimal);
  module.def("histogram",
             [](const Oracle& asked) { return promptly(asked, std::mem_fn(&Oracle::histogram)); });
  module.def("search", search_from);
  module.def("sample", sample);
}

}  // namespace tilebase::python
