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

  void begin(const Board& start, double h) {
    if (tree_ != nullptr) {
      tree_->nodes = {{.board = start, .parent = 0, .move = {}, .g = 0, .h = h}};
      tree_->total = 1;
    }
  }

  /// Returns the node's number if it was recorded, and otherwise `no_node`.
  NodeId enqueue(const Board& board, NodeId parent, Move move, int cost, double h) {
    if (tree_ == nullptr || tree_->total++ >= tree_->max_nodes) {
      return no_node;
    }
    const SearchTree::Node& from = tree_->nodes[number(parent)];
    const int tiles = board.shape().steps_between(from.board.blank(), board.blank());
    tree_->nodes.push_back({board, number(parent), move, from.g + cost, h, {}, false, tiles});
    return static_cast<NodeId>(tree_->nodes.size() - 1);
  }

  void expand(NodeId node, std::uint64_t expansion) {
    if (tree_ != nullptr && number(node) < tree_->nodes.size()) {
      tree_->nodes[number(node)].expansion = expansion;
    }
  }

  void mark_solution(const Path& path, const Metric& metric) {
    std::vector<std::span<const Move>> rests(tree_ != nullptr ? tree_->nodes.size() : 0, path);
    for (std::size_t i = 0; i < rests.size(); ++i) {
      SearchTree::Node& node = tree_->nodes[i];
      const auto rest = rests[node.parent];
      node.on_solution = i == 0 || (tree_->nodes[node.parent].on_solution && !rest.empty() &&
                                    node.move == rest.front() &&
                                    node.tiles == std::ssize(metric.first_move(rest)));
      rests[i] = i > 0 && node.on_solution ? rest.subspan(node.tiles) : rest;
    }
  }

 private:
  SearchTree* tree_;
};

/// Stands in for a TreeRecorder in the fastest searches, and compiles to nothing.
struct NoTree {
  static void begin(auto&&... /*start*/) {}
  static NodeId enqueue(auto&&... /*node*/) { return no_node; }
  static void expand(auto... /*node*/) {}
};

}  // namespace tilebase
