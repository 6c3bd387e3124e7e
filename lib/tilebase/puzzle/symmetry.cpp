#include "tilebase/puzzle/symmetry.hpp"

namespace tilebase {

Cell Symmetry::of(Cell cell, Shape shape) const {
  const int down = flip_rows ? shape.rows() - 1 - shape.row(cell) : shape.row(cell);
  const int across = flip_columns ? shape.columns() - 1 - shape.column(cell) : shape.column(cell);
  return transpose ? shape.transposed().cell(across, down) : shape.cell(down, across);
}

Move Symmetry::of(Move move) const {
  constexpr std::array transposed{Move::right, Move::up, Move::down, Move::left};
  const bool vertical = move == Move::up || move == Move::down;
  const bool reversed = vertical ? flip_rows : flip_columns;
  const Move flipped = reversed ? opposite(move) : move;
  return transpose ? transposed[number(flipped)] : flipped;
}

Board Symmetry::of(const Board& board) const {
  std::vector<int> tiles(board.shape().cell_count());
  for (const Cell cell : board.shape().cells()) {
    tiles[number(of(cell, board.shape()))] = number(board.at(cell));
  }
  return Board::from_tiles(of(board.shape()), tiles);
}

std::optional<Translation> Translation::between(const Board& from, const Board& to) {
  for (const Symmetry symmetry : all_symmetries) {
    if (auto translation = between(from, to, symmetry)) {
      return translation;
    }
  }
  return std::nullopt;
}

std::optional<Translation> Translation::between(const Board& from, const Board& to,
                                                Symmetry symmetry) {
  if (symmetry.of(from.shape()) != to.shape() ||
      symmetry.of(from.blank(), from.shape()) != to.blank()) {
    return std::nullopt;
  }
  return Translation(from, to, symmetry);
}

Translation::Translation(const Board& from, const Board& to, Symmetry symmetry)
    : forward_{to.shape()},
      back_{from.shape()},
      is_identity_(from == to && symmetry == Symmetry{}) {
  for (const Cell cell : from.shape().cells()) {
    const Cell image = symmetry.of(cell, from.shape());
    forward_.cells[number(cell)] = image;
    forward_.tiles[number(from.at(cell))] = to.at(image);
    back_.cells[number(image)] = cell;
    back_.tiles[number(to.at(image))] = from.at(cell);
  }
  for (const Move move : all_moves) {
    moves_back_[number(symmetry.of(move))] = move;
  }
}

Board Translation::forward(const Board& board) const {
  if (board.shape().cell_count() <= max_cells) {
    return forward(board.packed());
  }
  std::vector<int> tiles(board.shape().cell_count());
  for (const Cell cell : board.shape().cells()) {
    tiles[number(forward_.cells[number(cell)])] = number(forward_.tiles[number(board.at(cell))]);
  }
  return Board::from_tiles(forward_.shape, tiles);
}

void Translation::back(std::span<Move> path) const {
  if (moves_back_ != all_moves) {
    for (Move& move : path) {
      move = moves_back_[number(move)];
    }
  }
}

PackedBoard Translation::Mapping::apply(PackedBoard board) const {
  std::uint64_t word = 0;
  for (const Cell cell : board.shape().cells()) {
    const auto tile = static_cast<std::uint64_t>(tiles[number(board.at(cell))]);
    word |= tile << (4 * number(cells[number(cell)]));
  }
  return {shape, word};
}

}  // namespace tilebase
