#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>

#include "tilebase/pattern/depth_first.hpp"
#include "tilebase/pattern/pattern_search.hpp"

namespace tilebase {

/// A NodeBudget counts the nodes of a whole proof against its limits, for any number of threads.
class NodeBudget {
 public:
  /// The request must outlive this.
  explicit NodeBudget(const ProofRequest& request) : request_(request) {}

  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] std::uint64_t left() const { return request_.max_nodes - spent_; }

  /// Counts more nodes, and returns how many may follow before the next call.
  std::uint64_t spend(std::uint64_t nodes);

 private:
  const ProofRequest& request_;
  std::atomic<std::uint64_t> spent_ = 0;
  std::mutex reporting_;
};

/// Passes runs the depth-first passes of IDA* for one board. They share a transposition table.
class Passes {
 public:
  static constexpr std::uint32_t all_tickets = 1U << TranspositionTable::ticket_bits;

  struct Result {
    bool finished;  ///< It found a path, or showed that there is none, or gave out all there are.
    std::optional<Path> path = {};
  };

  /// The arguments must outlive this.
  Passes(Workspace& workspace, const Root& root, NodeBudget& budget, const Sharing& sharing,
         const Stop& stop);

  /// Looks for a path of `bound` moves, when there is known to be no shorter one. If `on_each` is
  /// given, it gets every such path, though never from two threads at once. `forecast` is about how
  /// many nodes the pass will take. The result is the same for any number of threads.
  Result run(int bound, std::uint64_t forecast,
             const std::function<void(const Path&)>& on_each = {});

  [[nodiscard]] bool would_split(std::uint64_t forecast) const {
    return forecast >= sharing_.least_to_split;
  }

 private:
  class Subtrees;

  Result search_alone(const PatternNode& top, TranspositionTable& table);
  Result split(std::uint64_t forecast);
  [[nodiscard]] SubtreeTask task_for(std::size_t subtree) const;

  Workspace& workspace_;
  const Root& root_;
  NodeBudget& budget_;
  const Sharing& sharing_;
  const Stop& stop_;
  int bound_ = 0;
  std::function<void(const Path&)> on_each_;
  std::uint32_t first_ticket_ = all_tickets;
};

}  // namespace tilebase
