#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tilebase {

/// A Move is the direction in which the blank goes. Tables store these values, in order of name.
enum class Move : std::uint8_t { down, left, right, up };

inline constexpr std::array all_moves{Move::down, Move::left, Move::right, Move::up};

using Path = std::vector<Move>;

constexpr int number(Move move) { return static_cast<int>(move); }
constexpr Move opposite(Move move) { return static_cast<Move>(3 - number(move)); }
constexpr bool is_vertical(Move move) { return move == Move::up || move == Move::down; }
constexpr char letter(Move move) { return "DLRU"[number(move)]; }

/// Writes a path with one letter for each move, as in "ULDR".
inline std::string to_string(std::span<const Move> path) {
  std::string text(path.size(), ' ');
  std::ranges::transform(path, text.data(), [](Move move) { return letter(move); });
  return text;
}

}  // namespace tilebase
