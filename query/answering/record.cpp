#include "answering/record.hpp"

#include "cli/real_number.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view formula_marks = "=+-@";

/// Where the decimal mark is a comma, a spreadsheet splits a row at semicolons, inside our quotes
/// too. Some split at tabs. So what follows either is guarded as the start of a field is.
std::string csv_field(std::string_view text) {
  if (text.find_first_of(",;\"\t\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  std::string field = "\"";
  while (!text.empty()) {
    const char c = text.front();
    text.remove_prefix(1);
    field.append(c == '"' ? 2 : 1, c);
    if (is_one_of(c, ";\t") &&
        after_any_of(text, "\"").substr(0, 1).find_first_of(formula_marks) == 0) {
      field += '\'';
    }
  }
  return field + '"';
}

std::string field_text(const Json& value) {
  if (value.is_null()) {
    return "";
  }
  if (!value.is_string()) {
    return csv_field(json_text(value));
  }
  const std::string text = printable(value.get<std::string>());
  return csv_field(!text.empty() && is_one_of(text.front(), formula_marks) ? '\'' + text : text);
}

}  // namespace

std::string copied_field(std::string_view text) {
  const std::string copy = without_controls(text, printable);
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
