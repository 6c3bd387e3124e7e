#include "answering/steps.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {

std::vector<Step> steps_to_draw(const Board& start, const Path& path, Notation notation) {
  constexpr std::size_t most_drawn_cells = 8000;
  const Window window = window_of(start);
  const std::size_t most_moves =
      std::min<std::size_t>(200, most_drawn_cells / window.shape.cell_count());
  const std::size_t end = std::min<std::size_t>(12, most_moves / 2);
  std::vector<Step> steps{{.drawn = {.caption = "start", .board = start}, .moved = std::nullopt}};
  for (std::size_t made = 0; made < path.size(); ++made) {
    Board before = steps.back().drawn.board;
    const std::size_t left_out =
        path.size() > most_moves && steps.size() == end ? path.size() + 1 - (2 * end) : 0;
    if (left_out > 0) {
      before = follow_path(before, std::span(path).subspan(made, left_out)).board;
      made += left_out;
    }
    const std::string move = format_moves(before, std::span(path).subspan(made, 1), notation);
    steps.push_back({.drawn = {.caption = fmt::format("{}: {}", made + 1, move),
                               .board = before.after(path[made])},
                     .moved = before.blank(),
                     .left_out = left_out});
  }
  return steps;
}

std::string drawn_steps(const Context& context, const Board& start, const Path& path) {
  std::string text = "\n";
  std::vector<Captioned> strip;
  for (const Step& step : steps_to_draw(start, path, context.notation)) {
    if (step.left_out > 0) {
      text += fmt::format("{}\n  ({} left out)\n\n", draw_strip(strip),
                          counted(step.left_out, "board"));
      strip.clear();
    }
    strip.push_back(step.drawn);
  }
  return text + draw_strip(strip);
}

}  // namespace tilebase::cli
