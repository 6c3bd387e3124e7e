// This call judges a user's solver. The package's _solver.py calls it, and keeps it to its time.

#include "claims.hpp"
#include "module.hpp"
#include "solver_report.hpp"
#include "waiting.hpp"

namespace tilebase::python {
namespace {

CheckOptions check_options(const Oracle& oracle, const Arguments& arguments) {
  CheckOptions options{.count = arguments["count"].number(1),
                       .all = arguments["all"].flag(),
                       .seed = arguments["seed"].seed(),
                       .max_distance = arguments["max_distance"].distance(),
                       .unsolvable = !arguments["skip_unsolvable"].flag(),
                       .budget = arguments["budget"].seconds(),
                       .min_distance = arguments["min_distance"].distance(),
                       .format = answer_format(arguments)};
  const auto limits = {"min_distance", "max_distance", "skip_unsolvable"};
  if (options.all) {
    arguments.forbid({"count"}, "with all=True");
  }
  if (options.format.kind == AnswerKind::solvable) {
    arguments.forbid(limits, "with form='solvable'");
  }
  if (options.max_distance && options.min_distance > options.max_distance) {
    arguments["min_distance"].refuse("a distance up to max_distance");
  }
  if (arguments["boards"].is_given()) {
    arguments.forbid({"count", "all", "seed"}, "with boards=");
    arguments.forbid(limits, "with boards=");
    options.boards = some_boards_for(oracle, arguments["boards"].value());
  }
  return options;
}

/// Asks the solver, within the time that one board and the whole run allow. `ask(cells, seconds)`
/// returns a Reply, and with None waits for ever. Returns nothing at the budget's end.
std::optional<Reply> reply_in_time(const Callable& ask, const Oracle& oracle, const Board& board,
                                   std::optional<Seconds> timeout, const Stop& budget) {
  const Seconds left = std::max<Seconds>(budget.deadline - Stop::Clock::now(), {});
  Reply reply(oracle, ask(cells_of(board),
                          timeout ? py::cast(std::min(*timeout, left).count()) : py::none()));
  return reply.kind == "timeout" && left < timeout ? std::nullopt : std::optional(std::move(reply));
}

py::object check(const Oracle& oracle, const py::object& ask, py::handle repeated,
                 const Arguments& arguments) {
  const CheckOptions options = check_options(oracle, arguments);
  const Notation notation = options.format.notation;
  const auto timeout = arguments["timeout"].seconds();
  const Stop budget = options.budget ? Stop::after(*options.budget) : Stop();
  auto [report, description] = interruptibly([&](Caller& caller) {
    const Oracle stoppable = oracle.with_stop(caller.stop());
    const auto consult = [&](const Board& board, int /*job*/) {
      std::optional<Reply> reply;
      caller.run([&] { reply = reply_in_time({ask}, oracle, board, timeout, budget); });
      return reply ? std::optional(reply->claim(stoppable, board, options.format)) : std::nullopt;
    };
    SolverReport judged = judge_solver(stoppable, consult, options);
    add_remedies(judged, options.format);
    return std::pair(judged, describe(judged, notation));
  });
  return python_solver_report(report, notation, std::move(description), utf8_of(repeated));
}

}  // namespace

void bind_solver_check(py::module_& module) {
  module.def("check_solver", check);
  // The standard library offers this only through ctypes.
  module.def("end_thread",
             [](unsigned long id) { PyThreadState_SetAsyncExc(id, PyExc_SystemExit); });
}

}  // namespace tilebase::python
