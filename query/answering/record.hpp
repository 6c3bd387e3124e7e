#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "answering/context.hpp"

namespace tilebase::cli {

/// One result, as named values in order. It prints as a line of JSON or a row of CSV.
using Record = nlohmann::ordered_json;

template <typename T>
Record or_null(const std::optional<T>& value) {
  return value ? Record(*value) : Record();
}

std::string json_line(const Record& record);

/// The values named by a header. Null is an empty field, and a list or object is its JSON.
/// Text that a spreadsheet would run as a formula gets an apostrophe before it.
std::string csv_row(const Record& record, std::string_view columns);

/// A line in the context's format, which is not text.
std::string record_line(const Context& context, const Record& record, std::string_view columns);

/// For a command with one result: a line of JSON, or a header and a row, in which the fields of a
/// `counterexample` are columns of their own.
std::string whole_record(const Context& context, const Record& record, std::string_view columns);

}  // namespace tilebase::cli
