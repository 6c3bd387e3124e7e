#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include "tilebase/pattern/multi_tile_patterns.hpp"
#include "tilebase/pattern/search_space.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/tableless/optimal_search.hpp"

namespace tilebase {

/// A MultiTileSearch runs IDA* on 4x4 in the multi-tile metric. It is safe to share between
/// threads.
///
/// A path turns at every move, so the search transposes the board after each. Then every move is
/// made sideways, and every board is looked up as if it had come by a vertical one, which is what
/// a row class is for. At every other move the patterns thus stand for their mirror images in the
/// diagonal, and each table gives two estimates.
class MultiTileSearch {
 public:
  /// The set's goal is blank-last, and the bytes must be its tables.
  MultiTileSearch(const PatternSet& set, TableBytes bytes) : bytes_(std::move(bytes)) {
    const std::vector<std::size_t> firsts = first_bytes(set);
    for (const Symmetry symmetry : {Symmetry{}, transposition}) {
      std::array<int, max_cells> names{};
      for (const Cell cell : fifteen_puzzle.cells()) {
        names[number(set.goal.at(cell))] = number(set.goal.at(symmetry.of(cell, fifteen_puzzle)));
      }
      for (std::size_t n = 0; n < set.tables.size(); ++n) {
        patterns_[symmetry.transpose ? 1 : 0].push_back(
            {{set.goal, set.tables[n], names}, firsts[n]});
      }
    }
  }

  [[nodiscard]] const TableBytes& bytes() const { return bytes_; }

  /// Works like `PatternSearch::prove`. The path is the same for any number of threads.
  [[nodiscard]] Proof prove(const Endpoints& ends, const Effort& effort,
                            const Watcher& watcher) const {
    if (ends.start == ends.target) {
      watcher.on_each_path ? watcher.on_each_path({}) : void();
      return {Answer::solved(0)};
    }
    Pass pass{*this, ends, effort, watcher};
    for (int bound = std::max(watcher.lower_bound, 1);; ++bound) {
      effort.on_bound ? effort.on_bound(bound) : void();
      // A search that has read so much of the tables is quicker with all of them.
      if (bytes_.held() > bytes_.size() / 16) {
        std::ignore = bytes_.whole(effort.stop);
      }
      const bool is_wanted = bound <= std::min(effort.longest, most_moves);
      is_wanted ? pass.run(bound) : void();
      if (!is_wanted || pass.is_cut_off || pass.path) {
        return {pass.path && !pass.is_cut_off ? Answer::solved(bound, *pass.path)
                                              : Answer{.lower_bound = bound},
                pass.expanded};
      }
    }
  }

 private:
  static constexpr int most_moves = 64;
  static constexpr std::size_t batch = 32;

  struct Pattern {
    MultiTileIndex index;
    std::size_t first_byte;
  };

  struct Node {
    std::uint64_t state;  ///< The 15 tiles in row order, and in the top four bits the blank's cell.
    /// The column to which each move took the blank: its two bits are in two words, the last move's
    /// lowest.
    std::uint64_t low_bits;
    std::uint64_t high_bits;

    static std::uint64_t state_of(std::uint64_t word, int blank) {
      return without_bit(word, blank, 4) | (std::uint64_t{blank + 0U} << 60U);
    }
    static std::uint64_t state_of(const Board& board, bool is_transposed) {
      const Board laid = is_transposed ? transposition.of(board) : board;
      return state_of(laid.word(), number(laid.blank()));
    }
    [[nodiscard]] int blank() const { return static_cast<int>(state >> 60U); }
    [[nodiscard]] std::uint64_t tiles() const { return state << 4U >> 4U; }

    /// Takes the blank so many columns to the right, going round, and then transposes the board.
    [[nodiscard]] Node child(int step) const {
      const int column = (blank() + step) & 3;
      std::uint64_t word = with_gap(tiles(), (blank() & 12) + column, 4);
      for (const auto& [mask, shift] :
           {std::pair(0x0000'F0F0'0000'F0F0ULL, 12), std::pair(0x0000'0000'FF00'FF00ULL, 24)}) {
        const std::uint64_t difference = (word ^ (word >> shift)) & mask;
        word ^= difference | (difference << shift);
      }
      return {state_of(word, (4 * column) + (blank() >> 2)), (2 * low_bits) + (column & 1),
              (2 * high_bits) + (column >> 1)};
    }
  };

  /// A Pass looks for the paths of exactly so many moves.
  struct Pass {
    /// A long pass has a job for each node at a small depth, and a short one for each first axis.
    void run(int moves) {
      constexpr std::uint64_t least_to_split = 200'000;
      const bool splits =
          expanded > least_to_split && effort.max_nodes == no_node_limit && effort.threads > 1;
      const int depth = splits ? 6 : 0;
      std::vector<Node> roots{{Node::state_of(ends.start, false), 0, 0},
                              {Node::state_of(ends.start, true), 0, 0}};
      for (int made = 0; made < depth; ++made) {
        for (const Node& node : std::exchange(roots, {})) {
          roots.insert(roots.end(), {node.child(1), node.child(2), node.child(3)});
        }
      }
      bound = moves;
      parallel_for(roots.size(), splits ? effort.threads : 1, [&](std::size_t job, int) {
        std::uint64_t unspent = 0;
        visit({&roots[job], 1}, bound - depth, 2 * job >= roots.size(), job, unspent);
        spend(unspent);
      });
    }

    /// Goes depth first, but a batch of nodes at a time, so that their cache misses overlap.
    // NOLINTNEXTLINE(misc-no-recursion): no deeper than `most_moves`.
    void visit(std::span<const Node> nodes, int left, bool is_transposed, std::size_t job,
               std::uint64_t& unspent) {
      std::array<Node, 3 * batch> room;
      std::size_t count = 0;
      for (const Node& node : nodes) {
        for (int step = 1; step <= 3 && left > 0; ++step) {
          room[count++] = node.child(step);
        }
        if (left == 0 && node.state == targets[is_transposed ? 1 : 0]) {
          arrive(node, is_transposed, job);
        }
      }
      if (unspent += nodes.size(); unspent > std::min(steps_between_looks, effort.max_nodes)) {
        spend(std::exchange(unspent, 0));
      }
      auto children = std::span(room).first(count);
      for (const Pattern& pattern : search.patterns_[is_transposed ? 0 : 1]) {
        children = search.keep_within(std::max(left - 2, 0) + ends.detour, pattern, children);
      }
      for (std::size_t first = 0; first < children.size() && job < end_of_jobs; first += batch) {
        visit(children.subspan(first, std::min(batch, children.size() - first)), left - 1,
              !is_transposed, job, unspent);
      }
    }

    /// The path of the earliest job is kept, so the later ones can end.
    void arrive(const Node& node, bool is_transposed, std::size_t job) {
      Path moves;
      std::array lines{fifteen_puzzle.column(ends.start.blank()),
                       fifteen_puzzle.row(ends.start.blank())};
      for (int left = bound - 1; left >= 0; --left) {
        const bool is_vertical = is_transposed == (left % 2 == 1);
        const int to = static_cast<int>((2 * ((node.high_bits >> left) & 1U)) +
                                        ((node.low_bits >> left) & 1U));
        const int steps = to - std::exchange(lines[is_vertical ? 1 : 0], to);
        const Move forwards = is_vertical ? Move::down : Move::right;
        moves.insert(moves.end(), std::abs(steps), steps > 0 ? forwards : opposite(forwards));
      }
      const std::scoped_lock lock(mutex);
      if (job < end_of_jobs) {
        path = moves;
        watcher.on_each_path ? watcher.on_each_path(moves) : void(end_of_jobs = job);
      }
    }

    void spend(std::uint64_t nodes) {
      const std::scoped_lock lock(mutex);
      expanded += nodes;
      watcher.on_nodes ? watcher.on_nodes(expanded) : void();
      if (expanded > effort.max_nodes || effort.stop.is_due()) {
        is_cut_off = true;
        end_of_jobs = 0;
      }
    }

    const MultiTileSearch& search;
    const Endpoints& ends;
    const Effort& effort;
    const Watcher& watcher;
    std::array<std::uint64_t, 2> targets{Node::state_of(ends.target, false),
                                         Node::state_of(ends.target, true)};
    int bound = 0;
    std::atomic<std::size_t> end_of_jobs = SIZE_MAX;
    std::mutex mutex = {};  ///< Guards the members below.
    std::uint64_t expanded = 0;
    bool is_cut_off = false;
    std::optional<Path> path = {};
  };

  /// Returns those of the nodes whose class may have this depth or less, and overwrites the rest.
  [[nodiscard]] std::span<Node> keep_within(int depth, const Pattern& pattern,
                                            std::span<Node> nodes) const {
    constexpr std::size_t group_bytes = code_bits * sizeof(Word);
    const int least_code = code_of_depth(pattern.index.tiles(), depth);
    if (least_code == 0) {
      return nodes;
    }
    std::array<std::size_t, 3 * batch> entries;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      entries[i] = pattern.index.find(nodes[i].tiles(), nodes[i].blank() >> 2);
      __builtin_prefetch(bytes_.data() + pattern.first_byte +
                         (entries[i] / ranks_per_word * group_bytes));
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const std::size_t byte = pattern.first_byte + (entries[i] / ranks_per_word * group_bytes);
      std::ignore = bytes_.at(byte);  // A stored table is read as it is needed.
      const auto* const words = reinterpret_cast<const Word*>(bytes_.data() + byte);
      int code = 0;
      for (std::size_t bit = 0; bit < code_bits; ++bit) {
        code |= static_cast<int>((words[bit] >> (entries[i] % ranks_per_word)) & 1U) << bit;
      }
      nodes[kept] = nodes[i];
      kept += code >= least_code ? 1 : 0;
    }
    return nodes.first(kept);
  }

  TableBytes bytes_;
  std::array<std::vector<Pattern>, 2> patterns_;  ///< For a board as it is, and transposed.
};

}  // namespace tilebase
