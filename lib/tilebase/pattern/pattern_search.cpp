// IDA* over pattern databases: passes under a rising bound.

#include "tilebase/pattern/pattern_search.hpp"

#include <algorithm>
#include <utility>

#include "tilebase/pattern/breadth_first.hpp"
#include "tilebase/pattern/choice.hpp"
#include "tilebase/pattern/partitions.hpp"
#include "tilebase/pattern/pass.hpp"

namespace tilebase {

namespace {

/// A Forecast guesses the nodes of the next pass from the growth of those before. The count of a
/// pass that was split differs from run to run, so from there on it only extrapolates.
class Forecast {
 public:
  [[nodiscard]] std::uint64_t nodes() const {
    return static_cast<std::uint64_t>(std::min(last_ * growth_, 1e18));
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

/// Deepening may throw Stopped, and the attempt's proof then holds what is known.
class Deepening {
 public:
  /// The passes up to `bound` took so many nodes, on any number of threads.
  struct Yardstick {
    int bound = 0;
    std::uint64_t nodes = 0;
  };

  /// A search backwards has the translation that has made the board its goal.
  Deepening(Workspace& workspace, Endpoints ends, Attempt& attempt, const Translation* turn)
      : workspace_(workspace), ends_(std::move(ends)), attempt_(attempt), turn_(turn) {}

  /// Goes on until the proof is over, and returns true, or until the next pass would be above that
  /// bound or take that many nodes. Passes below a bound that is already proved cost little, and
  /// give the table and the leads.
  bool run(Yardstick pause = {INT_MAX, no_node_limit}) {
    for (;; bound_ += 2) {
      if (bound_ > proof_.lower_bound || proof_.lower_bound == 0) {
        proof_.lower_bound = bound_;
        effort_.on_bound ? effort_.on_bound(bound_) : void();
      }
      if (proof_.lower_bound > std::min(effort_.longest, max_pattern_distance)) {
        return true;
      }
      if (bound_ > pause.bound || forecast_.nodes() >= pause.nodes) {
        return false;
      }
      const JobResult result = next_pass();
      if (result.path && (!watcher_.on_each_path || give_paths(*result.path))) {
        proof_ = {Answer::solved(bound_, forwards(*result.path))};
      }
      proof_.expanded = attempt_.spent;
      if (result.path || !result.finished) {
        return true;
      }
    }
  }

  /// Does the same with no pause. A long proof begins again, with partitions chosen for it.
  bool finish() {
    const PatternDatabases& usual = workspace_.expander.space.databases;
    const bool has_choice = usual.patterns.size() > chosen_patterns;
    if (run({INT_MAX, has_choice ? attempt_.least_to_split / 5 : no_node_limit})) {
      return true;
    }
    const PatternDatabases chosen(usual, best_partitions(usual, sample(), effort_.stop));
    const SearchSpace space(chosen);
    Workspace workspace(space);
    return Deepening(workspace, ends_, attempt_, turn_).run();
  }

  [[nodiscard]] Yardstick yardstick() const { return yardstick_; }
  [[nodiscard]] bool beats(Yardstick other) const {
    return bound_ > other.bound && yardstick_.nodes < other.nodes;
  }

 private:
  JobResult next_pass() {
    const Pass pass{bound_, forecast_.nodes()};
    const std::uint64_t before = attempt_.spent;
    JobResult result = passes_.run(pass);
    if (!result.path && passes_.would_split(pass)) {
      forecast_.extrapolate();
    } else if (!result.path) {
      forecast_.learn(attempt_.spent - before);
      yardstick_ = {bound_, yardstick_.nodes + attempt_.spent - before};
    }
    return result;
  }

  /// Returns a few hundred boards, taken evenly from the last pass that was not split. Like any
  /// choice of tables, this counts as no nodes.
  std::vector<Position> sample() {
    const int bound = std::max(yardstick_.bound, root_.estimate());
    BreadthFirst search(root_.within(bound), {root_.target, bound, 8192}, workspace_, effort_.stop);
    std::vector<Position> boards;
    for (std::uint64_t count = 0;; search.advance(every_move)) {
      for (const PatternNode* node : search.nodes()) {
        if (count++ % (1 + (yardstick_.nodes / 300)) == 0) {
          boards.emplace_back(ends_.start, ends_.target).follow(node->path());
        }
      }
      if (search.moves_left() <= 0) {
        return boards;
      }
    }
  }

  [[nodiscard]] Path forwards(Path path) const {
    turn_ != nullptr ? turn_->back(path = backwards(path)) : void();
    return path;
  }

  /// Gives the watcher the paths that it wants, when one is known. Returns false at a limit.
  bool give_paths(Path path) {
    if (watcher_.wanted == WantedPaths::all && !path.empty()) {
      const auto give = [&](const Path& each) { watcher_.on_each_path(forwards(each)); };
      return passes_.run_below(root_.within(bound_), {bound_, forecast_.nodes(), give}).finished;
    }
    // Any other path that is wanted branches off this one: at its start, or by an earlier move.
    const bool wants_first = watcher_.wanted == WantedPaths::first;
    watcher_.on_each_path(path);
    PatternNode node = root_.within(bound_);
    while (node.depth < bound_ && (wants_first || node.depth == 0)) {
      const int known = number(path[node.depth]);
      for (const PatternNode& child : children_of(node)) {
        JobResult other{.path = path};
        if (child.last_move != known) {
          other = passes_.run_below(child, {bound_, forecast_.nodes()});
          other.path ? watcher_.on_each_path(*other.path) : void();
        }
        if (!other.finished) {
          return false;
        }
        node = child;
        if (other.path && wants_first) {
          path = *other.path;
          break;
        }
      }
    }
    return true;
  }

  /// Lists those within the bound, alphabetically.
  std::vector<PatternNode> children_of(const PatternNode& node) {
    BreadthFirst search(node, {root_.target, bound_, 1}, workspace_, effort_.stop);
    search.advance(every_move);
    auto children = each_of(search.nodes(), [](const PatternNode* child) { return *child; });
    std::ranges::sort(children, {}, [&](auto& child) { return watcher_.names[child.last_move]; });
    return children;
  }

  Workspace& workspace_;
  Endpoints ends_;
  Attempt& attempt_;
  const Translation* turn_;
  Root root_ = workspace_.expander.space.root(ends_);
  const Effort& effort_ = attempt_.effort;
  const Watcher& watcher_ = attempt_.watcher;
  Proof& proof_ = attempt_.proof;
  Passes passes_{workspace_, root_, attempt_};
  Forecast forecast_;
  int bound_ = root_.estimate();
  Yardstick yardstick_;
};

/// Shortens a known path by ever wider beams. Each is bounded by the best path so far, so it finds
/// a shorter one or none. It may throw Stopped, and `path` then holds the best so far.
void shorten_by_beams(Workspace& workspace, const Endpoints& ends, int known, const Effort& effort,
                      int lower_bound, Path& path) {
  const Root root = workspace.expander.space.root(ends);
  if (root.node.code == root.target) {
    return;
  }
  const int least = std::max(root.estimate(), lower_bound);
  std::uint64_t nodes_left = effort.max_nodes;
  const std::size_t widest = workspace.most_bytes() / (2 * sizeof(PatternNode));
  for (double wanted = 100; known > least && !effort.stop.is_due();) {
    const auto began = Stop::Clock::now();
    const auto width = std::min(static_cast<std::size_t>(wanted) + 1, widest);
    const int bound = std::min(known - 2, max_pattern_distance - (least % 2));
    BreadthFirst beam(root.within(bound), {root.target, bound, width}, workspace, effort.stop);
    bool dropped_none = true;
    while (beam.moves_left() > 0) {
      if (beam.nodes().size() > nodes_left) {
        return;
      }
      nodes_left -= beam.nodes().size();
      dropped_none = beam.advance_by_best_moves() && dropped_none;
    }
    if (beam.path) {
      path = *beam.path;
      known = static_cast<int>(path.size());
    }
    if (dropped_none || (width == widest && !beam.path)) {
      return;
    }
    wanted = static_cast<double>(width) * growth_of_rounds(Stop::Clock::now() - began, effort.stop);
  }
}

}  // namespace

/// Lends `work` a workspace, and keeps that for the next search. It is not kept if `work` throws,
/// which may leave nodes out of their pool. Nor is one that has grown large: that was for a search
/// so long that making another is nothing to it.
void PatternSearch::with_workspace(const auto& work) const {
  constexpr std::size_t most_kept = 12U << 20U;
  std::unique_lock lock(mutex_);
  if (idle_.empty()) {
    idle_.push_back(std::make_unique<Workspace>(space_));
  }
  auto workspace = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  work(*workspace);
  if (workspace->held() <= most_kept) {
    lock.lock();
    idle_.push_back(std::move(workspace));
  }
}

// The search from the goal to the board meets other boards than the one forwards, and either may be
// many times the longer. Which one shows in their first passes.
Proof PatternSearch::prove(const Endpoints& ends, const Effort& effort, const Watcher& watcher,
                           std::uint64_t least_to_split) const {
  // Above 16 cells, a pass must be long to pay for reading the tables of the other end.
  const std::uint64_t worth_turning = ends.start.shape().cell_count() > max_cells ? 500'000 : 100;
  const bool may_turn = ends.detour == 0 && watcher.wanted == WantedPaths::all;
  Attempt attempt{effort, watcher, least_to_split};
  const auto search = [&](Workspace& workspace) {
    Deepening forwards(workspace, ends, attempt, nullptr);
    bool is_over = forwards.run({INT_MAX, may_turn ? worth_turning : no_node_limit});
    if (const PatternSearch* other = is_over ? nullptr : search_towards(ends.start.blank())) {
      other->with_workspace([&](Workspace& its_own) {
        const Board goal = other->space_.databases.set.target();
        const Translation turn = Translation::between(ends.start, goal).value();
        Deepening backwards(its_own, {turn.forward(ends.target), goal}, attempt, &turn);
        is_over = backwards.run(forwards.yardstick()) ||
                  (backwards.beats(forwards.yardstick()) && backwards.finish());
      });
    }
    return is_over || forwards.finish();
  };
  try {
    with_workspace(search);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the proof has what is known.
  }
  return attempt.proof;
}

const PatternSearch* PatternSearch::search_towards(Cell blank) const {
  const PatternDatabases& own = space_.databases;
  for (const Cell given = blank; const Symmetry symmetry : symmetries_of(own.shape)) {
    if (symmetry.of(given, own.shape) == own.set.goal.blank()) {
      return this;
    }
    blank = std::min(blank, symmetry.of(given, own.shape));
  }
  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = towards_.try_emplace(blank);
  if (auto partitions = is_new ? partitions_towards(blank, own.set) : std::vector<Partition>();
      !partitions.empty()) {
    entry->second.search = std::make_unique<PatternSearch>(
        entry->second.databases.emplace(own, std::move(partitions)));
  }
  return entry->second.search.get();
}

Path PatternSearch::shorter_path(const Endpoints& ends, int known, const Effort& effort,
                                 int lower_bound) const {
  Path path;
  try {
    with_workspace(
        [&](Workspace& own) { shorten_by_beams(own, ends, known, effort, lower_bound, path); });
  } catch (const Stopped&) {
    Stop{.token = effort.stop.token}.throw_if_due();
  }
  return path;
}

}  // namespace tilebase
