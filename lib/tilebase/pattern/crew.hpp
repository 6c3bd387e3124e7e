#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>

#include "tilebase/pattern/workspace.hpp"

namespace tilebase {

/// A JobResult says how one part of a search ended.
struct JobResult {
  bool finished = true;  ///< This is false if it gave up.
  std::optional<Path> path = {};
};

/// A Crew is the threads that work on one board, each with a workspace.
class Crew {
 public:
  /// A job should give up once `is_needless` returns true.
  using Job = std::function<JobResult(std::size_t index, Workspace& workspace,
                                      const std::function<bool()>& is_needless)>;

  struct Result {
    JobResult job;      ///< It has finished if it has a path, or if no job gave up.
    std::size_t index;  ///< The path is this job's.
  };

  /// The calling thread uses this workspace, which must outlive the crew.
  Crew(Workspace& own, int threads) : own_(own), helpers_(threads - 1) {}

  /// Runs the jobs until one has a path, and gives the first in their order that has one. So the
  /// result is that of one thread, unless a job gives up.
  Result first_with_path(std::size_t count, const Job& job);

 private:
  Workspace& workspace_of(int worker);

  Workspace& own_;
  std::deque<std::optional<Workspace>> helpers_;
};

}  // namespace tilebase
