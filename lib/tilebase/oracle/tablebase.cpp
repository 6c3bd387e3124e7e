#include "tilebase/oracle/tablebase.hpp"

#include <utility>

#include "tilebase/table/make_table.hpp"

namespace tilebase {
namespace {

/// How well a table serves a goal, best first. With the blank on the same cell, the path is the
/// same as from the goal's own table.
enum class Fit : std::uint8_t { own, same_blank, symmetric, detour, none };

/// The way to a table's goal by one or two moves of the blank, which reach every kind of cell.
std::optional<Route> route_by_detour(const Board& goal, const Board& table_goal) {
  std::vector<Board> layer{goal};
  for (int detour = 0; detour <= 2; ++detour) {
    for (const Board& board : std::exchange(layer, {})) {
      if (const auto translation = Translation::between(board, table_goal)) {
        return Route{.translation = *translation, .detour = detour};
      }
      for (const Move move : all_moves) {
        if (const auto next = board.moved(move)) {
          layer.push_back(*next);
        }
      }
    }
  }
  return std::nullopt;
}

Fit fit_of(const Board& goal, const Board& table_goal, Source source) {
  const Board turned = upright(goal);
  if (turned.shape() != table_goal.shape()) {
    return Fit::none;
  }
  if (turned.blank() == table_goal.blank()) {
    return turned == table_goal ? Fit::own : Fit::same_blank;
  }
  // A small table is made in a moment, and then the path does not depend on earlier goals.
  if (source == Source::memory && goal.shape().cell_count() <= eight_puzzle.cell_count()) {
    return Fit::none;
  }
  if (Translation::between(goal, table_goal)) {
    return Fit::symmetric;
  }
  return goal.shape() == fifteen_puzzle && source == Source::database ? Fit::detour : Fit::none;
}

Route route_of(const Board& goal, const Board& table_goal, Fit fit) {
  if (fit >= Fit::symmetric) {
    return route_by_detour(goal, table_goal).value();
  }
  const Symmetry turn = goal.shape() == table_goal.shape() ? Symmetry{} : transposition;
  return {.translation = Translation::between(goal, table_goal, turn).value()};
}

}  // namespace

Tablebase::Tablebase(std::shared_ptr<const Database> database, Options options)
    : database_(std::move(database)), options_(std::move(options)) {
  if (database_) {
    for (const StoredTable& table : database_->tables()) {
      held_.push_back(
          {.goal = table.goal, .table_goal = upright(table.goal), .source = Source::database});
    }
  }
}

Oracle Tablebase::oracle(const Board& goal) {
  require_table(goal.shape());
  const std::scoped_lock lock(mutex_);
  if (auto oracle = best_held(goal)) {
    return std::move(*oracle);
  }
  if (options_.on_compute) {
    options_.on_compute(goal);
  }
  held_.push_back({.goal = goal, .table_goal = upright(goal), .source = Source::memory});
  return best_held(goal).value();
}

std::optional<Oracle> Tablebase::best_held(const Board& goal) {
  Held* best = nullptr;
  Fit best_fit = Fit::none;
  for (Held& held : held_) {
    if (const Fit fit = fit_of(goal, held.table_goal, held.source); fit < best_fit) {
      best = &held;
      best_fit = fit;
    }
  }
  if (best == nullptr) {
    return std::nullopt;
  }
  if (!best->solver) {
    best->solver = load(*best);
  }
  const Oracle::Link link{.solver = *best->solver,
                          .route = route_of(goal, best->table_goal, best_fit)};
  return Oracle(goal, best->source, std::make_shared<Oracle::Link>(link));
}

Solver Tablebase::load(const Held& held) const {
  const Board& goal = held.table_goal;
  const bool stored = held.source == Source::database;
  if (has_complete_table(goal.shape())) {
    return {.complete = std::make_shared<CompleteSolver>(
                goal, stored ? database_->bytes(held.goal)
                             : TableBytes(compute_table(goal, options_.build)))};
  }
  const Partition partition = stored ? stored_partition(goal) : quick_partition(goal);
  return {.patterns = std::make_shared<PatternSolver>(
              goal, partition,
              stored ? database_->bytes(held.goal)
                     : TableBytes(compute_patterns(goal, partition, options_.build)))};
}

}  // namespace tilebase
