#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tilebase/pattern/leads.hpp"
#include "tilebase/pattern/search_space.hpp"

namespace tilebase {

/// An Expander makes the children of a batch of nodes. Each thread of a search has its own.
///
/// Much of what a search reads is not in the processor's cache, and a plain recursion waits for
/// each miss in turn. So each stage here asks for the memory of a whole batch before the next one
/// reads any, and the misses overlap. About half of the moves pass the bound, and the processor
/// cannot predict which. So the loops write every item to their output, and only count those that
/// stay, without a branch.
class Expander {
 public:
  static constexpr std::size_t batch_size = 24;

  /// The space must outlive this.
  explicit Expander(const SearchSpace& searched) : space(searched) {}

  [[nodiscard]] std::size_t held() const { return pool.held() + cache_.size(); }

  /// Adds a node's moves to the batch: those for which `wants(node, slide)` is true. The batch has
  /// room for the moves of `batch_size` nodes.
  void add(const PatternNode& parent, const auto& wants) {
    const auto& [slides, count] = space.slides(parent);
    Prospect* end = &successors_[count_];
    const auto add_one = [&](std::size_t i) {
      end->parent = &parent;
      end->slide = &slides[i];
      end += static_cast<int>(i < count) & static_cast<int>(wants(parent, slides[i]));
    };
    add_one(0);
    add_one(1);
    add_one(2);
    if (count > 3) {
      add_one(3);
    }
    count_ = end - successors_.data();
  }

  /// Returns the children that are within the bound and worth a visit, and begins a new batch. They
  /// are the caller's to give back to the pool. Throws what `TableReader::answer` does.
  Nodes finish(TranspositionTable& table, Visitor visitor, const Stop& stop);

  const SearchSpace& space;
  PatternNodePool pool;

 private:
  static constexpr std::size_t most_successors = batch_size * all_moves.size();

  /// A Prospect is a child that may yet be ruled out, before the cost of making its node.
  struct Prospect {
    const PatternNode* parent;
    const SearchSpace::Way* slide;
    BoardCode code;
    PatternKey key;  ///< That of the pattern that is looked up first.
    PartitionSet raised;
    std::uint16_t pattern;
    std::uint16_t home;
  };

  template <typename Reader>
  friend struct ExpansionStages;

  std::uint64_t lookups_ = 0;
  Buffer cache_;  ///< Is made when the look-ups have become enough to pay for it.
  std::vector<TableReader::Read> reads_{most_successors * space.partition_count};
  std::vector<CachedReader::Probe> probes_{reads_.size()};
  std::vector<const CachedReader::Probe*> misses_{reads_.size()};
  std::size_t count_ = 0;
  std::array<Prospect, most_successors> successors_{};
  std::array<Prospect*, most_successors> alive_{};
  std::array<PatternNode*, most_successors> children_{};
  std::array<PatternNode*, most_successors> rejected_{};
};

inline constexpr auto every_move = [](const PatternNode& /*node*/, Slide /*slide*/) {
  return true;
};

/// A Workspace is the memory of one board's search. Fresh memory costs more than a short search
/// does, so a workspace may serve one after another. Nothing that it keeps changes their results.
struct Workspace {
  explicit Workspace(const SearchSpace& space) : expander(space) {}

  [[nodiscard]] std::size_t held() const {
    return expander.held() + passes.held() + brief.held() + leads.held();
  }

  /// Each of a search's larger parts may take as much memory as its pattern databases do.
  [[nodiscard]] std::size_t most_bytes() const {
    constexpr std::size_t least = 32U << 20U;
    return std::max(least, expander.space.databases.bytes_in_use);
  }

  Expander expander;
  TranspositionTable passes;  ///< All the passes and threads of a proof share this.
  TranspositionTable brief;   ///< For one thread, and is cleared for each use.
  Leads leads;
};

}  // namespace tilebase
