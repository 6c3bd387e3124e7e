#pragma once

#include <array>
#include <chrono>
#include <climits>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "tilebase/puzzle/capabilities.hpp"
#include "tilebase/puzzle/move.hpp"
#include "tilebase/stop.hpp"

namespace tilebase {

/// A proof recurses once for each move, so it ends at a limit on a board that is farther than this.
inline constexpr int max_proved_distance = 2000;

/// A lower bound is cut at this. Only costs by tile, on the largest boards, add up to more.
inline constexpr int max_lower_bound = 2'000'000'000;

/// An Outcome says how a search ended. `limit` means that it was cut off before it had an answer.
enum class Outcome : std::uint8_t { solved, unsolvable, limit };

constexpr std::string_view outcome_name(Outcome outcome) {
  constexpr auto names = std::to_array<std::string_view>({"solved", "unsolvable", "limit"});
  return names.at(static_cast<std::size_t>(outcome));
}

/// An Answer is what is known of one board's distance. The default knows nothing.
struct Answer {
  Outcome outcome = Outcome::limit;
  std::optional<int> distance = {};  ///< Set only if it is proved.
  int lower_bound = 0;
  /// The shortest path that was found, if one was sought. It is optimal if `distance` is set.
  Path found_moves = {};
  std::int64_t found_length = INT_MAX;  ///< Their cost, if they are not proved.

  static Answer solved(int distance, Path moves = {}) {
    return {Outcome::solved, distance, distance, std::move(moves)};
  }
  /// Returns the largest int if neither the distance nor a path is known.
  [[nodiscard]] std::int64_t upper_bound() const { return distance ? *distance : found_length; }
};

/// A ProofProgress says how far a long search for one board has come.
struct ProofProgress {
  int lower_bound;
  std::uint64_t expanded;
  Seconds time;
  std::span<const Move> best_path;  ///< The shortest that is known, which is not proved.
  std::int64_t best_length;
};

inline constexpr std::uint64_t no_node_limit = std::numeric_limits<std::uint64_t>::max();

/// An Effort bounds the work on one board. A look-up in a table that is at hand ignores it.
struct Effort {
  /// Bounds each search, in a way that gives the same result on every run.
  std::uint64_t max_nodes = no_node_limit;
  /// Called with each greater lower bound that the search proves for the distance.
  std::function<void(int)> on_bound = {};
  /// A long proof with no limit of nodes may use so many. The answer is the same for any number.
  int threads = 1;
  /// Bounds the time, with that for a table that has to be computed. A proof gets nine tenths of
  /// it, which leaves the rest to `Oracle::bounds_after_limit`.
  std::optional<Seconds> timeout = {};
  /// A search may end with the outcome `limit` once it has proved that the distance is above this.
  int longest = INT_MAX;
  /// Once a search has lasted half a second, this is called about ten times a second, though never
  /// by two threads at once. Its paths cost up to a tenth of the time, and change no answer.
  std::function<void(const ProofProgress&)> on_progress = {};
  /// Takes the place of the oracle's stop, if it has a token or a deadline. The searches know only
  /// this clock: an oracle folds its own stop and `timeout` into it before it calls them.
  Stop stop = {};

  /// Returns the programs' default: no limit on a size that is always proved, and else 10 seconds.
  static Effort usual_for(Shape shape, const Metric& metric = {}) {
    return Effort().or_usual_for(shape, metric);
  }
  /// Returns a limit of nodes that takes about a second, for a distance that is only a remark.
  static Effort brief_for(Shape shape) {
    constexpr std::uint64_t on_a_small_board = 20'000'000;
    constexpr int short_line = 8;  // On longer lines each node takes longer.
    return {on_a_small_board * short_line / std::max({shape.rows(), shape.columns(), short_line})};
  }
  [[nodiscard]] bool is_limited() const { return timeout || max_nodes != no_node_limit; }
  /// Returns this effort, with the limit of `usual_for` if it has none.
  [[nodiscard]] Effort or_usual_for(Shape shape, const Metric& metric) const {
    Effort effort = *this;
    effort.timeout =
        is_limited() || is_always_proved(shape, metric) ? timeout : std::chrono::seconds(10);
    return effort;
  }
  /// Returns this effort with a part of each limit that it has.
  [[nodiscard]] Effort divided_by(int parts) const {
    Effort part = *this;
    part.max_nodes = max_nodes == no_node_limit ? max_nodes : max_nodes / parts;
    part.timeout = timeout ? std::optional(*timeout / parts) : std::nullopt;
    return part;
  }
};

}  // namespace tilebase
