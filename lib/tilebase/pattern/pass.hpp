#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "tilebase/pattern/breadth_first.hpp"
#include "tilebase/pattern/depth_first.hpp"
#include "tilebase/pattern/expander.hpp"
#include "tilebase/pattern/pattern_search.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/stopping.hpp"
#include "tilebase/tableless/optimal_search.hpp"

namespace tilebase {

/// A NodeBudget counts the nodes of a whole proof against its limits, for any number of threads.
class NodeBudget {
 public:
  /// The arguments must outlive this.
  NodeBudget(const Effort& effort, const Watcher& watcher) : effort_(effort), watcher_(watcher) {}

  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] std::uint64_t left() const { return effort_.max_nodes - spent_; }

  /// Counts nodes that have been expanded, and returns how many may follow before the next call. As
  /// in every search, work of fewer steps than lie between two looks at the stop always finishes.
  std::uint64_t spend(std::uint64_t nodes) {
    spent_ += nodes;
    if (spent_ < steps_between_looks) {
      return std::min(steps_between_looks, left());
    }
    if (const std::unique_lock lock(reporting_, std::try_to_lock); lock && watcher_.on_nodes) {
      watcher_.on_nodes(spent_);
    }
    return effort_.stop.is_due() ? 0 : std::min(steps_between_looks, left());
  }

  /// Counts nodes that are about to be expanded, if there is room for them all.
  bool allows(std::uint64_t nodes) {
    const bool fits = nodes <= left();
    if (fits) {
      spend(nodes);
    }
    return fits;
  }

 private:
  const Effort& effort_;
  const Watcher& watcher_;
  std::atomic<std::uint64_t> spent_ = 0;
  std::mutex reporting_;
};

/// A JobResult says how one part of a search ended.
struct JobResult {
  bool finished = true;  ///< False if it gave up.
  std::optional<Path> path = {};
  std::uint32_t top = 0;  ///< The path is through the job's top that has this place.
};

/// Workers are the threads that work on one board, each with a workspace.
class Workers {
 public:
  /// A job should give up once `is_needless` returns true.
  using Job = std::function<JobResult(std::size_t index, Workspace& workspace,
                                      const std::function<bool()>& is_needless)>;

  /// The calling thread uses this workspace, which must outlive the workers.
  Workers(Workspace& own, int threads) : own_(own), helpers_(threads - 1) {}

  [[nodiscard]] int count() const { return static_cast<int>(helpers_.size()) + 1; }

  /// Runs the jobs until one has a path, and gives the first in their order that has one, with its
  /// index. So the result is that of one thread, unless a job gives up.
  std::pair<JobResult, std::size_t> first_with_path(std::size_t count, const Job& job) {
    std::atomic<std::size_t> first = count;
    std::atomic<bool> gave_up = false;
    std::mutex mutex;
    std::optional<Path> path;
    parallel_for(count, this->count(), [&](std::size_t index, int worker) {
      const auto is_needless = [&] { return index > first || gave_up; };
      if (is_needless()) {
        return;
      }
      JobResult result;
      try {
        result = job(index, worker == 0 ? own_ : helper(worker), is_needless);
      } catch (...) {
        gave_up = true;
        throw;
      }
      const std::scoped_lock lock(mutex);
      if (index < first) {
        if (!result.finished) {
          gave_up = true;
        }
        if (result.path) {
          first = index;
          path = std::move(result.path);
        }
      }
    });
    return {{.finished = path || !gave_up, .path = path}, first};
  }

 private:
  Workspace& helper(int worker) {
    auto& workspace = helpers_[worker - 1];
    return workspace ? *workspace : workspace.emplace(own_.expander.space());
  }

  Workspace& own_;
  std::deque<std::optional<Workspace>> helpers_;
};

/// A Pass looks for a path of `bound` moves, when there is known to be no shorter one.
struct Pass {
  int bound;
  std::uint64_t forecast;  ///< It will expand about so many nodes.
  /// If this is given, it gets every such path, though never from two threads at once.
  std::function<void(const Path&)> on_each_path = {};
};

/// A pass is split at the first layer of its tree that is this wide, or less if the pass is short.
inline constexpr std::uint64_t most_wanted_subtrees = 8192;

/// A layer is at most three times as wide as the last. Each of its nodes needs a ticket, and so
/// does each group of leads.
inline constexpr std::uint32_t tickets_a_pass = 4 * most_wanted_subtrees;

/// Passes runs the passes of IDA* for one board. They share a transposition table.
class Passes {
 public:
  /// The arguments must outlive this.
  Passes(Workspace& workspace, const Root& root, NodeBudget& budget, const Effort& effort,
         std::uint64_t least_to_split)
      : workspace_(workspace),
        root_(root),
        budget_(budget),
        stop_(effort.stop),
        least_to_split_(least_to_split / workspace.expander.space().pattern_count()),
        workers_(workspace, effort.max_nodes == no_node_limit ? std::max(effort.threads, 1) : 1) {
    workspace_.passes.clear();
    workspace_.leads.clear();
  }

  /// Runs the next pass of the whole tree. The result is the same for any number of threads. Throws
  /// Stopped.
  JobResult run(const Pass& pass) {
    constexpr std::uint64_t nodes_a_lead = 48;
    const auto most = std::min<std::uint64_t>(pass.forecast / nodes_a_lead,
                                              workspace_.most_bytes() / 8 / sizeof(PatternNode));
    return search_below(root_.within(pass.bound), pass,
                        workspace_.leads.renew(most, workspace_.expander.space().all_partitions()));
  }

  /// Runs the last pass again, below one of its nodes.
  JobResult run_below(const PatternNode& top, const Pass& pass) {
    workspace_.leads.clear();
    return search_below(top, pass, {});
  }

  [[nodiscard]] bool would_split(const Pass& pass) const {
    return pass.forecast >= least_to_split_;
  }

 private:
  static constexpr std::uint32_t all_tickets = 1U << TranspositionTable::ticket_bits;

  using Tops = std::vector<const PatternNode*>;

  /// A Job is what one thread searches of a pass that is split.
  struct Job {
    int bound;
    std::vector<PatternNode> tops;

    [[nodiscard]] Tops pointers() const {
      return each_of(tops, [](const PatternNode& top) { return &top; });
    }
  };

  /// A Search ends at the target when it is so deep.
  struct Search {
    Tops tops;
    BoardCode target;
    int depth;
    Ticket ticket;
    TranspositionTable& table;
  };

  JobResult search_below(const PatternNode& top, const Pass& pass,
                         std::span<PatternNode* const> leads) {
    // After a search that found nothing, the next one at that bound can leave its boards out.
    if (std::exchange(fruitless_bound_, -1) != pass.bound) {
      first_ticket_ -= tickets_a_pass;
    }
    if (first_ticket_ == 0) {
      first_ticket_ = all_tickets - tickets_a_pass;
      workspace_.passes.clear();
    }
    make_room(would_split(pass) ? pass.forecast / 16 : pass.forecast);
    Tops tops(leads.begin(), leads.end());
    tops.push_back(&top);
    const Search whole{std::move(tops), root_.target, pass.bound, Ticket{first_ticket_},
                       workspace_.passes};
    JobResult result = would_split(pass) ? search_in_jobs(top, pass, leads)
                                         : search(pass, whole, workspace_.expander);
    fruitless_bound_ = result.finished && !result.path ? pass.bound : -1;
    return result;
  }

  void make_room(std::uint64_t nodes) {
    workspace_.passes.reserve(std::min(nodes, budget_.left()) / 4, workspace_.most_bytes(), stop_);
  }

  JobResult search(
      const Pass& pass, const Search& wanted, Expander& expander,
      const std::function<bool()>& is_needless = [] { return false; }) {
    JobResult result;
    const auto on_target = [&](const PatternNode& node) {
      const std::scoped_lock lock(giving_);
      if (pass.on_each_path) {
        pass.on_each_path(node.path());
      } else if (node.depth == wanted.depth) {
        result = {.path = node.path(), .top = node.top};
      }
      return !result.path;
    };
    const auto allowance = [&](std::uint64_t expanded) {
      const std::uint64_t allowed = budget_.spend(expanded);
      return is_needless() ? 0 : allowed;
    };
    const Visitor visitor{wanted.ticket, pass.on_each_path != nullptr,
                          would_split(pass) && workers_.count() > 1};
    result.finished = search_subtrees(
        wanted.tops, {wanted.target, pass.bound, visitor, workspace_.leads, on_target, allowance},
        expander, wanted.table, stop_);
    return result;
  }

  /// Returns the tops of the subtrees, or nothing at a limit. Those that look best come first. They
  /// are the likeliest to have a path, and also the largest, so the threads finish together.
  std::optional<std::vector<PatternNode>> frontier(const PatternNode& top, const Pass& pass) {
    const BreadthFirst::Request request{
        .target = root_.target,
        .bound = pass.bound,
        .width = static_cast<std::size_t>(
            std::clamp<std::uint64_t>(pass.forecast / 1024, 16, most_wanted_subtrees)),
        .allows = std::bind_front(&NodeBudget::allows, &budget_),
        .visitor = {.wants_every_path = pass.on_each_path != nullptr}};
    BreadthFirst search(top, request, workspace_, stop_);
    while (search.nodes().size() < request.width && search.moves_left() > 1) {
      workspace_.leads.offer(search.nodes(), Ticket{}, max_patterns);
      if (!search.advance(every_move)) {
        return std::nullopt;
      }
    }
    Tops order(search.nodes().begin(), search.nodes().end());
    std::ranges::stable_sort(order, {}, &PatternNode::score);
    return each_of(order, [](const PatternNode* node) { return *node; });
  }

  /// The leads come first, in groups that fill a batch. They often end the search, which then needs
  /// no subtrees and no larger table.
  JobResult search_in_jobs(const PatternNode& top, const Pass& pass,
                           std::span<PatternNode* const> leads) {
    std::uint32_t next = first_ticket_;
    const std::size_t group = std::max(2 * Expander::batch_size, leads.size() / 4096);
    for (std::size_t first = 0; first < leads.size(); first += group) {
      jobs_[Ticket{next++}] = {pass.bound,
                               each_of(leads.subspan(first, std::min(group, leads.size() - first)),
                                       [](const PatternNode* lead) { return *lead; })};
    }
    if (JobResult result = run_jobs(pass, first_ticket_, next); result.path || !result.finished) {
      return result;
    }
    make_room(std::min(4 * budget_.spent(), 4 * pass.forecast));
    const auto subtrees = frontier(top, pass);
    if (!subtrees) {
      return {.finished = false};
    }
    for (const PatternNode& subtree : *subtrees) {
      jobs_[Ticket{next++}] = {pass.bound, {subtree}};
    }
    return run_jobs(pass, next - static_cast<std::uint32_t>(subtrees->size()), next);
  }

  JobResult run_jobs(const Pass& pass, std::uint32_t first, std::uint32_t end) {
    const auto ticket = [&](std::size_t job) { return static_cast<Ticket>(first + job); };
    auto [result, job] = workers_.first_with_path(
        end - first, [&](std::size_t n, Workspace& own, const std::function<bool()>& is_needless) {
          const Tops tops = jobs_.at(ticket(n)).pointers();
          return search(pass, {tops, root_.target, pass.bound, ticket(n), workspace_.passes},
                        own.expander, is_needless);
        });
    if (result.path) {
      result.path = retraced(*result.path, root_.target, ticket(job), pass.forecast / 256);
    }
    return result;
  }

  /// Threads that share a transposition table prune each other's boards, in ways that differ from
  /// run to run. But a board is only ever left to an earlier job, or dropped for a shorter way to
  /// it. So the first job that can come to a board always does, and its ticket is the same on every
  /// run. Searching that job again, alone and from nothing, then gives the same path too, from one
  /// of its tops on. If that top is a lead, the way to it is retraced in turn.
  // NOLINTNEXTLINE(misc-no-recursion): once for each pass.
  Path retraced(Path path, BoardCode end, Ticket found_by, std::uint64_t nodes) {
    const auto job = jobs_.find(found_by);
    if (job == jobs_.end()) {
      return path;
    }
    workspace_.brief.clear();
    workspace_.brief.reserve(nodes, workspace_.most_bytes() / 4);
    const JobResult again = search(
        {job->second.bound, nodes},
        {job->second.pointers(), end, static_cast<int>(path.size()), Ticket{}, workspace_.brief},
        workspace_.expander);
    if (again.path) {
      const PatternNode& top = job->second.tops[again.top];
      path = retraced(top.path(), top.code, top.ticket, nodes / 4);
      path.insert(path.end(), again.path->begin() + top.depth, again.path->end());
    }
    return path;
  }

  Workspace& workspace_;
  const Root& root_;
  NodeBudget& budget_;
  const Stop& stop_;
  std::uint64_t least_to_split_;
  Workers workers_;
  std::uint32_t first_ticket_ = all_tickets;
  int fruitless_bound_ = -1;
  std::map<Ticket, Job> jobs_;
  std::mutex giving_;
};

}  // namespace tilebase
