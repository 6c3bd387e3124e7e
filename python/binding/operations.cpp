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

/// A Question has the arguments that the calls about one board share. They come one by one, and not
/// as `locals()`, since a look-up takes less time than making a dict.
struct Question {
  Question(const Oracle& asked, py::handle start, py::handle notation, py::handle timeout,
           py::handle max_nodes)
      : oracle(asked), board(board_for(asked, start)) {
    keywords.take(notation_option, notation);
    keywords.take(timeout_option, timeout);
    keywords.take(max_nodes_option, max_nodes);
  }

  [[nodiscard]] int threads() const {
    return capabilities(board.shape()).is_searched ? available_cores() : 1;
  }

  /// Does what the library's `run` does, but tries the proof for a moment first, and raises
  /// LimitReached for all but a hint.
  [[nodiscard]] SolveReport proved(const SolveRequest& request) const {
    Effort effort = request.effort.or_usual_for(board.shape(), oracle.metric());
    effort.threads = threads();
    SolveReport report(request, oracle, board);
    promptly(oracle, [&](const Oracle& each) {
      return prove(report, each, effort), unless_stopped(each.stop(), Answer{report.outcome});
    });
    if (report.is_open()) {
      unhurriedly(oracle,
                  [&](const Oracle& each) { return add_bounds(report, each, effort), true; });
    }
    if (const auto shortfall = report.shortfall(); shortfall && request.wanted != Wanted::hint) {
      raise_limit(*shortfall, report.lower_bound, report.upper_bound(), py::none(),
                  Attributes{request.notation}.object_of(Moves{board, report.found_moves}));
    }
    return report;
  }

  const Oracle& oracle;
  Board board;
  Keywords keywords;
};

py::object proved_distance(Question& question) {
  return py::cast(question.proved({question.keywords, Wanted::distance}).distance);
}

py::object solve(Question& question) {
  const SolveRequest request(question.keywords, Wanted::path);
  const SolveReport report = question.proved(request);
  return report.distance
             ? python_moves(report.board,
                            format_moves(report.board, report.found_moves, request.notation),
                            request.notation)
             : py::none();
}

py::object hint(Question& question) {
  const SolveRequest request(question.keywords, Wanted::hint);
  return Attributes::of(question.oracle, request.notation).as("Hint", question.proved(request));
}

py::object near_optimal(Question& question) {
  question.keywords.mention(near_optimal_option);
  const SolveRequest request(question.keywords, Wanted::path);
  const Answer found = unhurriedly(question.oracle, [&](const Oracle& each) -> Answer {
    return run(request, each, question.board, question.threads());
  });
  return Attributes::of(question.oracle, request.notation)
      .as("Bounds", SolveReport(request, question.oracle, question.board, found));
}

template <py::object (*Reply)(Question&)>
py::object ask(const Oracle& oracle, py::handle board, py::handle notation, py::handle timeout,
               py::handle max_nodes) {
  Question question(oracle, board, notation, timeout, max_nodes);
  return Reply(question);
}

/// A plain look-up takes less time than making its request would, so it goes straight to the
/// oracle.
py::object distance(const Oracle& oracle, py::handle start, py::handle timeout,
                    py::handle max_nodes) {
  if (!capabilities(oracle.goal().shape()).is_listable || !timeout.is_none() ||
      !max_nodes.is_none()) {
    return ask<proved_distance>(oracle, start, py::none(), timeout, max_nodes);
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
    unless_stopped(each.stop(), report.result);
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
    return report.add_truth(each), unless_stopped(each.stop(), report.truth);
  });
  py::object made = Attributes::of(oracle, Notation::blank).as(SearchReport::python_name, report);
  if (const Answer& truth = report.truth; report.result.outcome == Outcome::limit) {
    const auto lower = only_if(truth.outcome != Outcome::unsolvable, truth.lower_bound);
    const std::string known = lower
                                  ? fmt::format("it needs {}{}", truth.distance ? "" : "at least ",
                                                describe_length(*lower, oracle.metric()))
                                  : "it is unsolvable";
    raise_limit(fmt::format("the search of {} reached its limit; {}", short_form(board), known),
                lower, truth.distance, made);
  }
  return made;
}

/// Writes a number or a range as the library reads it.
std::string distance_text(py::handle value) {
  const bool is_range = PyRange_Check(value.ptr()) && PyObject_IsTrue(value.ptr()) == 1 &&
                        py::int_(1).equal(py::object(value.attr("step")));
  const auto text = is_range
                        ? utf8_of(py::str("{}-{}").format(value[py::int_(0)], value[py::int_(-1)]))
                        : digits_of(value);
  if (!text || text->starts_with('-')) {
    Keywords().refuse(distance_option,
                      "a number from 0, a range that has some and skips none, or a list of those",
                      short_repr(value));
  }
  return *text;
}

/// Returns the boards, and what the caller should be warned of.
py::tuple sample(const Oracle& oracle, const py::dict& locals) {
  if (const py::object wanted = locals["distance"]; !wanted.is_none()) {
    const bool is_list = (py::isinstance<py::list>(wanted) || py::isinstance<py::tuple>(wanted)) &&
                         py::len(wanted) > 0;
    locals["distance"] = fmt::format(
        "{}",
        fmt::join(each_of(is_list ? py::tuple(wanted) : py::make_tuple(wanted), distance_text),
                  ","));
  }
  Keywords keywords(locals, SampleRequest::options());
  std::vector<std::string> warnings;
  keywords.warn = [&](std::string_view warning) { warnings.emplace_back(warning); };
  SampleRequest request(keywords, oracle.goal().shape(), oracle.metric());
  std::vector<Board> boards;
  Caller::wait_for(
      [&](Caller& caller) { boards = run_for_list(request, oracle.with_stop(caller.stop())); });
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
  Keywords keywords;
  keywords.take(metric_option, metric);
  const WithoutGil unlocked;  // A small table is computed now, which takes a moment.
  return tablebase.oracle(board, metric_of(keywords));
}

/// Returns what the caller should be warned of.
std::vector<std::string> build(py::handle database, const py::dict& locals) {
  Keywords keywords(locals, {&force_option, &repair_option, &threads_option, &metric_option});
  if (const auto size = size_text(locals["size"])) {
    keywords.add(sizes_option, *size);
  }
  if (const py::object goal = locals["goal"]; !goal.is_none()) {
    keywords.add(goals_option, to_rows(read_goal(goal, shape_from(locals["size"]))));
  }
  std::vector<std::string> warnings;
  keywords.warn = [&](std::string_view warning) { warnings.emplace_back(warning); };
  BuildRequest request(keywords);
  const std::filesystem::path path = utf8_of(database);
  Caller::wait_for([&](Caller& caller) {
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
  module.def("solve", ask<solve>);
  module.def("hint", ask<hint>);
  module.def("near_optimal", ask<near_optimal>);
  module.def("histogram",
             [](const Oracle& asked) { return promptly(asked, std::mem_fn(&Oracle::histogram)); });
  module.def("search", search_from);
  module.def("sample", sample);
}

}  // namespace tilebase::python
