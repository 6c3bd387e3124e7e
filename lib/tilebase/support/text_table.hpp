#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// A TextTable lays out text in aligned columns under a header.
class TextTable {
 public:
  /// A name that begins with "<" is that of a column which is aligned on the left, as in a format.
  explicit TextTable(std::vector<std::string> names) : rows_{std::move(names)} {}

  /// The row must have one cell for each column. Only the last may hold anything but ASCII.
  void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }

  /// Returns the header and the rows, with each line indented by two spaces.
  [[nodiscard]] std::string text() const {
    std::vector<std::string> lines(rows_.size());
    for (std::size_t column = 0; column < rows_.front().size(); ++column) {
      auto cells = each_of(rows_, [&](const auto& row) { return row.at(column); });
      const bool is_left = cells.front().starts_with('<');
      cells.front().erase(0, is_left ? 1 : 0);
      const std::size_t width = std::ranges::max(cells, {}, std::ranges::size).size();
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string padding(width - cells[i].size(), ' ');
        lines[i] += "  " + (is_left ? cells[i] + padding : padding + cells[i]);
      }
    }
    std::string text;
    for (std::string& line : lines) {
      text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
  }

 private:
  std::vector<std::vector<std::string>> rows_;  ///< The first has the names.
};

}  // namespace tilebase
