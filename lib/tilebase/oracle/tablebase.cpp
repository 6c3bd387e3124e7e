#include "tilebase/oracle/tablebase.hpp"

#include <utility>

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
    : cache_(std::make_shared<TableCache>(std::move(database), std::move(options))) {
  if (cache_->database() != nullptr) {
    for (const StoredTable& table : cache_->database()->tables()) {
      tables_.push_back(std::make_shared<KnownTable>(table.goal, Source::database));
    }
  }
}

Oracle Tablebase::oracle(const Board& goal) {
  return has_large_table(goal.shape()) ? Oracle(std::make_shared<Oracle::Link>(link_for(goal)))
                                       : ready_oracle(goal);
}

Oracle Tablebase::ready_oracle(const Board& goal, const Stop& stop) {
  Oracle::Link link = link_for(goal);
  const bool starts_light = goal.shape() == fifteen_puzzle && link.table->source == Source::memory;
  link.pinned = cache_->get(link.table,
                            starts_light ? TableCache::Form::light : TableCache::Form::full, stop);
  return Oracle(std::make_shared<Oracle::Link>(std::move(link)));
}

/// Chooses the known table that fits best, or else decides that the goal gets one of its own.
Oracle::Link Tablebase::link_for(const Board& goal) {
  require_table(goal.shape());
  const std::scoped_lock lock(mutex_);
  std::size_t best = tables_.size();
  Fit best_fit = Fit::none;
  for (std::size_t i = 0; i < tables_.size(); ++i) {
    if (const Fit fit = fit_of(goal, tables_[i]->upright_goal, tables_[i]->source);
        fit < best_fit) {
      best = i;
      best_fit = fit;
    }
  }
  if (best_fit == Fit::none) {
    tables_.push_back(std::make_shared<KnownTable>(goal, Source::memory));
    best_fit = Fit::own;
  }
  return {.goal = goal,
          .route = route_of(goal, tables_[best]->upright_goal, best_fit),
          .cache = cache_,
          .table = tables_[best],
          .pinned = {}};
}

}  // namespace tilebase
