#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "tilebase/tableless/beam.hpp"

namespace tilebase {

/// A LocalBeam is a beam search whose nodes cost the same on a board of any size. A node is only
/// its last 32 moves: an older move is settled as the best node has it, and the nodes that differ
/// are dropped. There is one board, which goes from node to node by taking moves back and making
/// others. The nodes stay in the order of their paths, so that is about four moves for each.
///
/// As with a Guide, a tile costs its weight times about the square of its distance from home. Short
/// cycles of the permutation take the place of linear conflicts, which need a whole line.
///
/// It sees only what is near the blank, and so must be steered, as steering.hpp does.
class LocalBeam {
 public:
  /// This is the usual weight, and so what a tile's last step gains.
  static constexpr int unit = 1000;

  LocalBeam(Position position, const BeamRequest& request)
      : board_(std::move(position)), request_(request) {}

  // These two are of the best node.
  [[nodiscard]] const Position& board() const { return board_; }
  [[nodiscard]] int distance() const { return best_.distance; }

  [[nodiscard]] int depth() const { return static_cast<int>(path_.size()); }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }
  /// Returns the number of moves since Manhattan distance was at its least.
  [[nodiscard]] int stalled() const { return depth() - least_.second; }
  [[nodiscard]] Place place(Cell cell) const { return places_[number(cell)]; }

  [[nodiscard]] Path path() const {
    Path path = path_;
    for (int age = 0; age < std::min(depth(), moves_a_node); ++age) {
      path.rbegin()[age] = move_of(best_.moves, age);
    }
    return path;
  }

  /// Gives new weights to the tiles with these homes, and scores the nodes again.
  void weigh(const auto& homes, const auto& weight_of) {
    for (const Cell home : homes) {
      weights_[number(home)] = static_cast<int>(weight_of(home));
    }
    int score = best_.score;
    for (Node& node : nodes_) {
      go_to(node, [&](Move move) { score += change(move); });
      node.score = score;
    }
    go_to(best_, [](Move) {});
  }

  /// Goes one move deeper. `bias` adds to a node's score for the cell of its blank. A beam that is
  /// stalled widens, since the way on then begins with several moves that lose. Throws Stopped.
  void step(std::size_t width, const auto& bias) {
    if (expanded_ += nodes_.size(); expanded_ > request_.max_nodes) {
      throw Stopped("the limit of nodes was reached");
    }
    expand_layer();
    choose_layer(width + std::min(stalled() * stalled() / 12, most_widening), bias);
    go_to(best_, [](Move) {});
    least_ = std::min(least_, {distance(), depth()});
  }

 private:
  static constexpr int moves_a_node = 32;
  static constexpr int most_widening = 1000;

  struct Node {
    std::uint64_t moves = 0;  ///< The last is lowest.
    std::uint64_t hash = 1;
    int score = 0;  ///< Counts from the best node of the layer before.
    int distance;   ///< Manhattan distance.
    Cell blank = {};
  };

  static Move move_of(std::uint64_t moves, int age) {
    return static_cast<Move>((moves >> (2 * age)) % 4);
  }

  [[nodiscard]] Cell next_to_blank(Move move) const {
    return static_cast<Cell>(number(board_.blank()) + offsets_[number(move)]);
  }

  /// Returns how far the tile that a move slides is from its home line, at the farther end of its
  /// step. That is negative if it goes towards the line.
  [[nodiscard, gnu::always_inline]] int steps_lost(Move move) const {
    const Place home = place(board_.home_at(next_to_blank(move)));
    const int ahead = home.line(move) - place(board_.blank()).line(move);
    const int away = move == Move::down || move == Move::right ? ahead : -ahead;
    return away > 0 ? away : away - 1;
  }

  /// Returns the change in the score when the blank makes a move. Each move closes or opens a cycle
  /// of tiles that stand on each other's homes. One of even length is an odd permutation, which
  /// cannot be undone without a second, and so costs more.
  [[nodiscard, gnu::always_inline]] int change(Move move) const {
    const Cell from = next_to_blank(move);
    Cell next = board_.home_at(from);
    const int of_tile = weights_[number(next)] * steps_lost(move);
    for (const int of_cycle : {0, 6000, 1000, 2700, 800, 1200}) {
      if (next == board_.blank() || next == from) {
        return of_tile + (next == from ? -of_cycle : of_cycle);
      }
      next = board_.home_at(next);
    }
    return of_tile;
  }

  void go_to(const Node& node, const auto& before_move) {
    const auto make = [&](Move move) {
      before_move(move);
      board_.slide_from(next_to_blank(move));
    };
    const int apart = static_cast<int>(std::bit_width(moves_ ^ node.moves) + 1) / 2;
    for (int age = 0; age < apart; ++age) {
      make(opposite(move_of(moves_, age)));
    }
    for (int age = apart - 1; age >= 0; --age) {
      make(move_of(node.moves, age));
    }
    moves_ = node.moves;
  }

  /// Leaves the board at the last child.
  void expand_layer() {
    const Move oldest = move_of(best_.moves, moves_a_node - 1);
    children_.clear();
    for (const Node& node : nodes_) {
      if (move_of(node.moves, moves_a_node - 1) == oldest) {
        poller_.step();
        go_to(node, [](Move) {});
#pragma GCC unroll 4
        for (const Move move : all_moves) {
          add_child(node, move);
        }
      }
    }
    if (depth() >= moves_a_node) {
      path_[depth() - moves_a_node] = oldest;
    }
    path_.emplace_back();
    moves_ = children_.back().moves;
    board_.slide_from(children_.back().blank);
  }

  [[gnu::always_inline]] void add_child(const Node& node, Move move) {
    if (place(board_.blank()).after(move).is_on(board_.shape()) &&
        (path_.empty() || move != opposite(move_of(node.moves, 0)))) {
      const Cell from = next_to_blank(move);
      const std::uint64_t moved = keys_[number(board_.blank())] - keys_[number(from)];
      const std::uint64_t tile = std::rotl(keys_[number(board_.home_at(from))], 32);
      children_.push_back({(node.moves * 4) + number(move), node.hash + (moved * tile),
                           node.score - best_.score + change(move),
                           node.distance + (steps_lost(move) > 0 ? 1 : -1), from});
      ++crowds_[number(from)];
    }
  }

  /// As in a Beam, a node loses a little for a crowd on its cell, and its hash breaks ties.
  void choose_layer(std::size_t width, const auto& bias) {
    const auto merit = [&](const Node& node) {
      return node.distance == 0 ? INT_MIN / 2 : node.score + bias(node.blank);
    };
    const auto rank = [&](const Node& node) {
      const std::uint64_t crowd = crowds_[number(node.blank)];
      const auto tie_break = static_cast<int>(node.hash >> 59U);
      return merit(node) - (160 * std::countl_zero(crowd * crowd)) + tie_break;
    };
    const std::int64_t worst = threshold<64>(children_, width, rank);
    nodes_.clear();
    std::ranges::copy_if(children_, std::back_inserter(nodes_), [&](const Node& child) {
      return rank(child) <= worst && seen_.insert(child.hash);
    });
    for (const Node& child : children_) {
      crowds_[number(child.blank)] = 0;
    }
    // Every child may have been seen before, and the beam must go on.
    nodes_.resize(std::max(nodes_.size(), std::size_t{1}), children_.back());
    best_ = std::ranges::min(nodes_, {}, merit);
  }

  Position board_;
  std::uint64_t moves_ = 0;  ///< Those of the node that the board is at.
  const BeamRequest& request_;
  /// `beside` would work these out for each move, which makes the search a tenth slower.
  std::array<int, 4> offsets_{board_.shape().columns(), -1, 1, -board_.shape().columns()};
  std::vector<Place> places_ =
      each_of(board_.shape().cells(), [&](Cell cell) { return Place::of(cell, board_.shape()); });
  std::vector<std::uint64_t> keys_ = hash_keys(board_.shape(), request_.seed);
  std::vector<int> weights_ = std::vector<int>(places_.size());  ///< By home.
  std::vector<std::uint32_t> crowds_ = std::vector<std::uint32_t>(places_.size());
  Node best_{.distance = manhattan_distance(board_)};
  std::vector<Node> nodes_{best_};
  std::vector<Node> children_;
  Path path_;                                     ///< Its last 32 moves are not yet filled in.
  std::pair<int, int> least_{best_.distance, 0};  ///< The least distance, and its depth.
  RecentHashes seen_{(4 * request_.width) + most_widening};
  StopPoller poller_{request_.stop};
  std::uint64_t expanded_ = 0;
};

}  // namespace tilebase
