#include "tilebase/search/tree.hpp"

namespace tilebase {

void SearchTree::begin(const Board& start, int h) {
  nodes_.assign(1, {.board = start, .parent = NodeId::start, .move = {}, .g = 0, .h = h});
  total_ = 1;
  expansions_ = 0;
}

void SearchTree::enqueue(const Board& board, NodeId parent, Move move, int h) {
  if (total_++ < max_nodes_) {
    const int g = nodes_[number(parent)].g + 1;
    nodes_.push_back({.board = board, .parent = parent, .move = move, .g = g, .h = h});
  }
}

void SearchTree::expand(NodeId node) {
  ++expansions_;
  if (number(node) < nodes_.size()) {
    nodes_[number(node)].expansion = expansions_;
  }
}

void SearchTree::mark_solution(const Path& path) {
  nodes_.front().on_solution = true;
  for (std::size_t i = 1; i < nodes_.size(); ++i) {
    Node& node = nodes_[i];
    node.on_solution = nodes_[number(node.parent)].on_solution && node.g <= std::ssize(path) &&
                       node.move == path[node.g - 1];
  }
}

}  // namespace tilebase
