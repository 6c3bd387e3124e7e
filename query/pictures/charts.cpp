#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "pictures/pictures.hpp"
#include "pictures/svg.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr Point page{800, 460};

/// Returns the least of 1, 2, 5, 10, 20... that reaches the value in six steps or fewer.
std::uint64_t round_step(std::uint64_t value) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (6 * step >= value) {
        return step;
      }
    }
  }
}

/// Axes frame a plot of a quantity from 0 to `top` against the distances `first` to `last`.
struct Axes {
  int first;
  int last;
  double top;
  double right = page.x - Svg::margin;

  static constexpr double left = 116;
  static constexpr double ceiling = Svg::header_height + 14;
  static constexpr double floor = page.y - 56;

  [[nodiscard]] double pitch() const { return (right - left) / (last - first + 1); }
  [[nodiscard]] Point at(double distance, double value) const {
    return {left + ((distance - first + 0.5) * pitch()), floor - (value / top * (floor - ceiling))};
  }

  void draw(Svg& svg, std::string_view quantity, const Metric& metric) const {
    const int step =
        pitch() > 20 ? 1 : std::max(5, static_cast<int>(round_step((last - first) / 3)));
    for (int distance = (first + step - 1) / step * step; distance <= last; distance += step) {
      svg.text({at(distance, 0).x, floor + 17}, std::to_string(distance));
    }
    svg.line({left, floor}, {right, floor}, fmt::format(R"(stroke="{}")", ink));
    svg.text({(left + right) / 2, floor + 40},
             metric.has_costs() ? "Distance (cost)" : "Distance (moves)", {.size = 13});
    svg.text({Svg::margin + 8, (ceiling + floor) / 2}, quantity, {.size = 13, .rotated = true});
  }

  void draw_level(Svg& svg, double value, std::uint64_t label) const {
    const double y = at(0, value).y;
    svg.line({left, y}, {right, y}, R"(stroke="#ddd")");
    svg.text({left - 8, y + 4}, with_commas(label), {.anchor = "end"});
  }
};

std::optional<double> log_cost(const SearchCost& cost) {
  return only_if(cost.cut_off == 0 && cost.generated >= 1, std::log10(cost.generated));
}

/// Each series differs from the others in marker or dashes as well as in colour.
void draw_series(Svg& svg, const Axes& axes, std::span<const SearchOptions> searches,
                 std::span<const CostRow> rows, std::size_t number) {
  constexpr std::array<std::string_view, 5> colours{ink, "#b5501a", accent, "#1d7a52", "#8a3f8f"};
  constexpr std::array dashes{"none", "7 4", "2 3"};
  constexpr std::array outlines{"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z", "m-4-4h8v8h-8z",
                                "m0-5l5 9h-10z", "m0-5l5 5l-5 5l-5-5z"};
  const std::string_view colour = colours.at(number % colours.size());
  const std::string stroke = fmt::format(R"(stroke="{}" stroke-width="1.8" stroke-dasharray="{}")",
                                         colour, dashes.at(number % dashes.size()));
  const auto mark = [&, outline = outlines.at(number % outlines.size())](Point at) {
    svg.add(fmt::format(R"(<path d="M{:.1f} {:.1f}{}" fill="{}"/>)", at.x, at.y, outline, colour));
  };
  std::optional<Point> previous;
  for (std::size_t row = number; row < rows.size(); row += searches.size()) {
    const auto value = log_cost(rows[row]);
    const Point point = axes.at(rows[row].distance.value(), value.value_or(0));
    if (value && previous) {
      svg.line(*previous, point, stroke);
    }
    if (value) {
      mark(point);
    }
    previous = only_if(value.has_value(), point);
  }
  const Point key{axes.right + 14, Axes::ceiling + 8 + (22 * static_cast<double>(number))};
  svg.line(key, {key.x + 36, key.y}, stroke);
  mark({key.x + 18, key.y});
  svg.text({key.x + 42, key.y + 4}, search_name(searches[number]), {.anchor = "start"});
}

}  // namespace

std::string histogram_svg(const Board& goal, const Metric& metric,
                          std::span<const std::uint64_t> counts, double mean) {
  const std::uint64_t step = round_step(std::ranges::max(counts));
  const std::uint64_t top = (std::ranges::max(counts) + step - 1) / step * step;
  const Axes axes{
      .first = 0, .last = static_cast<int>(counts.size()) - 1, .top = static_cast<double>(top)};
  Svg svg(page,
          fmt::format("{} boards by distance from {}", to_string(goal.shape()),
                      goal_name(goal, metric)),
          fmt::format("All {} solvable boards. The hardest take {}.",
                      with_commas(std::reduce(counts.begin(), counts.end())),
                      describe_length(axes.last, metric)));
  for (std::uint64_t level = 0; level <= top; level += step) {
    axes.draw_level(svg, static_cast<double>(level), level);
  }
  for (int distance = 0; distance <= axes.last; ++distance) {
    const Point peak = axes.at(distance, static_cast<double>(counts[distance]));
    const Point size{std::max(0.8 * axes.pitch(), 0.5), std::max(Axes::floor - peak.y, 1.5)};
    if (counts[distance] > 0) {
      svg.rectangle({peak.x - (size.x / 2), Axes::floor - size.y}, size, R"(fill="#6f94c4")");
    }
  }
  const Point mark = axes.at(mean, axes.top);
  svg.line(mark, {mark.x, Axes::floor}, fmt::format(R"(stroke="{}" stroke-dasharray="5 3")", ink));
  svg.text({mark.x, mark.y - 6}, fmt::format("mean {:.2f}", mean));
  axes.draw(svg, "Boards", metric);
  return svg.finish();
}

std::string cost_svg(const Board& goal, std::span<const SearchOptions> searches,
                     std::span<const CostRow> rows) {
  constexpr double legend_width = 200;
  Axes axes{.first = rows.empty() ? 0 : rows.front().distance.value(),
            .last = rows.empty() ? 0 : rows.back().distance.value(),
            .top = 1,
            .right = page.x - legend_width};
  for (const CostRow& row : rows) {
    axes.top = std::max(axes.top, std::ceil(log_cost(row).value_or(0)));
  }
  Svg svg(page,
          fmt::format("Search cost on {} boards, to {}", to_string(goal.shape()), goal_name(goal)),
          "Means over random boards. There is no point where the node limit cut a run off.");
  std::uint64_t label = 1;
  for (int power = 0; power <= axes.top; ++power, label *= 10) {
    axes.draw_level(svg, power, label);
  }
  axes.draw(svg, "Boards generated (log scale)", searches.front().metric);
  for (std::size_t i = 0; i < searches.size(); ++i) {
    draw_series(svg, axes, searches, rows, i);
  }
  return svg.finish();
}

}  // namespace tilebase::cli
