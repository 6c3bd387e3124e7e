#include "tilebase/notation/csv_rows.hpp"

#include <new>
#include <utility>

#include <csv.h>

#include "tilebase/notation/read_options.hpp"

namespace tilebase {

CsvRows::CsvRows(char delimiter) : parser_(new csv_parser{}) {
  constexpr std::size_t growth = std::size_t{1} << 16U;
  csv_init(parser_.get(), CSV_REPALL_NL);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(delimiter));
  csv_set_blk_size(parser_.get(), growth);
}

void CsvRows::Free::operator()(csv_parser* parser) const {
  csv_free(parser);
  delete parser;
}

std::optional<Fields> CsvRows::add_line(std::string_view line) {
  const auto on_field = [](void* text, std::size_t length, void* self) {
    if (Fields& fields = static_cast<CsvRows*>(self)->fields_; fields.size() <= max_record_values) {
      fields.emplace_back(std::string_view(static_cast<const char*>(text), length));
    }
  };
  const auto on_row = [](int /*end*/, void* self) {
    static_cast<CsvRows*>(self)->complete_ = true;
  };
  for (const std::string_view text : {line, std::string_view("\n")}) {
    if (csv_parse(parser_.get(), text.data(), text.size(), on_field, on_row, this) != text.size()) {
      throw std::bad_alloc();  // Outside strict mode, libcsv fails for no other reason.
    }
    pending_bytes_ += text.size();
  }
  if (!std::exchange(complete_, false)) {
    return std::nullopt;
  }
  pending_bytes_ = 0;
  return std::exchange(fields_, {});
}

std::string csv_field(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

}  // namespace tilebase
