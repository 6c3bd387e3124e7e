#include "answering/record.hpp"

#include "cli/real_number.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

std::string csv_field(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  return '"' + replaced(text, "\"", "\"\"") + '"';
}

std::string field_text(const Json& value) {
  if (value.is_null()) {
    return "";
  }
  if (!value.is_string()) {
    return csv_field(json_text(value));
  }
  const std::string text = printable(value.get<std::string>());
  return csv_field(!text.empty() && is_one_of(text.front(), "=+-@") ? '\'' + text : text);
}

}  // namespace

std::string copied_field(std::string_view text) {
  std::string copy;
  for (const char& c : text) {
    const bool is_control = is_ascii(c) && (c < ' ' || c == '\x7f') && !is_one_of(c, "\t\n\r");
    copy += is_control ? printable({&c, 1}) : std::string(1, c);
  }
  const bool is_number = copy.find_first_not_of("0123456789.eE+-") == std::string::npos &&
                         real_number(copy) && !copy.starts_with('+');
  const bool is_formula =
      !copy.empty() && is_one_of(copy.front(), "=+-@\t\r") && copy != "-" && !is_number;
  return csv_field(is_formula ? '\'' + copy : copy);
}

std::string json_line(const Json& record) { return json_text(record) + '\n'; }

std::string csv_row(const Json& record, std::string_view columns) {
  std::string row;
  for (const std::string_view column : split(columns, ',')) {
    row += field_text(record.value(std::string(column), Json())) + ',';
  }
  row.back() = '\n';
  return row;
}

std::string record_line(const Context& context, Json record, std::string_view columns) {
  if (context.format == Format::json) {
    return json_line(record);
  }
  if (const Json inner = record.value("counterexample", Json()); inner.is_object()) {
    record.update(inner);
  }
  return csv_row(record, columns);
}

}  // namespace tilebase::cli
