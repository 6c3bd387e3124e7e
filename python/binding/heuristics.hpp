#pragma once

#include "values.hpp"

namespace tilebase::python {

/// Calls a user's heuristic with the board's cells. It needs the GIL, and passes on what the
/// function raises. Throws InputError if the result is not a number.
double call_heuristic(py::handle function, const Board& board);

}  // namespace tilebase::python
