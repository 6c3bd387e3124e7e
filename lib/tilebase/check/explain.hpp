#pragma once

#include <string>

#include "tilebase/check/grade.hpp"

namespace tilebase {

/// One line: the verdict, and why.
std::string headline(const Board& start, const Claim& claim, const Grade& grade,
                     Notation notation = Notation::blank);

/// As `format_moves`, but of more than `longest` moves it shows only the two ends.
std::string abbreviated(const Board& start, const Path& path, Notation notation,
                        std::size_t longest = 100);

}  // namespace tilebase
