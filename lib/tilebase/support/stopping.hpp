#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tilebase/stop.hpp"

namespace tilebase {

// Reading the clock costs as much as one step of a tight loop, so such loops look at their Stop
// only once in this many steps. Work of fewer steps always finishes.
inline constexpr std::uint64_t steps_between_looks = 4096;

/// A StopPoller ends a loop of short steps on one thread by throwing Stopped. It keeps a reference
/// to the Stop, which must outlive it.
class StopPoller {
 public:
  explicit StopPoller(const Stop& stop) : stop_(stop) {}

  /// A step that takes longer, as on a large board, counts as so many more.
  void step(std::uint64_t more = 0) {
    steps_ += 1 + more;
    if (steps_ >= steps_between_looks) {
      steps_ = 0;
      stop_.throw_if_due();
    }
  }

  /// Returns a comparison that counts as a step, so that a long sort can be stopped.
  [[nodiscard]] auto less() {
    return [this](const auto& a, const auto& b) {
      step();
      return a < b;
    };
  }

 private:
  const Stop& stop_;
  std::uint64_t steps_ = 0;
};

/// Does what `resize` does, a piece at a time so that it can be stopped. Throws Stopped.
template <typename Item>
void enlarge(std::vector<Item>& items, std::size_t size, const Stop& stop) {
  constexpr std::size_t piece = 1U << 20U;
  if (size <= items.size()) {
    return;
  }
  std::vector<Item> larger;
  larger.reserve(size);
  while (larger.size() < size) {
    const std::size_t first = std::min(larger.size(), items.size());
    const auto old = std::span(items).subspan(first, std::min(piece, items.size() - first));
    const std::size_t end = std::min(size, larger.size() + piece);
    larger.insert(larger.end(), old.begin(), old.end());
    larger.resize(end);
    stop.throw_if_due();
  }
  items = std::move(larger);
}

/// A SearchLimit tells a search when to give up: after expanding so many nodes, or when its Stop is
/// due. Both together cost the search one comparison for each node. The Stop must outlive this.
class SearchLimit {
 public:
  SearchLimit(std::uint64_t max_nodes, const Stop& stop,
              std::uint64_t interval = steps_between_looks)
      : stop_(stop), max_nodes_(max_nodes), interval_(interval) {}

  /// The search must ask before each expansion. Its count may jump, as when it adds the nodes that
  /// other threads have expanded.
  [[nodiscard]] bool is_reached(std::uint64_t expanded) {
    return expanded >= next_look_ && look(expanded);
  }

  /// If this is given, it is told the count of nodes at each look.
  std::function<void(std::uint64_t)> on_look;

 private:
  [[gnu::cold, gnu::noinline]] bool look(std::uint64_t expanded) {
    if (on_look) {
      on_look(expanded);
    }
    if (expanded >= max_nodes_ || stop_.is_due()) {
      return true;
    }
    next_look_ = std::min(max_nodes_, expanded + interval_);
    return false;
  }

  const Stop& stop_;
  std::uint64_t max_nodes_;
  std::uint64_t interval_;
  std::uint64_t next_look_ = std::min(max_nodes_, interval_);
};

}  // namespace tilebase
