#include "tilebase/oracle/tablebase.hpp"

#include <utility>

#include "tilebase/oracle/distance_source.hpp"
#include "tilebase/pattern/pattern_databases.hpp"

namespace tilebase {
namespace {

/// Fit says how well a table serves a goal, best first. With the blank on the same cell, the path
/// is the same as from the goal's own table.
enum class Fit : std::uint8_t { own, same_blank, symmetric, detour, none };

/// Renaming the tiles would change their costs, and turning the board those of the directions.
Fit fit_of(const TableName& wanted, const KnownTable& table) {
  const auto& [goal, metric] = wanted;
  const Board& table_goal = table.upright_goal;
  const Board turned = upright(goal, metric);
  if (turned.shape() != table_goal.shape() || metric != table.metric ||
      (metric.is_by_tile() && goal != table_goal) ||
      (metric.has_costs() && goal.blank() != table_goal.blank())) {
    return Fit::none;
  }
  if (turned.blank() == table_goal.blank()) {
    return turned == table_goal ? Fit::own : Fit::same_blank;
  }
  // A small table is made in a moment, and then the path does not depend on earlier goals.
  if (table.source == Source::memory && goal.shape().cell_count() <= eight_puzzle.cell_count()) {
    return Fit::none;
  }
  if (Translation::between(goal, table_goal)) {
    return Fit::symmetric;
  }
  const bool serves_all = table.source == Source::database || metric.is_multi_tile();
  return goal.shape() == fifteen_puzzle && serves_all ? Fit::detour : Fit::none;
}

/// The tables that a search uses decide its path and its count of nodes. So pattern databases are
/// computed for this image of a goal, and it does not matter which of the goals they serve came
/// first.
Board with_blank_earliest(const Board& goal) {
  Board earliest = goal;
  for (const Symmetry symmetry : symmetries_of(goal.shape())) {
    earliest = std::ranges::min(earliest, symmetry.of(goal), {}, &Board::blank);
  }
  return earliest;
}

/// Takes the known table that fits best, or else decides that the goal gets one of its own.
KnownTable* best_table(const TableName& wanted, std::deque<KnownTable>& tables) {
  KnownTable* best = nullptr;
  Fit best_fit = Fit::none;
  for (KnownTable& table : tables) {
    if (const Fit fit = fit_of(wanted, table); fit < best_fit) {
      best = &table;
      best_fit = fit;
    }
  }
  if (best == nullptr) {
    best = &tables.emplace_back(table_for(wanted), Source::memory);
    if (capabilities(best->goal.shape()).is_searched && best->metric.is_single_tile()) {
      best->upright_goal = with_blank_earliest(best->upright_goal);
    }
  }
  return best;
}

/// Finds a translation to the best table's goal, after the fewest moves of the blank that allow
/// one. Two moves reach every kind of cell on 4x4.
Route route_for(const TableName& wanted, const std::shared_ptr<TableCache>& cache) {
  KnownTable* table = cache->with_known_tables(std::bind_front(best_table, std::cref(wanted)));
  std::vector<Board> layer{wanted.goal};
  for (int detour = 0;; ++detour) {
    for (const Board& board : std::exchange(layer, {})) {
      if (const auto translation = Translation::between(board, table->upright_goal)) {
        return {cache, table, *translation, detour};
      }
      const auto add = [&](const Successor& next) { layer.push_back(next.board); };
      Metric().for_each_successor(board, add);
    }
  }
}

}  // namespace

std::size_t usual_max_bytes() {
  return std::clamp<std::uint64_t>(total_memory() / 3, 640'000'000, 4'000'000'000);
}

/// The one place that decides which kind of source answers for a goal.
Oracle Tablebase::choose_source(const Board& goal, const Metric& metric,
                                const std::optional<Stop>& now) const {
  const Capabilities can = capabilities(goal.shape(), metric);
  if (now) {
    require_table(goal.shape(), metric);
  } else if (can.table == TableKind::none) {
    return Oracle::live(goal, metric);
  }
  const TableName wanted{goal, metric};
  auto source =
      (can.is_searched ? pattern_source : table_source)(wanted, route_for(wanted, cache_));
  if (now || can.is_listable) {
    source->hold_table(now.value_or(Stop()));
  }
  return Oracle(std::move(source));
}

Tablebase::Tablebase(std::shared_ptr<const TableProvider> provider, TablebaseOptions options)
    : cache_(std::make_shared<TableCache>(std::move(provider), std::move(options))) {}

Oracle Tablebase::oracle(const Board& goal, const Metric& metric) const {
  return choose_source(goal, metric, std::nullopt);
}

const std::optional<std::filesystem::path>& Tablebase::database() const {
  return cache_->options.database;
}

std::vector<TableInfo> Tablebase::stored_tables() const {
  std::vector<TableInfo> tables;
  const auto& provider = cache_->provider;
  for (const TableName& name : provider ? provider->names() : std::vector<TableName>()) {
    const auto& set = provider->patterns(name);
    tables.push_back({name, name_of(capabilities(name.goal.shape()).table),
                      set ? bytes_of(*set) : table_bytes(name.goal.shape(), name.metric)});
  }
  return tables;
}

}  // namespace tilebase
