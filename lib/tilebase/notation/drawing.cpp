#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/notation/boards.hpp"

namespace tilebase {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t indent = 2;
constexpr std::size_t gutter = 4;

std::vector<std::string> draw_window(const Board& board, const Window& window) {
  const std::size_t width = std::to_string(board.shape().cell_count() - 1).size();
  const Shape shape = window.shape;
  std::vector<std::string> rows(shape.rows());
  for (const Cell cell : shape.cells()) {
    const Tile tile = board.at(window.on(board.shape(), cell));
    rows[shape.row(cell)] +=
        fmt::format("{:>{}}", tile == Tile::blank ? "_" : std::to_string(number(tile)),
                    shape.column(cell) == 0 ? width : width + 1);
  }
  return rows;
}

std::vector<std::string> lines_of(const Captioned& each) {
  auto lines = draw_window(each.board, window_of(each.board));
  const std::string name = window_name(each.board);
  lines.insert(lines.begin(), name.empty() ? each.caption : each.caption + " (" + name + ")");
  return lines;
}

}  // namespace

std::vector<std::string> draw_board(const Board& board) {
  return draw_window(board, {.top = 0, .left = 0, .shape = board.shape()});
}

Window window_of(const Board& board) {
  constexpr int longest_whole = 19;  // As text, 20 columns are wider than the page.
  const Shape shape = board.shape();
  const int side = std::max(shape.rows(), shape.columns()) <= longest_whole ? longest_whole : 10;
  // The window moves by half its side, so that it stands still for most steps of a path.
  const auto first = [&](int blank, int length) {
    constexpr int margin = 2;
    const int stride = side / 2;
    return std::clamp((blank - margin) / stride * stride, 0, std::max(length - side, 0));
  };
  return {.top = first(shape.row(board.blank()), shape.rows()),
          .left = first(shape.column(board.blank()), shape.columns()),
          .shape = {std::min(shape.rows(), side), std::min(shape.columns(), side)}};
}

std::string window_name(const Board& board) {
  const auto [top, left, shape] = window_of(board);
  std::vector<std::string> parts;
  if (shape.rows() < board.shape().rows()) {
    parts.push_back(fmt::format("rows {}-{}", top + 1, top + shape.rows()));
  }
  if (shape.columns() < board.shape().columns()) {
    parts.push_back(fmt::format("columns {}-{}", left + 1, left + shape.columns()));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string draw_strip(std::span<const Captioned> boards) {
  std::size_t width = 0;
  for (const Captioned& board : boards) {
    const auto lines = lines_of(board);
    width = std::max({width, lines[0].size(), lines[1].size()});
  }
  const std::size_t pitch = width + gutter;
  const std::size_t across = std::max<std::size_t>((page_width - indent + gutter) / pitch, 1);
  std::vector<std::string> page;
  for (std::size_t i = 0, top = 0; i < boards.size(); ++i) {
    top = i > 0 && i % across == 0 ? page.size() + 1 : top;  // A blank line parts two bands.
    const auto lines = lines_of(boards[i]);
    page.resize(std::max(page.size(), top + lines.size()));
    for (std::size_t row = 0; row < lines.size(); ++row) {
      page[top + row].resize(indent + (i % across * pitch), ' ');
      page[top + row] += lines[row];
    }
  }
  return page.empty() ? "" : fmt::format("{}\n", fmt::join(page, "\n"));
}

}  // namespace tilebase
