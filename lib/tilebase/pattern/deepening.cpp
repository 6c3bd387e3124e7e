// This is IDA* over pattern databases: passes under a rising bound, each after a gamble on a beam.

#include <algorithm>

#include "tilebase/pattern/pass.hpp"
#include "tilebase/pattern/pattern_beam.hpp"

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
      : workspace_(workspace),
        root_(workspace.expander.space().root(trip)),
        request_(request),
        proof_(proof),
        budget_(request),
        passes_(workspace, root_, budget_, sharing, request.stop) {}

  // Passes below a bound that is already proved cost little, and fill the table and the forecast.
  void run() {
    for (int bound = root_.estimate();; bound += 2) {
      if (bound > proof_.bound || proof_.bound == 0) {
        proof_.bound = bound;
        report(request_.on_bound, bound);
      }
      if (proof_.bound > std::min(request_.longest, max_pattern_distance)) {
        return;
      }
      const Passes::Result result = search_within(bound);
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
  static void report(const std::function<void(int)>& on_bound, int bound) {
    if (on_bound) {
      on_bound(bound);
    }
  }

  Passes::Result search_within(int bound) {
    if (root_.node.code == root_.target) {
      return {.finished = true, .path = Path()};
    }
    if (auto path = bound == proof_.bound ? try_beams(bound) : std::nullopt) {
      return {.finished = true, .path = std::move(path)};
    }
    const std::uint64_t before = budget_.spent();
    Passes::Result result = passes_.run(bound, forecast_.nodes());
    if (!result.path) {
      has_split_ = has_split_ || passes_.would_split(forecast_.nodes());
      has_split_ ? forecast_.extrapolate() : forecast_.learn(budget_.spent() - before);
    }
    return result;
  }

  /// The last pass is several times as long as all the others together, yet any one path of its
  /// length ends the proof. A beam often finds that for far less, so some are tried before each
  /// pass.
  std::optional<Path> try_beams(int bound) {
    constexpr std::uint64_t share_of_pass = 8;
    constexpr std::size_t step = 4;
    constexpr std::size_t narrowest = 2048;
    const std::size_t widest =
        std::min(beam_width_for(forecast_.nodes() / share_of_pass, bound), widest_beam(workspace_));
    for (const std::size_t width : {widest / step / step, widest / step, widest}) {
      if (width >= narrowest) {
        const PatternBeamResult beam =
            search_pattern_beam(workspace_, root_, {width, bound, budget_.left()}, request_.stop);
        budget_.spend(beam.expanded);
        if (beam.path || beam.was_cut_off || beam.dropped_none) {
          return beam.path;
        }
      }
    }
    return std::nullopt;
  }

  bool give_each_path() {
    if (proof_.bound == 0) {
      request_.on_each_path({});
      return true;
    }
    return passes_.run(proof_.bound, forecast_.nodes(), request_.on_each_path).finished;
  }

  Workspace& workspace_;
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
