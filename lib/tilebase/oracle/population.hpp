#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tilebase/oracle/oracle.hpp"
#include "tilebase/puzzle/board_set.hpp"

namespace tilebase {

/// `counts` has the number of boards at each distance from 0.
double total_of(std::span<const std::uint64_t> counts);
double mean_of(std::span<const std::uint64_t> counts);

/// GoalStatistics describe all the boards that can reach one goal.
struct GoalStatistics {
  /// Throws InputError if the oracle has no complete table, or Stopped.
  explicit GoalStatistics(const Oracle& oracle);

  Board goal;
  std::vector<std::uint64_t> counts;  ///< Entry n is the number of boards at distance n.
  std::uint64_t states;
  int max_distance;
  std::vector<Board> hardest;
  double mean_distance;
};

/// GeneratorStatistics compare the boards that some generator makes with a uniform draw.
class GeneratorStatistics {
 public:
  /// A Bias is a way in which solvable boards can differ from a uniform draw.
  enum class Bias : std::uint8_t { distances, blank, repeats, manhattan };

  /// Without a complete table, Manhattan distance is tested in place of the distance, and
  /// `population` and `counts` are empty. Throws Stopped.
  explicit GeneratorStatistics(const Oracle& oracle);

  void add(const Board& board);

  /// Returns what tests reject, at p = 0.001 for all of them together. Unsolvable boards are left
  /// out.
  [[nodiscard]] std::vector<Bias> biases() const;

  [[nodiscard]] const Board& goal() const { return oracle_.goal(); }

  std::vector<std::uint64_t> population;  ///< Entry n is the number of all boards at distance n.
  std::vector<std::uint64_t> counts;      ///< The same for the boards that were added.
  std::uint64_t boards = 0;
  std::uint64_t unsolvable = 0;
  std::uint64_t repeats = 0;     ///< So many boards had been added before.
  double manhattan_sum = 0;      ///< Of the solvable ones, single-tile, if `counts` is empty.
  double uniform_manhattan = 0;  ///< The mean of all solvable boards.

 private:
  Oracle oracle_;
  BoardSet seen_;
  std::vector<std::uint64_t> blanks_;
  std::uint64_t solvable_repeats_ = 0;
  double manhattan_variance_ = 0;
};

/// Returns the seed that a text stands for: its value if it is a number that fits, and else a hash.
std::uint64_t seed_from(std::string_view text);

/// A Population is a set of boards to draw from. What a seed draws depends on the set alone, not on
/// the platform or on which table answers for the goal. Listing and drawing may throw Stopped.
class Population {
 public:
  using Visit = std::function<void(const Board&)>;

  /// At most this many can be drawn at once from boards of more than 12 cells.
  static constexpr std::uint64_t max_draws = 1'000'000;

  /// Without a complete table, this lists the boards by searching from the goal. It throws
  /// InputError if they are too many for that: on 5x5, beyond 16 moves.
  static Population at_distances(const Oracle& oracle, DistanceRange distances);
  static Population solvable(const Board& goal, const Stop& stop = {});
  static Population unsolvable(const Board& goal, const Stop& stop = {});

  /// Above 16 cells, the size of `solvable` and `unsolvable` is given as the largest number.
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Visits every board, in lexicographic order. Throws InputError if they are too many.
  void for_each(const Visit& visit) const;

  /// Draws `count` boards uniformly and without repeats, or all of them if there are fewer. The
  /// order is random for a count up to `max_draws`, and may be lexicographic beyond that.
  void draw(std::uint64_t count, std::uint64_t seed, const Visit& visit) const;
  [[nodiscard]] std::vector<Board> draw(std::uint64_t count, std::uint64_t seed) const;

 private:
  using Test = std::function<bool(const Board&)>;

  Population(Shape shape, std::uint64_t size, Test contains, Stop stop)
      : shape_(shape), size_(size), contains_(std::move(contains)), stop_(std::move(stop)) {}

  Shape shape_;
  std::uint64_t size_;
  Test contains_;
  Stop stop_;
  std::function<std::vector<Board>()> list_;  ///< If set, this is faster than testing every board.
};

/// Returns a distance that is in two of the ranges, if any is. A board there could be drawn twice.
std::optional<int> first_shared_distance(std::vector<DistanceRange> ranges);

struct DrawOptions {
  std::uint64_t count = 10;
  std::uint64_t seed = 1;
  /// Bounds the search for each board at a distance, and the time for a table of over 10 cells.
  Effort effort = {};
};

struct DrawnBoard {
  Board board;
  /// False if boards at these distances are too costly to draw uniformly. They are then
  /// scrambles that proved to be at that distance, or lie on optimal paths of farther boards.
  bool is_uniform = true;
  std::optional<Path> moves = {};  ///< An optimal path, if the draw came by one.
};

/// A DrawCount says how many boards a draw gave. That is less than was asked if no more turned up.
struct DrawCount {
  std::uint64_t boards = 0;
  bool is_every_one = false;  ///< Set if it is known that there are no more.
};

/// Draws boards at proved distances, on any size and without repeats. Throws Stopped if the effort
/// ends the search for a board, or if that finds none so far away. Throws InputError for over
/// `Population::max_draws` without a complete table, and for distances that are all above
/// `max_proved_distance`.
DrawCount draw_at_distances(const Oracle& oracle, DistanceRange distances,
                            const DrawOptions& options,
                            const std::function<void(const DrawnBoard&)>& visit);

/// Scrambles the goal by so many random moves, none undoing the last. A scramble that ends on an
/// earlier board is made again, until no new board turns up, and only then do boards repeat.
/// `visit` also gets the moves that undo each. Returns the number of different boards. Throws
/// Stopped, or InputError as the call above does.
std::uint64_t draw_scrambles(const Board& goal, std::uint64_t moves, const DrawOptions& options,
                             const std::function<void(const Board&, const Path&)>& visit,
                             const Stop& stop = {});

/// The 15-puzzles of Korf (1985), and the 24-puzzles of Korf and Felner (2002).
enum class PublishedSet : std::uint8_t { korf100, korf_felner50 };

/// PublishedBoards are in their paper's order, with the single-tile distances that it proves.
struct PublishedBoards {
  Board goal;
  std::vector<Board> boards = {};
  std::vector<int> distances = {};
};

PublishedBoards published_boards(PublishedSet set);

struct LabelledBoard {
  Board board;
  int distance;
  MoveFlags optimal_moves = {};
};

struct DatasetOptions {
  std::uint64_t count = 10;
  std::uint64_t seed = 1;
  std::vector<double> shares = {1};  ///< Of each split. They add up to 1.
  /// The starts are scrambles of so many moves. By default they are uniform boards where those are
  /// soon proved, and else scrambles of 40 moves, or of 20 in another metric than single-tile.
  std::optional<std::uint64_t> walk = {};
  Effort effort = {};  ///< Bounds the search of each start. Its threads take a start each.
  Progress progress = {};
};

/// Returns splits of exactly `count` different boards in all, each in a random order. They are the
/// boards on all the optimal paths of random starts, since one search labels them all. Those that
/// a start adds go to one split. The result depends on no table, and on no number of threads.
/// Throws InputError if there are too few boards, or too many to hold. Throws Stopped.
std::vector<std::vector<LabelledBoard>> draw_dataset(const Oracle& oracle,
                                                     const DatasetOptions& options);

}  // namespace tilebase
