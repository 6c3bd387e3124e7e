#pragma once

#include "values.hpp"

namespace tilebase::python {

/// Makes each of the library's errors raise the package's, with advice in Python's terms.
void translate_errors();

/// Raises LimitReached for the search of this board. `known` is what has been proved of its
/// distance, and `report` is that of a live search, or None.
[[noreturn]] void raise_limit(const Board& board, const Measure& known,
                              const py::object& report = py::none());

}  // namespace tilebase::python
