#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "tilebase/support/random.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::test {

inline Board board(std::string_view text) { return Board::parse(text); }

/// Returns an oracle whose table is computed only once for all the tests.
Oracle oracle_for(const Board& goal);

/// Seeded, and all solvable.
std::vector<Board> random_boards(const Board& goal, std::uint64_t count, std::uint64_t seed = 1);

/// A board at most so many moves from this one.
Board scrambled(Board start, int moves, Random& random);

/// A file of tests/data.
std::filesystem::path data_file(std::string_view name);

struct Instance {
  Board board;
  int distance;
};

/// Their goal is blank-first.
std::vector<Instance> korf100();
std::vector<Instance> korf_felner50();

/// The published number of boards at each distance. `blank` is "corner", "edge" or "centre", or
/// "multi-tile" for a corner in that metric.
std::vector<std::uint64_t> published_histogram(Shape shape, std::string_view blank = "corner");

}  // namespace tilebase::test
