#include "tilebase/pattern/breadth_first.hpp"

namespace tilebase {

BreadthFirst::BreadthFirst(Workspace& workspace, const Root& root, const Request& request,
                           const Stop& stop)
    : expander_(workspace.expander),
      table_(workspace.brief),
      target_(root.target),
      request_(request),
      stop_(stop),
      poller_(stop),
      layer_{expander_.pool().take()} {
  table_.clear();
  table_.reserve(4 * request.width, workspace.most_bytes());
  *layer_.front() = root.within(request.bound);
  if (root.node.code == target_) {
    path_.emplace();
  }
}

void BreadthFirst::finish_batch(std::span<PatternNode* const> parents) {
  poller_.step(parents.size());
  expanded_ += parents.size();
  for (PatternNode* child : expander_.finish(table_, request_.visitor, stop_)) {
    next_.push_back(child);
    if (child->code == target_ && !path_) {
      path_ = child->path();
    }
  }
  expander_.pool().give_back(parents);
}

}  // namespace tilebase
