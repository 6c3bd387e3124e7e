#include "tilebase/tableless/short_path.hpp"

#include <algorithm>

#include "tilebase/tableless/beam.hpp"
#include "tilebase/tableless/line_by_line.hpp"
#include "tilebase/tableless/steering.hpp"

namespace tilebase {
namespace {

Stop::Clock::duration time_left(const Stop& stop) {
  return stop.deadline - std::min(stop.deadline, Stop::Clock::now());
}

/// A BeamSearch is `search_beam` or `search_locally`.
using BeamSearch = BeamResult (*)(const Position&, const BeamRequest&);

/// A beam that is narrower than this does no better than placing lines.
constexpr std::size_t narrowest_beam = 24;

/// A Stage is what is left of the board after some lines have been placed.
struct Stage {
  Position position;
  double layers;    ///< A beam takes about so many to solve it.
  Path moves = {};  ///< The moves that place its next line, or solve it if it is the last.
};

/// Places one more line and cuts it off, or solves what is left if that is 2x2.
void advance(Position& position, Path& path) {
  if (const auto side = next_side(position)) {
    place_side(position, *side, path);
    position = position.without(*side);
  } else {
    rotate_home(position, path);
  }
}

std::vector<Stage> stages_of(Position position, const Stop& stop) {
  const Stop on_request{.token = stop.token};
  std::vector<Stage> stages;
  while (!position.is_solved()) {
    on_request.throw_if_due();
    stages.push_back({.position = position, .layers = (1.5 * manhattan_distance(position)) + 10});
    advance(position, stages.back().moves);
  }
  // Lines that were home from the start only slow a beam, though it may want a margin to move in.
  constexpr std::ptrdiff_t margin = 2;
  const auto home = std::ranges::find_if_not(stages, &Path::empty, &Stage::moves) - stages.begin();
  stages.erase(stages.begin(), stages.begin() + std::max(home - margin, std::ptrdiff_t{0}));
  return stages;
}

class ShortPathSearch {
 public:
  ShortPathSearch(const Board& board, const Board& goal, const Metric& metric, const Effort& effort,
                  bool only_from_goal)
      : board_(board),
        metric_(metric),
        stop_(effort.stop),
        only_from_goal_(only_from_goal),
        nodes_left_(effort.max_nodes),
        stages_(stages_of({board, goal, metric}, effort.stop)),
        best_(moves_of(stages_)),
        hurry_{.deadline = effort.stop.deadline -
                           std::min<Stop::Clock::duration>(time_left(effort.stop) / 12,
                                                           std::chrono::hours(1))} {}

  Path run(int lower_bound) && {
    // The archived paths of a round take half a byte for each node, or in another metric two.
    const double most_nodes = metric_.is_single_tile() ? 2e8 : 5e7;
    for (double nodes = 2000; best_length_ > lower_bound && !is_over_; ++round_) {
      const auto began = Stop::Clock::now();
      try {
        play_round(nodes);
      } catch (const std::bad_alloc&) {
        break;  // A wider beam would not fit either.
      }
      nodes = std::min(nodes * growth_of_rounds(Stop::Clock::now() - began, stop_), most_nodes);
      // Each round counts as a node, since one that cannot afford any beam would cost none.
      is_over_ = is_over_ || hurry_.is_due() || stop_.is_due() || nodes_left_-- == 0;
    }
    Stop{.token = stop_.token}.throw_if_due();
    return std::move(best_);
  }

 private:
  static Path moves_of(std::span<const Stage> stages) {
    Path path;
    for (const Stage& stage : stages) {
      extend(path, stage.moves);
    }
    return path;
  }

  /// A Beam does better than a LocalBeam only on a small board, for a short path, or in another
  /// metric. Where either may, both run, until the Beam has once beaten the other on the whole
  /// board.
  void play_round(double nodes) {
    const int side = std::max(board_.shape().rows(), board_.shape().columns());
    if (!has_beam_won_ && side > (metric_.is_multi_tile() ? 24 : 8)) {
      try_search(search_locally, nodes);
    }
    if (board_.shape().cell_count() <= 150 || best_length_ <= 400 || !metric_.is_single_tile()) {
      try_search(search_beam, nodes);
    }
  }

  /// Every other round solves the board from the goal's end, which is another problem to a beam.
  void try_search(BeamSearch search, double nodes) {
    // A Beam's nodes cost more on a board that is slow to copy.
    const auto width_for = [&](const Stage& each) {
      const double copying =
          search == search_beam ? each.position.shape().cell_count() / 1024.0 : 0;
      return static_cast<std::size_t>(nodes / (each.layers * (1 + copying)));
    };
    const auto stage = std::ranges::find_if(
        stages_, [&](const Stage& each) { return width_for(each) >= narrowest_beam; });
    if (stage == stages_.end()) {
      return;
    }
    const bool is_backwards = round_ % 2 == 1 || only_from_goal_;
    const std::size_t width =
        std::min(width_for(*stage), widest_beam(stage->position.shape(), metric_));
    Path path = moves_of({stages_.begin(), stage});
    const auto rest = solve(
        search, is_backwards ? stage->position.inverted() : stage->position, width,
        metric_.is_single_tile() ? static_cast<int>(best_length_ - std::ssize(path)) : INT_MAX,
        stage == stages_.begin());
    if (rest) {
      extend(path, is_backwards ? backwards(*rest) : *rest);
      if (const auto length = metric_.length(board_, path); length < best_length_) {
        best_length_ = length;
        best_ = std::move(path);
        has_beam_won_ = has_beam_won_ || (search == search_beam && stage == stages_.begin());
      }
    }
  }

  /// Returns nothing if a limit ends the round, or if its path cannot be shorter than the given.
  std::optional<Path> solve(BeamSearch search, Position position, std::size_t width,
                            int shorter_than, bool is_whole) {
    Path path;
    for (; !position.is_solved(); is_whole = false) {
      const int moves_left = shorter_than - static_cast<int>(path.size());
      if (is_over_ || manhattan_distance(position) >= moves_left) {
        return std::nullopt;
      }
      const BeamResult beam =
          search(position, {width, moves_left, nodes_left_, round_, stop_, hurry_, metric_});
      nodes_left_ -= beam.expanded;
      is_over_ = beam.was_cut_off || (is_whole && beam.dropped_none) || stop_.is_due();
      position.follow(beam.moves);
      extend(path, beam.moves);
      advance(position, path);
    }
    return path;
  }

  const Board& board_;
  const Metric& metric_;
  const Stop& stop_;
  bool only_from_goal_;
  std::uint64_t nodes_left_;
  std::vector<Stage> stages_;
  Path best_;
  std::int64_t best_length_ = metric_.length(board_, best_);
  Stop hurry_;
  std::uint64_t round_ = 0;
  bool is_over_ = false;
  bool has_beam_won_ = false;
};

}  // namespace

double growth_of_rounds(Seconds last_round, const Stop& stop) {
  constexpr double usual = 3;
  const double fits = 0.8 * (time_left(stop) / last_round);
  return fits < usual + (usual * usual) ? fits : usual;
}

Path find_short_path(const Board& board, const Board& goal, const Metric& metric,
                     const Effort& effort, int lower_bound, bool only_from_goal) {
  return ShortPathSearch(board, goal, metric, effort, only_from_goal).run(lower_bound);
}

}  // namespace tilebase
