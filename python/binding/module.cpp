// This is tilebase._core. It is private: the package in python/tilebase gives its calls their
// defaults, types and documentation.

#include "module.hpp"

#include "errors.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace tilebase::python;
  module.attr("version") = TILEBASE_VERSION;
  translate_errors();
  bind_boards(module);
  bind_database(module);
  bind_answers(module);
  bind_batches(module);
  bind_sample(module);
  bind_search(module);
  bind_grade(module);
  bind_solver_check(module);
  bind_heuristic_check(module);
}
