#pragma once

#include "answering/context.hpp"

namespace tilebase::cli {

/// Prints how the boards of -f compare with a uniform draw, with a report for each goal among them.
void report_on_generator(Context& context);

}  // namespace tilebase::cli
