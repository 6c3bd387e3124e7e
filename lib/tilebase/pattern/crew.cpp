#include "tilebase/pattern/crew.hpp"

#include <atomic>
#include <mutex>
#include <utility>

#include "tilebase/support/parallel.hpp"

namespace tilebase {

Crew::Result Crew::first_with_path(std::size_t count, const Job& job) {
  std::atomic<std::size_t> first = count;
  std::atomic<bool> gave_up = false;
  std::mutex mutex;
  std::optional<Path> path;
  parallel_for(count, static_cast<int>(helpers_.size()) + 1, [&](std::size_t index, int worker) {
    const auto is_needless = [&] { return index > first || gave_up; };
    if (is_needless()) {
      return;
    }
    JobResult result;
    try {
      result = job(index, workspace_of(worker), is_needless);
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

Workspace& Crew::workspace_of(int worker) {
  if (worker == 0) {
    return own_;
  }
  auto& helper = helpers_[worker - 1];
  return helper ? *helper : helper.emplace(own_.expander.space());
}

}  // namespace tilebase
