#pragma once

#include <string>
#include <string_view>

#include "tilebase/puzzle/board.hpp"

namespace tilebase::cli {

inline constexpr std::string_view ink = "#1a1a1a";
inline constexpr std::string_view accent = "#1f4e8c";
inline constexpr std::string_view pale = "#e4e9f0";

/// Returns the text that stands for a board, or just the board's size if that is too long for a
/// title.
std::string in_a_title(const Board& board, const std::string& text);

struct Point {
  double x;
  double y;
};

struct TextStyle {
  int size = 12;
  std::string_view anchor = "middle";
  std::string_view colour = ink;
  bool rotated = false;  ///< If this is set, the text reads upwards, along a vertical axis.
};

/// An Svg builds a picture whose title and subtitle take the top `header_height` of it.
class Svg {
 public:
  static constexpr double margin = 20;
  static constexpr double header_height = 70;

  Svg(Point size, std::string_view title, std::string_view subtitle);

  /// Adds an element that is already written in SVG's own syntax.
  void add(std::string_view element);

  /// Adds text whose baseline passes through the point. The words are escaped.
  void text(Point at, std::string_view words, const TextStyle& style = {});
  void rectangle(Point corner, Point size, std::string_view attributes);
  void line(Point from, Point to, std::string_view attributes);

  [[nodiscard]] std::string finish() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

}  // namespace tilebase::cli
