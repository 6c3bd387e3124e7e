#include <algorithm>

#include <fmt/format.h>

#include "answering/steps.hpp"
#include "pictures/pictures.hpp"
#include "pictures/svg.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr double cell_side = 30;
constexpr double padding = 3;
constexpr double gap = 18;
constexpr double caption_height = 24;
constexpr double note_height = 16;
constexpr double widest = 900;
constexpr double narrowest = 560;

/// A cell is square unless its tile may have more than two digits.
double cell_width(Shape shape) {
  constexpr double digit_width = 8;
  const auto digits = static_cast<double>(std::to_string(shape.cell_count() - 1).size());
  return cell_side + (digit_width * std::max(digits - 2, 0.0));
}

Point board_size(const Board& board) {
  const Shape shown = window_of(board).shape;
  return {(shown.columns() * cell_width(board.shape())) + padding,
          (shown.rows() * cell_side) + padding};
}

void draw_step(Svg& svg, Point corner, const Step& step) {
  const Board& board = step.drawn.board;
  const Window window = window_of(board);
  const Point size = board_size(board);
  const double width = cell_width(board.shape());
  const Point tile{width - padding, cell_side - padding};
  svg.rectangle(corner, size, R"(fill="#fff" stroke="#555" rx="4")");
  for (const Cell shown : window.shape.cells()) {
    const Cell cell = window.on(board.shape(), shown);
    if (cell == board.blank()) {
      continue;
    }
    const Point at{corner.x + padding + (window.shape.column(shown) * width),
                   corner.y + padding + (window.shape.row(shown) * cell_side)};
    svg.rectangle(at, tile, fmt::format(R"(fill="{}" rx="3")", cell == step.moved ? accent : pale));
    svg.text({at.x + (tile.x / 2), at.y + (tile.y / 2) + 5}, std::to_string(number(board.at(cell))),
             {.size = 15, .colour = cell == step.moved ? "#fff" : ink});
  }
  const Point caption{corner.x + (size.x / 2), corner.y + size.y + 17};
  svg.text(caption, step.drawn.caption, {.size = 13});
  if (const std::string name = window_name(board); !name.empty()) {
    svg.text({caption.x, caption.y + note_height}, name, {.size = 11, .colour = "#555"});
  }
}

/// Returns where each step goes, from the top left. The end of a long path begins a new row.
std::vector<Point> corners_of(std::span<const Step> steps, Point pitch) {
  std::vector<Point> corners;
  Point next{0, 0};
  for (const Step& step : steps) {
    if (next.x > 0 && (step.left_out > 0 || next.x + pitch.x > widest)) {
      next = {0, next.y + pitch.y + (step.left_out > 0 ? 2 * gap : 0)};
    }
    corners.push_back({Svg::margin + next.x, Svg::header_height + next.y});
    next.x += pitch.x;
  }
  return corners;
}

constexpr Names<Notation, 3> legends{
    {" Letters are the direction of the blank.", " Letters are its direction.", ""}};

}  // namespace

std::string solution_svg(const Board& start, const Path& path, Notation notation,
                         const Metric& metric, bool is_proved) {
  const auto steps = steps_to_draw(start, path, notation, metric);
  const Board& goal = steps.back().drawn.board;
  const Point size = board_size(start);
  const Point pitch{size.x + gap,
                    size.y + caption_height + gap + (window_name(start).empty() ? 0 : note_height)};
  const auto corners = corners_of(steps, pitch);
  const double right = std::ranges::max(corners, {}, &Point::x).x + size.x;
  Svg svg({std::max(right + Svg::margin, narrowest), corners.back().y + pitch.y - (gap / 2)},
          fmt::format("{} solution: {} to {}", is_proved ? "An optimal" : "A",
                      describe_length(metric.length(start, path), metric),
                      in_a_title(goal, goal_name(goal))),
          fmt::format("The dark tile has just moved.{}", legends.of(notation)));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].left_out > 0) {
      svg.text({Svg::margin, corners[i].y - gap - padding},
               fmt::format("({} left out)", counted(steps[i].left_out, "board")),
               {.size = 15, .anchor = "start"});
    }
    draw_step(svg, corners[i], steps[i]);
  }
  return svg.finish();
}

}  // namespace tilebase::cli
