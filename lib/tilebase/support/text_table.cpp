#include "tilebase/support/text_table.hpp"

#include <algorithm>
#include <utility>

#include "tilebase/support/text.hpp"

namespace tilebase {

TextTable::TextTable(std::vector<std::string> names) : widths_(names.size()) {
  for (std::string& name : names) {
    is_left_.push_back(name.starts_with('<'));
    name = after_any_of(name, "<");
  }
  add(std::move(names));
}

void TextTable::add(std::vector<std::string> row) {
  for (std::size_t i = 0; i < widths_.size(); ++i) {
    widths_[i] = std::max(widths_[i], row.at(i).size());
  }
  rows_.push_back(std::move(row));
}

std::string TextTable::text() const {
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const std::string padding(widths_[i] - row[i].size(), ' ');
      line += "  " + (is_left_[i] ? row[i] + padding : padding + row[i]);
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace tilebase
