#include <iostream>

#include "my_solver.hpp"

int main() {
  for (std::string board; std::cin >> board;) {
    std::cout << solve(board).value_or("unsolvable") << '\n' << std::flush;
  }
}
