#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tilebase {

enum class Align : std::uint8_t { right, left };

/// Aligned columns of text under a header.
class TextTable {
 public:
  struct Column {
    std::string name;
    Align align = Align::right;
  };

  explicit TextTable(const std::vector<Column>& columns);

  /// One cell for each column. Only the last may hold anything but ASCII.
  void add(std::vector<std::string> row);

  /// Indented by two spaces.
  [[nodiscard]] std::string text() const;

 private:
  std::vector<Align> aligns_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace tilebase
