// IDA* over pattern databases: passes under a rising bound.

#include "tilebase/pattern/pattern_search.hpp"

#include <algorithm>
#include <utility>

#include "tilebase/pattern/breadth_first.hpp"
#include "tilebase/pattern/partitions.hpp"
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

/// Deepening may throw Stopped, and its `proof` then holds what is known.
class Deepening {
 public:
  /// The passes up to `bound` took so many nodes, on any number of threads.
  struct Yardstick {
    int bound = 0;
    std::uint64_t nodes = 0;
  };

  Deepening(Workspace& workspace, const Endpoints& ends, const Effort& effort,
            const Watcher& watcher, std::uint64_t least_to_split, Proof& proof)
      : workspace_(workspace),
        root_(workspace.expander.space().root(ends)),
        effort_(effort),
        watcher_(watcher),
        proof_(proof),
        budget_(effort, watcher, proof.expanded),
        passes_(workspace, root_, budget_,
                effort.max_nodes == no_node_limit ? std::max(effort.threads, 1) : 1, least_to_split,
                effort.stop) {}

  /// Goes on until the search is over, and returns true, or until a pass would take so many nodes.
  /// Passes below a bound that is already proved cost little, and give the table and the leads.
  bool run(std::uint64_t pause_at = no_node_limit) {
    for (;; bound_ += 2) {
      if (bound_ > proof_.lower_bound || proof_.lower_bound == 0) {
        proof_.lower_bound = bound_;
        if (effort_.on_bound) {
          effort_.on_bound(bound_);
        }
      }
      if (proof_.lower_bound > std::min(effort_.longest, max_pattern_distance)) {
        return true;
      }
      if (forecast_.nodes() >= pause_at) {
        return false;
      }
      const JobResult result = next_pass();
      if (result.path && (!watcher_.on_each_path || give_paths(*result.path))) {
        proof_ = {Answer::solved(bound_, *result.path)};
      }
      proof_.expanded = budget_.spent();
      if (result.path || !result.finished) {
        return true;
      }
    }
  }

  [[nodiscard]] Yardstick yardstick() const { return yardstick_; }
  [[nodiscard]] NodeBudget& budget() { return budget_; }

 private:
  JobResult next_pass() {
    const Pass pass{bound_, forecast_.nodes()};
    const std::uint64_t before = budget_.spent();
    JobResult result = passes_.run(pass);
    if (!result.path && passes_.would_split(pass)) {
      forecast_.extrapolate();
    } else if (!result.path) {
      forecast_.learn(budget_.spent() - before);
      yardstick_ = {bound_, budget_.spent()};
    }
    return result;
  }

  /// Returns false at a limit.
  bool give_paths(Path path) {
    if (watcher_.wanted == WantedPaths::all && !path.empty()) {
      return passes_.run_below(root_.within(bound_), {bound_, forecast_.nodes(), watcher_.on_each_path})
          .finished;
    }
    // Any other path that is wanted branches off this one: at its start, or by an earlier move.
    const bool wants_first = watcher_.wanted == WantedPaths::first;
    watcher_.on_each_path(path);
    PatternNode node = root_.within(bound_);
    while (node.depth < bound_ && (wants_first || node.depth == 0)) {
      const std::size_t depth = node.depth;
      for (const PatternNode& child : children_of(node)) {
        const JobResult other = child.last_move == number(path[depth])
                                    ? JobResult{.path = path}
                                    : passes_.run_below(child, {bound_, forecast_.nodes()});
        if (!other.finished) {
          return false;
        }
        if (other.path) {
          other.path != path ? watcher_.on_each_path(*other.path) : void();
          node = child;
          if (wants_first) {
            path = *other.path;
            break;
          }
        }
      }
    }
    return true;
  }

  /// Lists those within the bound, alphabetically.
  std::vector<PatternNode> children_of(const PatternNode& node) {
    const BreadthFirst::Request request{root_.target, bound_, 1, [](std::uint64_t) { return true; }};
    BreadthFirst search(node, request, workspace_, effort_.stop);
    std::ignore = search.advance(every_move);
    return each_of(search.nodes(), [](const PatternNode* child) { return *child; });
  }

  Workspace& workspace_;
  Root root_;
  const Effort& effort_;
  const Watcher& watcher_;
  Proof& proof_;
  NodeBudget budget_;
  Passes passes_;
  Forecast forecast_;
  int bound_ = root_.estimate();
  Yardstick yardstick_;
};

/// A pass that is this many times as long as the least that is split pays for reading more tables.
constexpr std::uint64_t worth_turning = 12;

/// The search from the goal to the board meets other boards than the one forwards, and either may
/// be many times the longer. Which one shows in their first passes. Returns false if it is better to
/// go on forwards, and otherwise does the rest of the proof.
bool prove_backwards(const PatternDatabases& forward_tables, const Endpoints& ends,
                     const Effort& effort, const Watcher& watcher, std::uint64_t least_to_split,
                     Deepening& forwards, Proof& proof) {
  PatternSet set = with_blank_on(forward_tables.set(), ends.start.blank());
  if (set.partitions.empty()) {
    return false;
  }
  const Board goal = set.target();
  const Endpoints turned{Translation::between(ends.start, goal, {}).value().forward(ends.target),
                         goal};
  const PatternDatabases tables(forward_tables, std::move(set.partitions));
  const SearchSpace space(tables);
  Workspace workspace(space);
  const auto [bound, nodes] = forwards.yardstick();
  const Effort brief{.max_nodes = std::min(nodes, forwards.budget().left()),
                     .longest = bound,
                     .stop = effort.stop};
  Proof trial;
  Deepening(workspace, turned, brief, {}, no_node_limit, trial).run();
  forwards.budget().spend(trial.expanded);
  if (trial.lower_bound <= bound) {
    return false;
  }
  Watcher turned_watcher = watcher;
  if (watcher.on_each_path) {
    turned_watcher.on_each_path = [&](const Path& path) { watcher.on_each_path(backwards(path)); };
  }
  proof.expanded = forwards.budget().spent();
  Deepening(workspace, turned, effort, turned_watcher, least_to_split, proof).run();
  proof.found_moves = backwards(proof.found_moves);
  return true;
}

/// Shortens a known path by ever wider beams. Each is bounded by the best path so far, so it finds
/// a shorter one or none. It may throw Stopped, and `path` then holds the best so far.
void shorten_by_beams(Workspace& workspace, const Endpoints& ends, int known, const Effort& effort,
                      int lower_bound, Path& path) {
  const Root root = workspace.expander.space().root(ends);
  if (root.node.code == root.target) {
    return;
  }
  const int least = std::max(root.estimate(), lower_bound);
  std::uint64_t nodes_left = effort.max_nodes;
  const auto allows = [&](std::uint64_t nodes) {
    const bool fits = nodes <= nodes_left;
    nodes_left -= fits ? nodes : 0;
    return fits;
  };
  for (double wanted = 100; known > least && !effort.stop.is_due();) {
    const auto began = Stop::Clock::now();
    const auto width = std::min(static_cast<std::size_t>(wanted) + 1, widest_beam(workspace));
    const int bound = std::min(known - 2, max_pattern_distance - (least % 2));
    const PatternBeamResult beam =
        search_pattern_beam(root.within(bound), {root.target, bound, width, allows}, workspace, effort.stop);
    if (beam.path) {
      path = *beam.path;
      known = static_cast<int>(path.size());
    }
    if (beam.was_cut_off || beam.dropped_none || (width == widest_beam(workspace) && !beam.path)) {
      return;
    }
    wanted = static_cast<double>(width) * growth_of_rounds(Stop::Clock::now() - began, effort.stop);
  }
}

}  // namespace

// A search that throws may leave nodes out of their pool, so its workspace is not used again.

Proof PatternSearch::prove(const Endpoints& ends, const Effort& effort, const Watcher& watcher,
                           std::uint64_t least_to_split) const {
  Proof proof{{.lower_bound = watcher.lower_bound}};
  try {
    auto workspace = take_workspace();
    Deepening forwards(*workspace, ends, effort, watcher, least_to_split, proof);
    const bool may_turn = ends.detour == 0 && watcher.wanted == WantedPaths::all;
    if (!forwards.run(may_turn ? worth_turning * least_to_split / space_.pattern_count() : no_node_limit) &&
        !prove_backwards(space_.databases(), ends, effort, watcher, least_to_split, forwards, proof)) {
      forwards.run();
    }
    give_back(std::move(workspace));
  } catch (const Stopped&) {
    return proof;
  }
  return proof;
}

Path PatternSearch::shorter_path(const Endpoints& ends, int known, const Effort& effort,
                                 int lower_bound) const {
  Path path;
  try {
    auto workspace = take_workspace();
    shorten_by_beams(*workspace, ends, known, effort, lower_bound, path);
    give_back(std::move(workspace));
  } catch (const Stopped&) {
    Stop{.token = effort.stop.token}.throw_if_due();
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
