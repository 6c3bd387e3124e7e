#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tilebase/oracle/population.hpp"

namespace tilebase {

/// A Sample is what the command and Python's `sample` are asked to draw.
struct Sample {
  DrawOptions options;
  bool all = false;
  bool unsolvable = false;
  /// This gets a sentence for each way in which the boards fall short of the request.
  std::function<void(const std::string&)> warn;
  std::uint64_t most = std::numeric_limits<std::uint64_t>::max();  ///< More than this are refused.

  /// Draws at the distances, or else from all the boards, for which no table is needed. Throws as
  /// `draw_at_distances` does.
  void draw(const Oracle& oracle, std::optional<DistanceRange> distances,
            const std::function<void(const DrawnBoard&)>& visit) const;

  /// Works like `draw_scrambles`.
  void scramble(const Oracle& oracle, std::uint64_t moves,
                const std::function<void(const Board&, const Path&)>& visit) const;
};

/// Returns words such as " at distance 12".
std::string where(DistanceRange range);

}  // namespace tilebase
