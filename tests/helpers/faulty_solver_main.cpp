// Runs a faulty solver as a program, so that the recipes in the docs can be tried on it. Given a
// solver's number, it answers a board a line. Given nothing, it lists the cause of each.

#include <iostream>
#include <span>
#include <string>

#include "helpers/faulty_solvers.hpp"

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
  const std::span arguments(words, count);
  const auto solvers = tilebase::test::faulty_solvers();
  if (arguments.size() == 1) {
    for (const auto& solver : solvers) {
      std::cout << to_string(solver.cause) << '\n';
    }
    return 0;
  }
  const auto& solver = solvers.at(std::stoul(arguments[1]));
  for (std::string line; std::getline(std::cin, line);) {
    const auto path = solver.solve(tilebase::Board::parse(line));
    std::cout << (path ? to_string(*path) : "unsolvable") << '\n' << std::flush;
  }
}
