// A recorded search, with all that it takes to show it step by step without searching again.
#pragma once

#include <numeric>
#include <unordered_map>

#include "tilebase/operations/search.hpp"
#include "tilebase/search/frontiers.hpp"

namespace tilebase {

/// Step n of a Trace is its nth expansion, and one more step finds the goal. A node appears with
/// its parent's step. web/tree/trace.js reads these fields.
struct Trace {
  struct Node : SearchTree::Node {
    double f = 0;
    std::string letters = {};
    std::string_view discarded = {};             ///< "duplicate" or "cut off", if it never waits.
    std::optional<std::uint64_t> replaced = {};  ///< The step that finds a cheaper way to it.
    std::size_t rank = 0;                        ///< Of those that wait, the lowest goes first.
    std::optional<int> distance = {};
    std::optional<bool> is_optimal = {};  ///< The path to it begins an optimal one.

    void fields(auto& field) const {
      field("cells", board.tiles());
      field("parent", parent);
      field("move", letters);
      field("g", g);
      field("h", h);
      field("f", f);
      bound ? field("bound", *bound) : void();
      field("step", expansion);
      field("discarded", discarded);
      field("replaced", replaced);
      field("rank", rank);
      field("distance", distance);
      field("optimal", is_optimal);
      field("solution", on_solution);
    }
  };

  /// The report's search must have recorded a tree that `keeps_all`. Above 12 cells each distance
  /// takes a search, and those that the oracle's stop leaves no time for are unknown.
  Trace(SearchReport searched, const Oracle& oracle, Notation notation)
      : report(std::move(searched)),
        steps(report.options.tree->expansions),
        is_cut(report.options.tree->is_cut()) {
    const SearchTree& tree = *report.options.tree;
    std::unordered_map<Board, std::size_t> latest;
    for (const SearchTree::Node& recorded : tree.nodes) {
      Node& node = add(recorded, oracle, notation);
      const bool is_goal = node.on_solution && node.board == report.goal;
      node.expansion = is_goal && !is_cut ? ++steps : node.expansion;
      if (is_iterative(report.options.algorithm)) {
        node.discarded = node.expansion ? "" : "cut off";
      } else if (const auto [twin, is_new] = latest.emplace(node.board, nodes.size() - 1);
                 !is_new) {
        nodes[std::exchange(twin->second, nodes.size() - 1)].replaced =
            nodes[node.parent].expansion;
      }
    }
    rank_nodes();
    steps -= is_cut && steps > 0 ? 1 : 0;  // That step lacks some of its successors.
    for (const SearchTree::Node& recorded : tree.discarded) {
      add(recorded, oracle, notation).discarded =
          is_iterative(report.options.algorithm) ? "cut off" : "duplicate";
    }
  }

  void fields(auto& f) const {
    report.fields(f);
    f("name", search_name(report.options));
    f("metric", report.options.metric.is_single_tile() ? "" : to_string(report.options.metric));
    f("columns", report.goal.shape().columns());
    f("solvable", is_solvable(report.board, report.goal));
    f("steps", steps);
    f("cut", is_cut);
    f("nodes", nodes);
  }

  SearchReport report;
  std::uint64_t steps;
  bool is_cut;
  std::vector<Node> nodes;  ///< Each comes after its parent.

 private:
  Node& add(const SearchTree::Node& recorded, const Oracle& oracle, Notation notation) {
    const SearchOptions& options = report.options;
    Node& node = nodes.emplace_back(Node{recorded});
    const Node& parent = nodes[node.parent];
    const Path move(&parent == &node ? 0 : node.tiles, node.move);
    const double weight = takes_weight(options.algorithm) ? options.weight : 1;
    node.f = (options.algorithm == Algorithm::greedy ? 0 : node.g) + (weight * node.h);
    node.letters = in_runs(format_moves(parent.board, move, notation));
    node.distance = oracle.measure(node.board, Effort::brief_for(node.board.shape())).distance;
    if (parent.is_optimal == false || !is_solvable(node.board, report.goal)) {
      node.is_optimal = false;
    } else if (node.distance && parent.distance && (parent.is_optimal || move.empty())) {
      node.is_optimal =
          *node.distance + options.metric.length(parent.board, move) == *parent.distance;
    }
    return node;
  }

  // A queue is a heap of equal priorities whose ties go to the oldest, and a stack one whose ties
  // go to the newest.
  void rank_nodes() {
    const Algorithm algorithm = report.options.algorithm;
    const Ties plain = algorithm == Algorithm::dfs ? Ties::deepest : Ties::fifo;
    const Priority by = algorithm == Algorithm::greedy ? Priority::h : Priority::f;
    std::vector<std::int32_t> order(nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::int32_t i) {
      return is_best_first(algorithm)
                 ? heap_place(nodes[i].f, nodes[i].g, i, by, report.options.ties)
                 : heap_place(0, 0, i, Priority::h, plain);
    });
    for (std::size_t rank = 0; const std::int32_t i : order) {
      nodes[i].rank = rank++;
    }
  }
};

}  // namespace tilebase
