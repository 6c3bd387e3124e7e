#include "tilebase/support/text_table.hpp"

#include <algorithm>
#include <utility>

namespace tilebase {

TextTable::TextTable(const std::vector<Column>& columns) : widths_(columns.size()) {
  std::vector<std::string> header;
  for (const Column& column : columns) {
    header.push_back(column.name);
    aligns_.push_back(column.align);
  }
  add(std::move(header));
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
      line += "  " + (aligns_[i] == Align::left ? row[i] + padding : padding + row[i]);
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace tilebase
