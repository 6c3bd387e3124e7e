#include "tilebase/puzzle/metric.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/error.hpp"
#include "tilebase/puzzle/mutable_board.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

namespace {

constexpr Names<Metric::Kind, 5> metric_names{
    {"single-tile", "multi-tile", "tile-number", "tiles", "directions"}};

[[noreturn]] void refuse_metric(const std::string& message) {
  throw InputError(ErrorCode::bad_option, message, {{"option", "metric"}});
}

int listed_cost(std::string_view text) {
  const auto cost = whole_number(trimmed(text)).value_or(0);
  if (cost < 1 || cost > Metric::max_listed_cost) {
    refuse_metric(
        fmt::format("a move costs a whole number from 1 to 1,000, not {}", echo(trimmed(text))));
  }
  return static_cast<int>(cost);
}

/// Reads items such as "u1" or "u=1".
std::vector<int> costs_of_directions(const std::vector<std::string_view>& items) {
  return each_of(std::string_view("dlru"), [&](char direction) {
    const auto item =
        std::ranges::find_if(items, [&](auto each) { return each.starts_with(direction); });
    if (item == items.end() || items.size() != all_moves.size()) {
      refuse_metric("give each direction one cost, as in directions:U1,D3,L2,R2");
    }
    return listed_cost(after_any_of(item->substr(1), " ="));
  });
}

}  // namespace

Metric Metric::parse(std::string_view text) {
  const std::string lower = replaced(lowercase(text), "_", "-");
  const auto parts = split(lower, ':');
  const auto kind = metric_names.find(trimmed(parts.front()));
  if (!kind || parts.size() != (kind >= Kind::tiles ? 2 : 1)) {
    refuse_metric(
        fmt::format("{} is not a metric; those are single-tile, multi-tile, tile-number, "
                    "tiles:5,1,1,2,... and directions:U1,D3,L2,R2",
                    echo(text)));
  }
  const auto items = kind >= Kind::tiles ? each_of(split(parts.back(), ','), trimmed)
                                         : std::vector<std::string_view>();
  return {*kind,
          kind == Kind::directions ? costs_of_directions(items) : each_of(items, listed_cost)};
}

std::string to_string(const Metric& metric) {
  const std::vector<int>& costs = metric.costs_;
  return metric.kind_ == Metric::Kind::directions
             ? fmt::format("directions:U{3},D{0},L{1},R{2}", costs[0], costs[1], costs[2], costs[3])
             : fmt::format("{}{}{}", metric_names.of(metric.kind_), costs.empty() ? "" : ":",
                           fmt::join(costs, ","));
}

std::string describe_length(std::uint64_t length, const Metric& metric) {
  return metric.has_costs() ? "a cost of " + with_commas(length) : counted(length, "move");
}

void Metric::require_fit(Shape shape) const {
  if (kind_ == Kind::tiles && std::ssize(costs_) != shape.cell_count() - 1) {
    refuse_metric(fmt::format("the metric lists {}, and a {} board has {}",
                              counted(costs_.size(), "cost"), to_string(shape),
                              counted(shape.cell_count() - 1, "tile")));
  }
}

Metric Metric::reversed() const {
  return kind_ == Kind::directions ? Metric(kind_, {costs_.rbegin(), costs_.rend()}) : *this;
}

std::int64_t Metric::sum_of_costs(const Board& start, std::span<const Move> path) const {
  require_fit(start.shape());

  MutableBoard board(start);
  std::int64_t sum = 0;
  for (std::size_t made = 0; made < path.size() && board.tile_slid_by(path[made]); ++made) {
    sum += cost(board.tile_slid_by(path[made]).value(), path[made], path.first(made));
    board.make(path[made]);
  }
  return sum;
}

int Metric::greatest_cost(Shape shape) const {
  return costs_.empty() ? cost(static_cast<Tile>(shape.cell_count() - 1), Move::up)
                        : std::ranges::max(costs_);
}

std::span<const Move> Metric::first_move(std::span<const Move> path) const {
  const auto turns = [&](Move move) { return !is_multi_tile() || move != path.front(); };
  return {path.begin(), std::ranges::find_if(path.subspan(1), turns)};
}

}  // namespace tilebase
