// Judges a user's answer, solver or heuristic.

#include "interpreter.hpp"
#include "keywords.hpp"
#include "module.hpp"
#include "reports.hpp"
#include "tilebase/operations/check_heuristic.hpp"
#include "tilebase/operations/extract.hpp"

namespace tilebase::python {

namespace {

/// A Reply is what a user's solver returned or raised, as the package's own Reply describes it.
struct Reply {
  /// Needs the GIL.
  Reply(const Oracle& oracle, py::handle reply)
      : kind(utf8_of(reply.attr("kind"))),
        text(utf8_of(reply.attr("text"))),
        detail(printable(utf8_of(reply.attr("detail")))),
        expanded(reply.attr("expanded").cast<std::optional<std::uint64_t>>()) {
    try {
      boards = kind == "boards" ? boards_for(oracle, reply.attr("boards")) : boards;
    } catch (const InputError& error) {
      kind = "unreadable";
      detail = fmt::format("it is a list of neither moves nor boards: {}", error.what());
    }
  }

  [[nodiscard]] Claim claim(const Oracle& oracle, const Board& start,
                            const Extractor& extractor) const {
    AnswerFormat format = extractor.format();
    if (kind == "crash" && format.unsolvable_text && says_unsolvable(detail, format)) {
      return {.kind = Claim::Kind::unsolvable, .answer = detail};
    }
    if (kind == "timeout" || kind == "crash") {
      return {.kind = kind == "crash" ? Claim::Kind::crash : Claim::Kind::timeout,
              .detail = detail,
              .output = text};
    }
    if (kind == "unreadable") {
      return {.kind = Claim::Kind::unreadable, .detail = detail};
    }
    if (kind == "boards") {
      return trail_claim(start, boards, oracle.goal(), oracle.metric());
    }
    if (kind == "any") {
      return extractor.claim_in(oracle, start, text);
    }
    // A number is a length and a list is moves, whatever the notation, unless `form` says
    // otherwise.
    if (format.kind == AnswerKind::any) {
      format.kind = static_cast<AnswerKind>(choice_index(answer_kind_names, kind));
    }
    return find_claim(oracle, start, text, format);
  }

  std::string kind;    ///< An AnswerKind's name, or else "timeout", "crash" or "unreadable".
  std::string text;    ///< The answer, or the traceback of a crash.
  std::string detail;  ///< Why there is no answer.
  std::optional<std::uint64_t> expanded;
  std::vector<Board> boards;
};

Keywords answer_keywords(const py::dict& locals, const Reply& reply) {
  Keywords keywords(locals, GradeRequest::options() + Options{&notation_option, &extract_option});
  if (is_any(reply.kind, "moves|boards|length")) {
    keywords.note_unused({&extract_option}, "on an answer that is not text");
  }
  return keywords;
}

auto within_limits(const Oracle& oracle, const Effort& effort, const auto& judge) {
  return effort.is_limited() ? unhurriedly(oracle, judge) : promptly(oracle, judge);
}

py::object grade_answer(const Oracle& oracle, py::handle start, py::handle answer,
                        const py::dict& locals) {
  const Board board = board_for(oracle, start);
  const Reply reply(oracle, answer);
  const Keywords keywords = answer_keywords(locals, reply);
  const GradeRequest request{keywords};
  const Effort effort = request.effort.or_usual_for(board.shape(), oracle.metric());
  const auto [report, text] =
      within_limits(oracle, effort, [&, extractor = Extractor(keywords)](const Oracle& each) {
        GradeReport judged = run(request, each, board, reply.claim(each, board, extractor));
        std::string described = judged.describe(each, request.format.notation);
        each.stop().throw_if_due();  // The text would lack its optimal path.
        return std::pair(std::move(judged), std::move(described));
      });
  return python_report("Grade", report, oracle, request.format.notation, text);
}

double reward_answer(const Oracle& oracle, py::handle start, py::handle answer,
                     const py::dict& locals) {
  const Board board = board_for(oracle, start);
  const Reply reply(oracle, answer);
  const Keywords keywords = answer_keywords(locals, reply);
  const Claim claim = reply.claim(oracle, board, Extractor(keywords));
  const Effort effort = effort_of(keywords).or_usual_for(board.shape(), oracle.metric());
  return within_limits(oracle, effort,
                       [&](const Oracle& each) { return reward(each, board, claim, effort); });
}

constexpr Option boards_option{"boards", "BOARDS", ""};

/// Returns the boards of that keyword, if it is given. Any check would pass on an empty list.
std::vector<Board> own_boards(const Oracle& oracle, const py::object& values, Keywords& keywords) {
  if (values.is_none()) {
    return {};
  }
  keywords.mention(boards_option);
  const std::vector<Board> boards = boards_for(oracle, values);
  return boards.empty() ? throw option_error("boards= is empty") : boards;
}

/// The library's remedy for a fault of the setup speaks of a program's input and output.
std::string remedy_for_setup(const SolverReport& report) {
  const Claim& claim = report.counterexample.value().claim;
  // Some objects, such as a connection of sqlite3, refuse to be used from another thread.
  if (lowercase(claim.detail).find("thread") != std::string::npos) {
    return "With timeout=None it is called on your own thread.";
  }
  return claim.kind == Claim::Kind::crash
             ? "See that it takes a board in the form that it gets: a flat tuple with 0 for the "
               "blank, or what board= says."
             : "Have it return moves, a list of boards, a length, or None for an unsolvable board.";
}

/// A function without a `return` gives None, which says that every board is unsolvable.
bool always_gave_none(const SolverReport& report, const AnswerFormat& format) {
  const auto wrong = report.verdicts.find(Verdict::false_unsolvable);
  return format.kind != AnswerKind::solvable && wrong != report.verdicts.end() &&
         wrong->second == report.failed &&
         report.failed + report.unsolvable.checked == report.checked &&
         report.unsolvable.checked > 0;
}

/// `repeated` has the keywords that a call must be given again to repeat a failure, each after a
/// comma.
SolverSummary with_remedies(const SolverRequest& request, SolverReport report,
                            std::string_view repeated) {
  Remedies remedies{
      .for_setup = [&](const std::string& /*usual*/) { return remedy_for_setup(report); },
      .for_heuristic =
          [](const Board& /*goal*/) {
            return "This judges the heuristic: `oracle.check_heuristic(heuristic)`";
          },
      .for_unsolvable = "For an unsolvable board it must return None; ",
      .for_count = "A function may also return a pair, of its answer and that number."};
  if (report.counterexample) {
    remedies.rerun = fmt::format("oracle.check_solver(solver, boards=['{}']{})",
                                 to_string(report.counterexample->board), repeated);
  }
  if (!report.causes.empty() && always_gave_none(report, request.check.format)) {
    report.causes.front().remedy.insert(0,
                                        "It gave None on every board, so first see that it returns "
                                        "its answer, and does not only print it. ");
  }
  return run(request, report, remedies);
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

/// The package's _solver.py calls the solver, and keeps it to its time.
py::object check_function(const Oracle& oracle, const py::object& ask, py::handle repeated,
                          const py::dict& locals) {
  Keywords keywords(locals, SolverRequest::options() + SolverRequest::standards() +
                                Options{&patience_option, &notation_option, &answer_option,
                                        &unsolvable_text_option});
  SolverRequest request(keywords);
  CheckOptions& options = request.check;
  if (options.boards = own_boards(oracle, locals["boards"], keywords); !options.boards.empty()) {
    keywords.note_unused(SolverRequest::choice() + SolverRequest::distances(), "with boards=");
  }
  const Extractor extractor(keywords);
  const Stop budget = options.budget ? Stop::after(*options.budget) : Stop();
  const auto [report, text] = interruptibly([&, again = utf8_of(repeated)](Caller& caller) {
    const Oracle stoppable = oracle.with_stop(caller.stop());
    const auto consult = [&](const Board& board, int /*job*/) {
      std::optional<Reply> reply;
      caller.run([&] {
        reply = reply_in_time({ask}, oracle, board, keywords.seconds(patience_option), budget);
      });
      auto claim = reply ? std::optional(reply->claim(stoppable, board, extractor)) : std::nullopt;
      claim ? void(claim->expanded = reply->expanded) : void();
      return claim;
    };
    const auto judged = with_remedies(request, judge_solver(stoppable, consult, options), again);
    return std::pair(judged, judged.text());
  });
  return python_report("SolverReport", report, oracle, report.notation, text);
}

/// `function` is None if the keywords name a built-in heuristic.
py::object check_estimates(const Oracle& oracle, py::handle function, const py::dict& locals) {
  Keywords keywords(locals, HeuristicRequest::options() + Options{&batch_option});
  if (function.is_none() && !keywords.has(built_in_option)) {
    keywords.refuse(built_in_option, "a function, or the name of a built-in one", "None");
  }
  std::vector<Board> own = own_boards(oracle, locals["boards"], keywords);
  HeuristicRequest request(keywords, boards_option, oracle.goal().shape());
  request.check.boards = std::move(own);
  const auto batch = keywords.number(batch_option);
  const HeuristicSummary report = interruptibly([&](Caller& caller) {
    return run(request, oracle.with_stop(caller.stop()), [&](std::span<const Board> boards) {
      std::vector<double> estimates;
      caller.run([&] {
        estimates = batch ? estimate_in_batches(taking_arrays(function), boards, *batch)
                          : each_of(boards, std::bind_front(call_heuristic, function));
      });
      return estimates;
    });
  });
  return python_report("HeuristicReport", report, oracle, Notation::blank, describe(report));
}

}  // namespace

void bind_checks(py::module_& module) {
  module.def("grade", grade_answer);
  module.def("reward", reward_answer);
  module.def("check_solver", check_function);
  module.def("check_heuristic", check_estimates);
  // The standard library offers this only through ctypes.
  module.def("end_thread",
             [](unsigned long id) { PyThreadState_SetAsyncExc(id, PyExc_SystemExit); });
}

}  // namespace tilebase::python
