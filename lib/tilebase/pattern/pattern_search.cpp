#include "tilebase/pattern/pattern_search.hpp"

#include <utility>

namespace tilebase {

// A search that throws may leave nodes out of their pool, so its workspace is not used again.

Proof PatternSearch::prove(const Trip& trip, const ProofRequest& request,
                           const Sharing& sharing) const {
  Proof proof{.bound = request.least_bound};
  try {
    auto workspace = take_workspace();
    deepen(*workspace, trip, request, sharing, proof);
    give_back(std::move(workspace));
  } catch (const Stopped&) {
    proof.is_complete = false;
  }
  return proof;
}

Path PatternSearch::shorter_path(const Trip& trip, int known, const PathRequest& request) const {
  Path path;
  try {
    auto workspace = take_workspace();
    shorten_by_beams(*workspace, trip, known, request, path);
    give_back(std::move(workspace));
  } catch (const Stopped&) {
    Stop{.token = request.stop.token}.throw_if_due();
  }
  return path;
}

std::unique_ptr<Workspace> PatternSearch::take_workspace() const {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) {
    return std::make_unique<Workspace>(space_);
  }
  auto workspace = std::move(idle_.back());
  idle_.pop_back();
  return workspace;
}

/// A workspace that has grown large was for a search so long that making another is nothing to it.
void PatternSearch::give_back(std::unique_ptr<Workspace> workspace) const {
  constexpr std::size_t most_kept = 48U << 20U;
  if (workspace->held() <= most_kept) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(workspace));
  }
}

}  // namespace tilebase
