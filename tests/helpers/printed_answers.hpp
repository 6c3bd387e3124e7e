#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilebase/puzzle/board.hpp"

namespace tilebase::test {

struct PrintedAnswer {
  std::string_view form;
  std::string text;
};

/// Returns one legal path to the goal as solvers and language models of many kinds would print it.
std::vector<PrintedAnswer> printed_answers(const Board& start, const Path& path);

}  // namespace tilebase::test
