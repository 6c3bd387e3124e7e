#pragma once

#include "tilebase/report/remedies.hpp"
#include "values.hpp"

namespace tilebase::python {

/// Adds to the report's remedies and hints what only the package knows: its keywords and calls.
void add_remedies(SolverReport& report, const AnswerFormat& format);

/// `description` is what `describe` gives. `repeated` has the keywords that a call must be given
/// again to repeat a failure, each after a comma.
py::object python_solver_report(const SolverReport& report, Notation notation,
                                std::string description, std::string_view repeated);

}  // namespace tilebase::python
