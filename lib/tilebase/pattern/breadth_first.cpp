#include "tilebase/pattern/breadth_first.hpp"

#include <exception>

namespace tilebase {

BreadthFirst::BreadthFirst(std::span<const PatternNode> tops, const Request& request,
                           Workspace& workspace, const Stop& stop)
    : request_(request),
      expander_(workspace.expander),
      table_(workspace.brief),
      stop_(stop),
      poller_(stop) {
  table_.clear();
  table_.reserve(4 * request.width, workspace.most_bytes());
  for (const PatternNode& top : tops) {
    *layer_.emplace_back(expander_.pool().take()) = top;
  }
}

// A search that throws is in the middle of a layer, and its workspace is not used again.
BreadthFirst::~BreadthFirst() {
  if (std::uncaught_exceptions() == 0) {
    expander_.pool().give_back(layer_);
  }
}

void BreadthFirst::finish_batch(std::span<PatternNode* const> parents) {
  poller_.step(parents.size());
  const auto children = expander_.finish(table_, request_.visitor, stop_);
  next_.insert(next_.end(), children.begin(), children.end());
  for (const PatternNode* child : children) {
    if (child->code == request_.target && !path_) {
      path_ = child->path();
    }
  }
  expander_.pool().give_back(parents);
}

}  // namespace tilebase
