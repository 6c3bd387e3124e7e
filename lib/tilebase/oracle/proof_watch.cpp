#include "tilebase/oracle/proof_watch.hpp"

#include <utility>

#include "tilebase/solver/short_path.hpp"

namespace tilebase {

ProofRequest ProofWatch::request() {
  earlier_nodes_ += std::exchange(nodes_, 0);
  ProofRequest request{.max_nodes = effort_.max_nodes,
                       .stop = stop_,
                       .longest = effort_.longest,
                       .on_bound = [this](int bound) { on_bound(bound); },
                       .least_bound = std::max(bound_, 0)};
  if (effort_.on_progress) {
    request.on_nodes = [this](std::uint64_t nodes) { on_nodes(nodes); };
  }
  return request;
}

void ProofWatch::on_bound(int bound) {
  if (bound > bound_) {
    bound_ = bound;
    if (effort_.on_bound) {
      effort_.on_bound(bound);
    }
  }
}

// Each search for a path takes a twelfth of the time so far, and the next waits four times as long.
void ProofWatch::on_nodes(std::uint64_t nodes) {
  nodes_ = nodes;
  began_ = began_.value_or(Stop::Clock::now());
  const std::chrono::duration<double> time = Stop::Clock::now() - *began_;
  if (time < next_report_) {
    return;
  }
  if (time >= next_path_) {
    const std::chrono::duration<double> longest_pause(2);
    Path path =
        find_short_path({board_, goal_}, {.max_nodes = ProofRequest().max_nodes,
                                          .stop = stop_.within(std::min(time / 12, longest_pause)),
                                          .lower_bound = bound_});
    if (best_path_.empty() || path.size() < best_path_.size()) {
      best_path_ = std::move(path);
    }
    next_path_ = 4 * time;
  }
  next_report_ = time + std::chrono::milliseconds(100);
  effort_.on_progress({bound_, earlier_nodes_ + nodes, time, best_path_});
}

}  // namespace tilebase
