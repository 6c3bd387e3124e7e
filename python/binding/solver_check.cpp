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

/// A TimedSolver gives the user's solver the time that each board and the whole run allow.
class TimedSolver {
 public:
  /// `ask(cells, seconds)` returns a Reply. With None for the seconds it waits for ever.
  TimedSolver(Callable ask, std::optional<Seconds> timeout, const CheckOptions& options)
      : ask_(std::move(ask)),
        timeout_(timeout),
        budget_(options.budget && timeout ? Stop::after(*options.budget) : Stop()) {}

  /// Returns nothing if the run must end. It needs the GIL.
  std::optional<Reply> consult(const Oracle& oracle, const Board& board) {
    const Seconds left = budget_.deadline - Stop::Clock::now();
    if (conduct_.kept_timing_out || left <= Seconds::zero()) {
      return std::nullopt;
    }
    Reply reply(oracle, ask_(cells_of(board),
                             timeout_ ? py::cast(std::min(*timeout_, left).count()) : py::none()));
    const bool timed_out = reply.kind == "timeout";
    waited_in_vain_ = timed_out ? waited_in_vain_ + timeout_.value() : Seconds::zero();
    conduct_.stalled = timed_out && left < timeout_;
    conduct_.kept_timing_out = !conduct_.stalled && waited_in_vain_ >= patience;
    return conduct_.stalled ? std::nullopt : std::optional(std::move(reply));
  }

  [[nodiscard]] const Conduct& conduct() const { return conduct_; }

 private:
  Callable ask_;
  std::optional<Seconds> timeout_;
  Stop budget_;
  Seconds waited_in_vain_{};
  Conduct conduct_;
};

py::object check(const Oracle& oracle, const py::object& ask, py::handle repeated,
                 const Arguments& arguments) {
  const CheckOptions options = check_options(oracle, arguments);
  const Notation notation = options.format.notation;
  TimedSolver solver({ask}, arguments["timeout"].seconds(), options);
  auto [report, description] = interruptibly([&](Caller& caller) {
    const Oracle stoppable = oracle.with_stop(caller.stop());
    const auto consult = [&](const Board& board, int /*job*/) {
      std::optional<Reply> reply;
      caller.run([&] { reply = solver.consult(oracle, board); });
      return reply ? std::optional(reply->claim(stoppable, board, options.format)) : std::nullopt;
    };
    SolverReport judged = judge_solver(stoppable, consult, options);
    add_remedies(judged, options.format, solver.conduct());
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
