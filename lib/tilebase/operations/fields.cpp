#include "tilebase/operations/fields.hpp"

#include <nlohmann/json.hpp>

#include "tilebase/support/text.hpp"

namespace tilebase {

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

/// JSON is copied as it was written, so that a long number keeps all its digits. It can have a line
/// break only between its tokens, so the break and the spaces around it can go.
std::string on_one_line(const RecordField& field) {
  std::string line;
  for (const std::string_view part : split(field.text, '\n')) {
    line += trimmed(part);
  }
  return line;
}

/// Escapes the controls that JSON allows in a string, and that a terminal would obey. In UTF-8, the
/// last byte of a control character is its code.
std::string json_without_controls(std::string_view json) {
  return without_controls(json, [](std::string_view control) {
    return fmt::format("\\u{:04x}", static_cast<unsigned char>(control.back()));
  });
}

}  // namespace

std::string Style::text(const Board& start, std::span<const Move> path) const {
  std::string letters = format_moves(start, path, notation);
  return is_compact ? in_runs(letters) : std::move(letters);
}

std::string json_string(std::string_view text) {
  using nlohmann::json;
  if (std::ranges::all_of(text,
                          [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    return std::string(1, '"').append(text) += '"';
  }
  return json_without_controls(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

std::string json_number(double value) { return nlohmann::json(value).dump(); }

std::string json_copy(const RecordField& field) {
  return field.is_json ? json_without_controls(valid_utf8(on_one_line(field)))
                       : json_string(field.text);
}

std::string csv_string(std::string_view text) {
  const std::string shown = printable(text);
  return csv_field(!shown.empty() && is_one_of(shown.front(), formula_marks) ? '\'' + shown
                                                                             : shown);
}

std::string csv_copy(const RecordField& field) {
  const std::string copy =
      without_controls(field.is_json ? on_one_line(field) : field.text, printable);
  const bool is_number = copy.find_first_not_of("0123456789.eE+-") == std::string::npos &&
                         !copy.starts_with('+') && real_number(copy);
  const bool is_formula =
      !copy.empty() && is_one_of(copy.front(), "=+-@\t\r") && copy != "-" && !is_number;
  return field.is_json && copy == "null" ? "" : csv_field(is_formula ? '\'' + copy : copy);
}

}  // namespace tilebase
