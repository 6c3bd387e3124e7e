#pragma once

#include "values.hpp"

namespace tilebase::python {

/// Makes the package's report of this name from its record, which must have every attribute.
py::object python_report(const char* name, const Json& record, Notation notation = Notation::blank);

}  // namespace tilebase::python
