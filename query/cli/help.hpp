#pragma once

#include <string>

#include "cli/command.hpp"

namespace tilebase::cli {

// Three views of the same definitions.

std::string overview(const Program& program);
std::string help(const Program& program, const Command& command);

/// In roff.
std::string man_page(const Program& program);

std::string bash_completion(const Program& program);

/// "tilebase 1.0.0".
std::string version(const Program& program);

/// "-f, --file FILE".
std::string synopsis(const Option& option);

/// "tilebase solve [OPTION]... [BOARD]...".
std::string synopsis(const Program& program, const Command& command);

}  // namespace tilebase::cli
