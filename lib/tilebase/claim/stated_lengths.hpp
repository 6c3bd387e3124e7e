#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tilebase/claim/printed_text.hpp"

namespace tilebase {

/// A StatedLength is a number that a text gives for its path. Only in the single-tile metric do all
/// its labels mean the same.
struct StatedLength {
  enum class Unit : std::uint8_t { either, moves, cost };

  std::uint64_t value;
  Unit unit;
  std::size_t place;  ///< Among the numbers with its label.
  std::size_t count;  ///< Of those.

  static Unit unit_of(std::string_view label) {
    const bool counts_moves = contains_any(label, "move|step|depth|slides|turns|level|actions");
    const Unit unless_cost = counts_moves ? Unit::moves : Unit::either;
    return contains_any(label, "cost") ? Unit::cost : unless_cost;
  }
};

/// StatedLengths gathers the numbers that a text labels as lengths, and tells the ones that claim
/// something from the ones that trace a search. One number cannot show which it is, but a series
/// under one label can.
class StatedLengths {
 public:
  /// Stand-ins for the label of a bare number that is over a board, and may be its size.
  static constexpr std::string_view board_label = "board";
  static constexpr std::string_view size_label = "size";

  /// `boards` and `paths` count those that were printed before it.
  void add(std::uint64_t value, std::string_view label, std::size_t boards, std::size_t paths) {
    series_[std::string(bare(label))].push_back({value, boards, paths});
    ++size_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  void add_claims_to(std::vector<StatedLength>& claims, std::size_t boards) const {
    for (const auto& [label, all] : series_) {
      if (label == size_label && 2 * all.size() > boards) {
        continue;
      }
      const StatedLength::Unit unit = StatedLength::unit_of(label);
      std::size_t place = 0;
      const bool is_depth = contains_any(label, "depth");
      // Depths trace a search until it has a path. Other numbers must come with every board.
      const auto parts = [&](Stated a, Stated b) {
        return is_depth ? b.paths != a.paths : b.boards != a.boards + 1;
      };
      for (auto first = all.begin(), last = first; first != all.end(); first = last) {
        last = std::adjacent_find(first, all.end(), parts);
        last += last == all.end() ? 0 : 1;
        for (const Stated stated : claims_in({first, last}, label)) {
          claims.push_back({stated.value, unit, place++, all.size()});
        }
      }
    }
  }

 private:
  struct Stated {
    std::uint64_t value;
    std::size_t boards;
    std::size_t paths;
  };
  using Series = std::span<const Stated>;

  static Series claims_in(Series series, std::string_view label) {
    const bool is_depth = contains_any(label, "depth");
    // The depths of a search's nodes begin at the root or beside it, and grow by one at a time.
    std::uint64_t deepest = 0;
    const bool are_nodes = std::ranges::all_of(series, [&](Stated each) {
      return each.value <= std::exchange(deepest, std::max(deepest, each.value)) + 1;
    });
    const bool varies = deepest > series.front().value || (is_depth && deepest == 0);
    const bool describes_boards =
        contains_any(label, "cost|distance") ||
        (label == board_label &&
         std::ranges::count(series, series.front().value, &Stated::value) == std::ssize(series));
    if (!label.empty() && ((are_nodes && varies) || (describes_boards && series.size() > 2))) {
      return {};
    }
    // The last bound that IDA* tries is the length of its path.
    return is_depth && std::ranges::is_sorted(series, {}, &Stated::value) ? series.last(1) : series;
  }

  std::map<std::string, std::vector<Stated>> series_;
  std::size_t size_ = 0;
};

}  // namespace tilebase
