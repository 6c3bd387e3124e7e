#pragma once

#include <span>

#include "cli/command.hpp"

namespace tilebase::cli {

/// The whole of a `main`: finds the command, runs it, and turns errors into messages and codes.
int run(const Program& program, std::span<char*> argv);

}  // namespace tilebase::cli
