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
    SidePlacer(position, *side, path).run();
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

Path moves_of(std::span<const Stage> stages) {
  Path path;
  for (const Stage& stage : stages) {
    extend(path, stage.moves);
  }
  return path;
}

struct ShortPathSearch {
  const Board& board;
  const Board& goal;
  const Metric& metric;
  const Effort& effort;
  bool only_from_goal;
  const Stop& stop = effort.stop;
  std::uint64_t nodes_left = effort.max_nodes;
  std::vector<Stage> stages = stages_of({board, goal, metric}, effort.stop);
  Path best = moves_of(stages);
  Stop hurry{.deadline = stop.deadline - std::min<Stop::Clock::duration>(time_left(stop) / 12,
                                                                         std::chrono::hours(1))};
  std::int64_t best_length = metric.length(board, best);
  std::uint64_t round = 0;
  bool is_over = false;
  bool has_beam_won = false;

  Path run(int lower_bound) && {
    // The archived paths of a round take half a byte for each node, or in another metric two.
    const double most_nodes = metric.is_single_tile() ? 2e8 : 5e7;
    for (double nodes = 2000; best_length > lower_bound && !is_over; ++round) {
      const auto began = Stop::Clock::now();
      try {
        play_round(nodes);
      } catch (const std::bad_alloc&) {
        break;  // A wider beam would not fit either.
      }
      nodes = std::min(nodes * growth_of_rounds(Stop::Clock::now() - began, stop), most_nodes);
      // Each round counts as a node, since one that cannot afford any beam would cost none.
      is_over = is_over || hurry.is_due() || stop.is_due() || nodes_left-- == 0;
    }
    Stop{.token = stop.token}.throw_if_due();
    return std::move(best);
  }

  /// A Beam does better than a LocalBeam only on a small board, for a short path, or in another
  /// metric. Where either may, both run, until the Beam has once beaten the other on the whole
  /// board.
  void play_round(double nodes) {
    const int side = std::max(board.shape().rows(), board.shape().columns());
    if (!has_beam_won && side > (metric.is_multi_tile() ? 24 : 8)) {
      try_search(search_locally, nodes);
    }
    if (board.shape().cell_count() <= 150 || best_length <= 400 || !metric.is_single_tile()) {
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
        stages, [&](const Stage& each) { return width_for(each) >= narrowest_beam; });
    if (stage == stages.end()) {
      return;
    }
    const bool is_backwards = round % 2 == 1 || only_from_goal;
    const std::size_t width =
        std::min(width_for(*stage), widest_beam(stage->position.shape(), metric));
    Path path = moves_of({stages.begin(), stage});
    const auto rest =
        solve(search, is_backwards ? stage->position.inverted() : stage->position, width,
              metric.is_single_tile() ? static_cast<int>(best_length - std::ssize(path)) : INT_MAX,
              stage == stages.begin());
    if (rest) {
      extend(path, is_backwards ? backwards(*rest) : *rest);
      if (const auto length = metric.length(board, path); length < best_length) {
        best_length = length;
        best = std::move(path);
        has_beam_won = has_beam_won || (search == search_beam && stage == stages.begin());
      }
    }
  }

  /// Returns nothing if a limit ends the round, or if its path cannot be shorter than the given.
  std::optional<Path> solve(BeamSearch search, Position position, std::size_t width,
                            int shorter_than, bool is_whole) {
    Path path;
    for (; !position.is_solved(); is_whole = false) {
      const int moves_left = shorter_than - static_cast<int>(path.size());
      if (is_over || manhattan_distance(position) >= moves_left) {
        return std::nullopt;
      }
      const BeamResult beam =
          search(position, {width, moves_left, nodes_left, round, stop, hurry, metric});
      nodes_left -= beam.expanded;
      is_over = beam.was_cut_off || (is_whole && beam.dropped_none) || stop.is_due();
      position.follow(beam.moves);
      extend(path, beam.moves);
      advance(position, path);
    }
    return path;
  }
};

}  // namespace

double growth_of_rounds(Seconds last_round, const Stop& stop) {
  constexpr double usual = 3;
  const double fits = 0.8 * (time_left(stop) / last_round);
  return fits < usual + (usual * usual) ? fits : usual;
}

Path find_short_path(const Board& board, const Board& goal, const Metric& metric,
                     const Effort& effort, int lower_bound, bool only_from_goal) {
  return ShortPathSearch{board, goal, metric, effort, only_from_goal}.run(lower_bound);
}

}  // namespace tilebase
