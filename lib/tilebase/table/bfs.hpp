#pragma once

#include <functional>
#include <span>

#include "tilebase/support/parallel.hpp"
#include "tilebase/table/state_space.hpp"

namespace tilebase {

/// The BFS tells this which states of a segment are at a distance, from several threads at once.
using Reached = std::function<void(std::size_t segment, int distance, std::span<const Word>)>;

/// Searches the whole space breadth first from the goal, and never ranks or unranks a state. Each
/// level is the neighbouring layouts' frontiers, shuffled and ORed together, less what was seen.
/// The usual way with a few bits for each state (Korf, 2008) ranks every state that it generates.
void backward_bfs(const StateSpace& space, const WorkOptions& options, const Reached& reached);

/// Sets, in a zeroed bitset of the whole space, the states whose distance has the bit of value 2.
/// Neighbours differ in distance by exactly 1, so that bit and the parity tell which is nearer.
void record_second_bits(const StateSpace& space, const WorkOptions& options, std::span<Word> bits);

/// Calls `job(segment)` for so many segments, on threads if they are enough to gain.
void for_each_segment(std::size_t count, const WorkOptions& options,
                      const std::function<void(std::size_t)>& job);

struct Admission {
  Word any_new = 0;
  Word all_seen = ~Word{0};
};

/// Leaves in `candidates` only those that are new, and marks them as seen.
Admission keep_unseen(std::span<Word> candidates, Word* __restrict seen);

}  // namespace tilebase
