#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace tilebase {

using Fields = std::vector<std::string>;

/// libcsv, fed a line at a time. A row may span lines inside quotes.
class CsvRows {
 public:
  explicit CsvRows(char delimiter);

  /// The row that this line completes, if any. Fields past `max_record_values` are dropped.
  std::optional<Fields> add_line(std::string_view line);

  /// The bytes taken in since the last whole row: not 0 while a quote is open.
  [[nodiscard]] std::size_t pending_bytes() const { return pending_bytes_; }

 private:
  struct Free {
    void operator()(csv_parser* parser) const;
  };

  std::unique_ptr<csv_parser, Free> parser_;
  Fields fields_;
  bool complete_ = false;
  std::size_t pending_bytes_ = 0;
};

/// The text as a CSV field, quoted if it needs to be.
std::string csv_field(std::string_view text);

}  // namespace tilebase
