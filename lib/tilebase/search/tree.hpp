#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilebase/search/search.hpp"

namespace tilebase {

/// Nodes are numbered as they are enqueued. The start is 0.
enum class NodeId : std::uint32_t { start };

constexpr std::size_t number(NodeId node) { return static_cast<std::size_t>(node); }

/// The first nodes of a search tree. Of an iterative search it keeps the last iteration.
class SearchTree {
 public:
  struct Node {
    Board board;
    NodeId parent;
    Move move;
    int g;
    int h;
    std::optional<std::uint64_t> expansion = {};  ///< From 1.
    bool on_solution = false;
  };

  explicit SearchTree(std::size_t max_nodes) : max_nodes_(max_nodes) {}

  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// The number of nodes in the whole tree, kept or not.
  [[nodiscard]] std::uint64_t total() const { return total_; }

  void begin(const Board& start, int h);
  void enqueue(const Board& board, NodeId parent, Move move, int h);
  void expand(NodeId node);
  void mark_solution(const Path& path);

 private:
  std::size_t max_nodes_;
  std::vector<Node> nodes_;
  std::uint64_t total_ = 0;
  std::uint64_t expansions_ = 0;
};

/// Stands in for a SearchTree when none is wanted, and compiles to nothing.
struct NoTree {
  static void begin(const Board& /*start*/, int /*h*/) {}
  static void enqueue(const Board& /*board*/, NodeId /*parent*/, Move /*move*/, int /*h*/) {}
  static void expand(NodeId /*node*/) {}
};

/// The same search, recording its tree.
SearchResult search(const Board& start, const Board& goal, const SearchOptions& options,
                    SearchTree& tree);

}  // namespace tilebase
