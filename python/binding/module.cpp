// tilebase._core is private: the package in python/tilebase gives its calls their defaults, types
// and documentation.

#include "module.hpp"

#include "interpreter.hpp"
#include "tilebase/operations/arguments.hpp"
#include "values.hpp"

namespace tilebase::python {

namespace {

using enum ErrorCode;

constexpr auto advice = std::to_array<Advice>({
    {unknown_symbol, "; if it is the blank, read each board with Board(..., blank=...)"},
    {no_blank, "; if {0} is the blank, read each board with Board(..., blank={0})", "tile"},
    {ambiguous_size, "; say which size with size="},
    {count_or_board, "; say which size with size="},
    {unknown_size, ", or what size= says"},
    {unexpected_size, "; the goal or size= sets the size, and an Oracle keeps to one"},
    {doubtful_goal, "; give the board alone, and its goal as goal="},
    {transposed_list, "; give the board that it makes"},
    {database_missing, "; make it with tilebase.build({0})", "path"},
    {database_empty, "; make it with tilebase.build({0})", "path"},
    {database_damaged, "; repair it with tilebase.build({0}, repair=True)", "path"},
});

std::string literal(std::string_view fact) {
  return whole_number(fact) ? std::string(fact) : utf8_of(py::repr(python_text(fact)));
}

void set_error(const char* name, const Error& error) {
  PyErr_SetObject(package_class(name).object.ptr(),
                  python_text(error.what() + advice_on(error, advice, literal)).ptr());
}

/// Makes each of the library's errors raise the package's, with advice in Python's terms.
void translate_error(std::exception_ptr thrown) try {
  std::rethrow_exception(std::move(thrown));
} catch (const InputError& error) {
  set_error("InputError", error);
} catch (const DatabaseError& error) {
  set_error("DatabaseError", error);
} catch (const Stopped& error) {
  set_error("LimitReached", error);
}

}  // namespace

}  // namespace tilebase::python

PYBIND11_MODULE(_core, module) {
  using namespace tilebase::python;
  module.attr("version") = TILEBASE_VERSION;
  py::register_local_exception_translator(translate_error);
  bind_boards(module);
  bind_batches(module);
  bind_operations(module);
  bind_checks(module);
}
