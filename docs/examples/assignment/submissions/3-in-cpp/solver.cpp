// A submission with commands of its own. It is right, but its letters name the tile's direction,
// and its tilebase.toml does not say so.

#include <cstdlib>
#include <iostream>
#include <map>
#include <set>
#include <string>

namespace {

int steps(int a, int b) { return std::abs((a / 3) - (b / 3)) + std::abs((a % 3) - (b % 3)); }

int manhattan(const std::string& board) {
  int sum = 0;
  for (int cell = 0; cell < 9; ++cell) {
    sum += board[cell] == '0' ? 0 : steps(cell, board[cell] - '1');
  }
  return sum;
}

void search(const std::string& start, bool is_informed) {
  std::multimap<int, std::pair<std::string, std::string>> open{{0, {start, ""}}};
  std::set<std::string> closed;
  while (open.begin()->second.first != "123456780") {
    const auto [board, path] = open.extract(open.begin()).mapped();
    const int blank = static_cast<int>(board.find('0'));
    const bool is_new = closed.insert(board).second;
    for (int cell = 0; is_new && cell < 9; ++cell) {
      if (steps(cell, blank) == 1) {
        std::string child = board;
        std::swap(child[cell], child[blank]);
        const int f = static_cast<int>(path.size()) + 1 + (is_informed ? manhattan(child) : 0);
        open.insert({f, {child, path + "D.R.L.U"[cell - blank + 3]}});
      }
    }
  }
  std::cout << open.begin()->second.second << " expanded=" << closed.size() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 2) {
    search(argv[2], std::string(argv[1]) != "bfs");
    return 0;
  }
  for (std::string board; std::cin >> board;) {
    std::cout << manhattan(board) << '\n';
  }
}
