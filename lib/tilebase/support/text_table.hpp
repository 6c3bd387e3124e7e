#pragma once

#include <string>
#include <vector>

namespace tilebase {

/// A TextTable lays out text in aligned columns under a header.
class TextTable {
 public:
  /// A name that begins with "<" is that of a column which is aligned on the left, as in a format.
  explicit TextTable(std::vector<std::string> names);

  /// The row must have one cell for each column. Only the last may hold anything but ASCII.
  void add(std::vector<std::string> row);

  /// Returns the header and the rows, with each line indented by two spaces.
  [[nodiscard]] std::string text() const;

 private:
  std::vector<bool> is_left_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace tilebase
