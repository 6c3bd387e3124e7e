#pragma once

// The whole public interface, but for the GoogleTest matchers in <tilebase/gtest.hpp>.

#include "tilebase/check/grade.hpp"            // IWYU pragma: export
#include "tilebase/check/heuristic_check.hpp"  // IWYU pragma: export
#include "tilebase/check/solver_check.hpp"     // IWYU pragma: export
#include "tilebase/error.hpp"                  // IWYU pragma: export
#include "tilebase/notation/moves.hpp"         // IWYU pragma: export
#include "tilebase/oracle/oracle.hpp"          // IWYU pragma: export
#include "tilebase/puzzle/board.hpp"           // IWYU pragma: export
#include "tilebase/search/search.hpp"          // IWYU pragma: export
#include "tilebase/stop.hpp"                   // IWYU pragma: export
