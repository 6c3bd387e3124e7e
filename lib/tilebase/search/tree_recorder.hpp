#pragma once

#include <limits>

#include "tilebase/search/search.hpp"

namespace tilebase {

/// Nodes are numbered as they are enqueued. The start is 0.
enum class NodeId : std::uint32_t { start };

inline constexpr NodeId no_node{std::numeric_limits<std::uint32_t>::max()};

constexpr std::size_t number(NodeId node) { return static_cast<std::size_t>(node); }

/// A search reports each step to a TreeRecorder, which fills in the caller's SearchTree, if any.
class TreeRecorder {
 public:
  explicit TreeRecorder(SearchTree* tree) : tree_(tree) {}

  /// Starts the search, or an iteration up to that bound, and returns the root.
  NodeId begin(const Board& start, double h, std::optional<double> bound = {}) {
    if (tree_ == nullptr) {
      return no_node;
    }
    if (!bound || !tree_->keeps_all || tree_->expansions == 0) {
      *tree_ = {.max_nodes = tree_->max_nodes, .keeps_all = tree_->keeps_all};
    }
    if (tree_->total++ >= std::max<std::size_t>(tree_->max_nodes, 1)) {
      return no_node;
    }
    const std::size_t root = tree_->nodes.size();
    tree_->nodes.push_back(
        {.board = start, .parent = root, .move = {}, .g = 0, .h = h, .bound = bound});
    return static_cast<NodeId>(root);
  }

  /// Returns the node's number if it was recorded, and otherwise `no_node`.
  NodeId enqueue(const Board& board, NodeId parent, Move move, int cost, double h) {
    if (tree_ == nullptr || tree_->total++ >= tree_->max_nodes) {
      return no_node;
    }
    add_child(tree_->nodes, parent, board, move, cost, h);
    return static_cast<NodeId>(tree_->nodes.size() - 1);
  }

  void discard(const Board& board, NodeId parent, Move move, int cost, double h) {
    if (tree_ != nullptr && tree_->keeps_all && !tree_->is_cut()) {
      add_child(tree_->discarded, parent, board, move, cost, h);
    }
  }

  void expand(NodeId node) {
    if (tree_ != nullptr && !(tree_->keeps_all && tree_->is_cut())) {
      ++tree_->expansions;
      if (number(node) < tree_->nodes.size()) {
        tree_->nodes[number(node)].expansion = tree_->expansions;
      }
    }
  }

  void mark_solution(const Path& path, const Metric& metric) {
    std::vector<std::span<const Move>> rests(tree_ != nullptr ? tree_->nodes.size() : 0, path);
    for (std::size_t i = 0; i < rests.size(); ++i) {
      SearchTree::Node& node = tree_->nodes[i];
      const auto rest = rests[node.parent];
      node.on_solution = i == node.parent || (tree_->nodes[node.parent].on_solution &&
                                              !rest.empty() && node.move == rest.front() &&
                                              node.tiles == std::ssize(metric.first_move(rest)));
      rests[i] = i != node.parent && node.on_solution ? rest.subspan(node.tiles) : rest;
    }
  }

 private:
  [[gnu::noinline]] void add_child(std::vector<SearchTree::Node>& nodes, NodeId parent,
                                   const Board& board, Move move, int cost, double h) const {
    const SearchTree::Node& from = tree_->nodes[number(parent)];
    const int tiles = board.shape().steps_between(from.board.blank(), board.blank());
    nodes.push_back({board, number(parent), move, from.g + cost, h, {}, false, tiles});
  }

  SearchTree* tree_;
};

/// Stands in for a TreeRecorder in the fastest searches, and compiles to nothing.
struct NoTree {
  static NodeId begin(auto&&... /*start*/) { return no_node; }
  static NodeId enqueue(auto&&... /*node*/) { return no_node; }
  static void discard(auto&&... /*node*/) {}
  static void expand(NodeId /*node*/) {}
};

}  // namespace tilebase
