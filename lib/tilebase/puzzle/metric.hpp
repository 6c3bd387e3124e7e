#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/puzzle/board.hpp"

namespace tilebase {

/// A Successor is a legal move, and where it leads.
struct Successor {
  Move move;
  Tile tile;  ///< Of several that slide together, this is the farthest from the blank.
  Board board;
  std::optional<int> distance = {};
  int tiles = 1;  ///< So many slide together.
  int cost = 1;
  int lower_bound = 0;  ///< Only `rank_by_bounds` sets the two bounds of the distance.
  std::optional<std::int64_t> upper_bound = {};
};

/// A Metric says what a move costs. A path's length is its cost, and a distance is the least cost.
/// A Path has a Move for each tile that slides, in every metric.
class Metric {
 public:
  enum class Kind : std::uint8_t { single_tile, multi_tile, tile_number, tiles, directions };

  static constexpr int max_listed_cost = 1000;

  /// The default is single-tile, in which every move costs 1.
  Metric() = default;
  static Metric multi_tile() { return {Kind::multi_tile, {}}; }
  static Metric tile_number() { return {Kind::tile_number, {}}; }

  /// Reads "single-tile", "multi-tile", "tile-number", "tiles:5,1,1,2,..." or
  /// "directions:U1,D3,L2,R2", whose directions are the blank's. Throws InputError.
  static Metric parse(std::string_view text);

  [[nodiscard]] bool is_single_tile() const { return kind_ == Kind::single_tile; }
  [[nodiscard]] bool is_multi_tile() const { return kind_ == Kind::multi_tile; }
  /// Tells whether moves differ in cost, so that the fewest need not be the cheapest.
  [[nodiscard]] bool has_costs() const { return kind_ >= Kind::tile_number; }
  [[nodiscard]] bool is_by_tile() const { return has_costs() && kind_ != Kind::directions; }

  /// Throws InputError if the costs are listed for more or fewer tiles than this shape has.
  void require_fit(Shape shape) const;

  /// Returns the metric in which each direction costs what its opposite does in this one.
  [[nodiscard]] Metric reversed() const;

  /// Returns the cost of sliding a tile as the blank makes `move`, after the path `before`.
  [[nodiscard]] int cost(Tile tile, Move move, std::span<const Move> before = {}) const {
    if (!has_costs()) {
      return is_multi_tile() && !before.empty() && before.back() == move ? 0 : 1;
    }
    return kind_ == Kind::tile_number
               ? number(tile)
               : costs_[kind_ == Kind::tiles ? number(tile) - 1 : number(move)];
  }

  /// Returns the cost of a path, as far as it is legal; a single-tile one is only counted.
  /// Throws InputError as `require_fit` does.
  [[nodiscard]] std::int64_t length(const Board& start, std::span<const Move> path) const {
    return is_single_tile() ? std::ssize(path) : sum_of_costs(start, path);
  }

  /// Returns the greatest cost that one move has on this shape.
  [[nodiscard]] int greatest_cost(Shape shape) const;

  /// Returns the part of a path that is its first move. The path must not be empty.
  [[nodiscard]] std::span<const Move> first_move(std::span<const Move> path) const;

  /// Gives `visit` each Successor of a board, by its direction and then by its number of tiles.
  void for_each_successor(const Board& board, const auto& visit,
                          std::span<const Move> directions = all_moves) const {
    for (const Move move : directions) {
      int tiles = 0;
      for (auto next = board.moved(move); next;
           next = is_multi_tile() ? next->moved(move) : std::nullopt) {
        const Tile tile = board.at(next->blank());
        visit(Successor{move, tile, *next, std::nullopt, ++tiles, cost(tile, move)});
      }
    }
  }

  bool operator==(const Metric&) const = default;
  friend std::string to_string(const Metric& metric);

 private:
  Metric(Kind kind, std::vector<int> costs) : kind_(kind), costs_(std::move(costs)) {}

  [[nodiscard]] std::int64_t sum_of_costs(const Board& start, std::span<const Move> path) const;

  Kind kind_ = Kind::single_tile;
  std::vector<int> costs_;  ///< By tile from 1, or in the order of `all_moves`.
};

/// Returns the text that `Metric::parse` reads.
std::string to_string(const Metric& metric);

/// Words a length, as "4 moves" or as "a cost of 63".
std::string describe_length(std::uint64_t length, const Metric& metric);

}  // namespace tilebase
