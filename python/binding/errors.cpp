#include "errors.hpp"

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::python {
namespace {

std::string advice_on(const Error& error) {
  Error::Facts facts = error.facts();
  const std::string build = "tilebase.build(" + utf8_of(py::repr(python_text(facts["path"])));
  switch (error.code()) {
    case ErrorCode::unknown_symbol:
      return "; if it is the blank, read each board with Board(..., blank=...)";
    case ErrorCode::no_blank:
      return fmt::format("; if {0} is the blank, read each board with Board(..., blank={0})",
                         facts["tile"]);
    case ErrorCode::ambiguous_size:
    case ErrorCode::count_or_board:
      return "; say which size with size=";
    case ErrorCode::unknown_size:
      return ", or what size= says";
    case ErrorCode::unexpected_size:
      return "; the goal or size= sets the size, and an Oracle keeps to one";
    case ErrorCode::database_missing:
    case ErrorCode::database_empty:
      return fmt::format("; make it with {})", build);
    case ErrorCode::database_damaged:
      return fmt::format("; repair it with {}, repair=True)", build);
    default:
      return "";
  }
}

void set_error(const char* name, const Error& error) {
  PyErr_SetObject(package_class(name).object.ptr(),
                  python_text(error.what() + advice_on(error)).ptr());
}

[[noreturn]] void raise_limit_reached(const auto&... arguments) {
  const Callable type = package_class("LimitReached");
  PyErr_SetObject(type.object.ptr(), type(arguments...).ptr());
  throw py::error_already_set();
}

}  // namespace

void translate_errors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
      set_error("InputError", error);
    } catch (const DatabaseError& error) {
      set_error("DatabaseError", error);
    } catch (const Stopped& error) {
      set_error("LimitReached", error);
    }
  });
}

void raise_limit(const Board& board, const Bounds& bounds, Notation notation) {
  raise_limit_reached(
      fmt::format("the search of {} reached its limit; it needs at least {} and at most {}",
                  short_form(board), with_commas(bounds.lower_bound),
                  counted(bounds.upper_bound(), "move")),
      bounds.lower_bound, bounds.upper_bound(), py::none(),
      python_moves(board, format_moves(board, bounds.found_moves, notation), notation));
}

void raise_limit(const Board& board, const Measure& known, const py::object& report) {
  const auto lower =
      known.outcome == Outcome::unsolvable ? std::nullopt : std::optional(known.distance);
  const auto upper = known.outcome == Outcome::solved ? lower : std::nullopt;
  const std::string message = fmt::format(
      "the search of {} reached its limit; {}", short_form(board),
      lower ? fmt::format("it needs {}{}", upper ? "" : "at least ", counted(*lower, "move"))
            : "it is unsolvable");
  raise_limit_reached(message, lower, upper, report);
}

}  // namespace tilebase::python
