#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "tilebase/pattern/breadth_first.hpp"
#include "tilebase/pattern/depth_first.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

/// A pass is split at the first layer of its tree that is this wide, or less if the pass is short.
inline constexpr std::uint64_t most_wanted_subtrees = 8192;

/// A layer is at most three times as wide as the last. Each of its nodes needs a ticket, and so
/// does each group of leads.
inline constexpr std::uint32_t tickets_a_pass = 4 * most_wanted_subtrees;

/// Passes runs the passes of IDA* for one board. They share a transposition table.
class Passes {
 public:
  /// The arguments must outlive this.
  Passes(Workspace& workspace, const Root& root, Attempt& attempt)
      : workspace_(workspace), root_(root), attempt_(attempt) {
    workspace_.passes.clear();
    workspace_.leads.clear();
  }

  /// Runs the next pass of the whole tree. The result is the same for any number of threads. Throws
  /// Stopped.
  JobResult run(const Pass& pass) {
    constexpr std::uint64_t nodes_a_lead = 48;
    const auto most = std::min<std::uint64_t>(pass.forecast / nodes_a_lead,
                                              workspace_.most_bytes() / 8 / sizeof(PatternNode));
    const Nodes leads = workspace_.leads.renew(most, workspace_.expander.space.all_partitions);
    return search_below(root_.within(pass.bound), pass, leads);
  }

  /// Runs the last pass again, below one of its nodes.
  JobResult run_below(const PatternNode& top, const Pass& pass) {
    workspace_.leads.clear();
    return search_below(top, pass, {});
  }

  [[nodiscard]] bool would_split(const Pass& pass) const {
    return pass.forecast >= attempt_.least_to_split / workspace_.expander.space.pattern_count;
  }

 private:
  static constexpr std::uint32_t all_tickets = 1U << TranspositionTable::ticket_bits;

  /// A Job is what one thread searches of a pass that is split.
  struct Job {
    int bound;
    std::vector<PatternNode> tops;

    [[nodiscard]] DepthFirst::Tops pointers() const {
      return each_of(tops, [](const PatternNode& top) { return &top; });
    }
  };

  JobResult search_below(const PatternNode& top, const Pass& pass, Nodes leads) {
    // After a search that found nothing, the next one at that bound can leave its boards out.
    if (std::exchange(fruitless_bound_, -1) != pass.bound) {
      first_ticket_ -= tickets_a_pass;
    }
    if (first_ticket_ == 0) {
      first_ticket_ = all_tickets - tickets_a_pass;
      workspace_.passes.clear();
    }
    make_room(would_split(pass) ? pass.forecast / 16 : pass.forecast);
    DepthFirst::Tops tops(leads.begin(), leads.end());
    tops.push_back(&top);
    JobResult result = would_split(pass) ? search_in_jobs(top, pass, leads)
                                         : search(pass, Ticket{first_ticket_}, 0).run(tops);
    fruitless_bound_ = result.finished && !result.path ? pass.bound : -1;
    return result;
  }

  void make_room(std::uint64_t nodes) {
    const std::uint64_t boards = std::min(nodes, attempt_.nodes_left()) / 4;
    workspace_.passes.reserve(boards, workspace_.most_bytes(), effort_.stop);
  }

  /// Returns a search for one of the threads, of which the calling one is worker 0.
  DepthFirst search(const Pass& pass, Ticket ticket, int worker) {
    if (worker > 0 && !helpers_[worker - 1]) {
      helpers_[worker - 1].emplace(workspace_.expander.space);
    }
    Expander& expander = worker > 0 ? *helpers_[worker - 1] : workspace_.expander;
    const Visitor visitor{ticket, pass.on_each_path != nullptr, would_split(pass) && threads_ > 1};
    return {attempt_, pass, expander, workspace_.passes, workspace_.leads, visitor, root_.target};
  }

  /// The leads come first, in groups that fill a batch. They often end the search, which then needs
  /// no subtrees and no larger table.
  JobResult search_in_jobs(const PatternNode& top, const Pass& pass, Nodes leads) {
    std::uint32_t next = first_ticket_;
    const std::size_t size = std::max(2 * Expander::batch_size, leads.size() / 4096);
    for (std::size_t first = 0; first < leads.size(); first += size) {
      const Nodes group = leads.subspan(first, std::min(size, leads.size() - first));
      jobs_[Ticket{next++}] = {pass.bound, each_of(group, [](auto* lead) { return *lead; })};
    }
    if (JobResult result = run_jobs(pass, first_ticket_, next); result.path || !result.finished) {
      return result;
    }
    make_room(std::min(4 * attempt_.spent, 4 * pass.forecast));
    const std::uint32_t first_subtree = next;
    return add_subtrees(top, pass, next) ? run_jobs(pass, first_subtree, next)
                                         : JobResult{.finished = false};
  }

  /// Adds a job for each subtree, from this ticket on, or returns false at a limit. Those that look
  /// best come first. They are the likeliest to have a path, and also the largest, so the threads
  /// finish together.
  bool add_subtrees(const PatternNode& top, const Pass& pass, std::uint32_t& ticket) {
    const std::size_t width =
        std::clamp<std::uint64_t>(pass.forecast / 1024, 16, most_wanted_subtrees);
    const Visitor visitor{.wants_every_path = pass.on_each_path != nullptr};
    BreadthFirst layers(top, {root_.target, pass.bound, width, visitor}, workspace_, effort_.stop);
    while (layers.nodes().size() < width && layers.moves_left() > 1) {
      workspace_.leads.offer(layers.nodes(), Ticket{}, max_patterns);
      if (layers.nodes().size() > attempt_.nodes_left()) {
        return false;
      }
      attempt_.spend(layers.nodes().size());
      layers.advance(every_move);
    }
    DepthFirst::Tops subtrees(layers.nodes().begin(), layers.nodes().end());
    std::ranges::stable_sort(subtrees, {}, &PatternNode::score);
    for (const PatternNode* subtree : subtrees) {
      jobs_[Ticket{ticket++}] = {pass.bound, {*subtree}};
    }
    return true;
  }

  /// Runs the jobs until one has a path, and gives that of the first in their order that has one.
  /// So the result is that of one thread, unless a job gives up.
  JobResult run_jobs(const Pass& pass, std::uint32_t first, std::uint32_t end) {
    std::atomic<Ticket> found_by = Ticket{end};
    std::atomic<bool> gave_up = false;
    std::optional<Path> path;
    parallel_for(end - first, threads_, [&](std::size_t job, int worker) {
      const auto ticket = static_cast<Ticket>(first + job);
      const auto is_needless = [&] { return ticket > found_by || gave_up; };
      if (is_needless()) {
        return;
      }
      try {
        JobResult result =
            search(pass, ticket, worker).run(jobs_.at(ticket).pointers(), is_needless);
        const std::scoped_lock lock(attempt_.giving);
        if (ticket < found_by && result.path) {
          found_by = ticket;
          path = std::move(result.path);
        } else if (ticket < found_by && !result.finished) {
          gave_up = true;
        }
      } catch (...) {
        gave_up = true;
        throw;
      }
    });
    return path ? JobResult{.path = retraced(*path, root_.target, found_by, pass.forecast / 256)}
                : JobResult{.finished = !gave_up};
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
    auto& [expander, passes, brief, leads] = workspace_;
    brief.clear();
    brief.reserve(nodes, workspace_.most_bytes() / 4);
    const Pass pass{job->second.bound, nodes};
    DepthFirst alone{attempt_, pass, expander, brief, leads, Visitor{}, end};
    alone.target_depth = static_cast<int>(path.size());
    const JobResult again = alone.run(job->second.pointers());
    if (again.path) {
      const PatternNode& top = job->second.tops[again.top];
      path = retraced(top.path(), top.code, top.ticket, nodes / 4);
      path.insert(path.end(), again.path->begin() + top.depth, again.path->end());
    }
    return path;
  }

  Workspace& workspace_;
  const Root& root_;
  Attempt& attempt_;
  const Effort& effort_ = attempt_.effort;
  int threads_ = effort_.max_nodes == no_node_limit ? std::max(effort_.threads, 1) : 1;
  std::vector<std::optional<Expander>> helpers_{threads_ - std::size_t{1}};
  std::uint32_t first_ticket_ = all_tickets;
  int fruitless_bound_ = -1;
  std::map<Ticket, Job> jobs_;
};

}  // namespace tilebase
