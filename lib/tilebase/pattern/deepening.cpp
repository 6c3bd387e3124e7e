// This is IDA* over pattern databases: passes under a rising bound.

#include <algorithm>

#include "tilebase/pattern/pass.hpp"

namespace tilebase {
namespace {

/// A Forecast guesses the nodes of the next pass from the growth of those before. The count of a
/// pass that was split differs from run to run, so from there on it only extrapolates.
class Forecast {
 public:
  [[nodiscard]] std::uint64_t nodes() const {
    constexpr double more_than_any_limit = 1e18;
    return static_cast<std::uint64_t>(std::min(last_ * growth_, more_than_any_limit));
  }

  void learn(std::uint64_t nodes) {
    const double now = std::max(static_cast<double>(nodes), 1.0);
    growth_ = std::clamp(now / last_, least_growth, 7.0);
    last_ = now;
  }

  /// Growth slows from pass to pass, as more and more boards are met twice.
  void extrapolate() {
    last_ *= growth_;
    growth_ = std::max(least_growth, 0.95 * growth_);
  }

 private:
  static constexpr double least_growth = 1.5;

  double last_ = 1;
  double growth_ = least_growth;
};

class Deepening {
 public:
  Deepening(Workspace& workspace, const Trip& trip, const ProofRequest& request,
            const Sharing& sharing, Proof& proof)
      : root_(workspace.expander.space().root(trip)),
        request_(request),
        proof_(proof),
        budget_(request),
        passes_(workspace, root_, budget_, sharing, request.stop) {}

  // Passes below a bound that is already proved cost little, and fill the table and the forecast.
  void run() {
    for (int bound = root_.estimate();; bound += 2) {
      if (bound > proof_.bound || proof_.bound == 0) {
        proof_.bound = bound;
        if (request_.on_bound) {
          request_.on_bound(bound);
        }
      }
      if (proof_.bound > std::min(request_.longest, max_pattern_distance)) {
        return;
      }
      const JobResult result = search_within(bound);
      if (result.path) {
        proof_.moves = *result.path;
        proof_.is_complete = !request_.on_each_path || give_each_path();
      }
      proof_.expanded = budget_.spent();
      if (result.path || !result.finished) {
        return;
      }
    }
  }

 private:
  JobResult search_within(int bound) {
    if (root_.node.code == root_.target) {
      return {.path = Path()};
    }
    const Pass pass{bound, forecast_.nodes(), bound == proof_.bound};
    const std::uint64_t before = budget_.spent();
    JobResult result = passes_.run(pass);
    if (!result.path) {
      has_split_ = has_split_ || passes_.would_split(pass);
      has_split_ ? forecast_.extrapolate() : forecast_.learn(budget_.spent() - before);
    }
    return result;
  }

  bool give_each_path() {
    if (proof_.bound == 0) {
      request_.on_each_path({});
      return true;
    }
    return passes_.run({proof_.bound, forecast_.nodes(), true, request_.on_each_path}).finished;
  }

  Root root_;
  const ProofRequest& request_;
  Proof& proof_;
  NodeBudget budget_;
  Passes passes_;
  Forecast forecast_;
  bool has_split_ = false;
};

}  // namespace

void deepen(Workspace& workspace, const Trip& trip, const ProofRequest& request,
            const Sharing& sharing, Proof& proof) {
  Sharing allowed = sharing;
  allowed.threads =
      request.max_nodes == ProofRequest().max_nodes ? std::max(sharing.threads, 1) : 1;
  Deepening(workspace, trip, request, allowed, proof).run();
}

}  // namespace tilebase
