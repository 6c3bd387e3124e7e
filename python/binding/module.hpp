#pragma once

#include "values.hpp"

namespace tilebase::python {

// Each of these adds the calls of its file to the module. _core.pyi lists them all.

void bind_boards(py::module_& module);
void bind_database(py::module_& module);
void bind_answers(py::module_& module);
void bind_batches(py::module_& module);
void bind_sample(py::module_& module);
void bind_search(py::module_& module);
void bind_grade(py::module_& module);
void bind_solver_check(py::module_& module);
void bind_heuristic_check(py::module_& module);

}  // namespace tilebase::python
