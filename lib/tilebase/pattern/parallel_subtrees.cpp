#include "tilebase/pattern/parallel_subtrees.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "tilebase/support/parallel.hpp"

namespace tilebase {
namespace {

/// Adds up the results as far as the first that has a path or was cut off.
SubtreeResult merge_in_order(std::span<const SubtreeResult> results) {
  std::uint64_t expanded = 0;
  for (const SubtreeResult& result : results) {
    expanded += result.expanded;
    if (result.path || !result.finished) {
      return {.finished = result.finished, .expanded = expanded, .path = result.path};
    }
  }
  return {.finished = true, .expanded = expanded};
}

}  // namespace

SubtreeResult search_subtrees(std::size_t count, int threads, const Stop& stop,
                              const SubtreeSearch& search_one) {
  std::vector<SubtreeResult> results(count);
  // Once a subtree has a path, those after it are not needed.
  std::atomic<std::size_t> needed = count;
  std::mutex lowering;
  parallel_for(count, threads, [&](std::size_t index, int /*worker*/) {
    const auto is_needless = [&] { return index >= needed; };
    if (is_needless() || stop.is_due()) {
      return;
    }
    results[index] = search_one(index, is_needless);
    if (results[index].path) {
      const std::scoped_lock lock(lowering);
      needed = std::min(needed.load(), index + 1);
    }
  });
  return merge_in_order(results);
}

}  // namespace tilebase
