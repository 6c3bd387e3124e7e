#pragma once

#include <algorithm>
#include <cstddef>

#include "tilebase/pattern/expander.hpp"

namespace tilebase {

/// A Workspace is the memory of one board's search. Fresh memory costs more than a short search
/// does, so a workspace may serve one after another. Nothing that it keeps changes their results.
struct Workspace {
  explicit Workspace(const SearchSpace& space) : expander(space) {}

  [[nodiscard]] std::size_t held() const { return expander.held() + passes.held() + brief.held(); }

  /// Each of a search's larger parts may take as much memory as its pattern databases do.
  [[nodiscard]] std::size_t most_bytes() const {
    constexpr std::size_t least = 32U << 20U;
    return std::max(least, expander.space().databases().bytes().size());
  }

  Expander expander;
  TranspositionTable passes;  ///< All the passes and threads of a proof share this.
  TranspositionTable brief;   ///< This is for one thread, and is cleared for each use.
};

}  // namespace tilebase
