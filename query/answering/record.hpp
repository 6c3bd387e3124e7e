#pragma once

#include <string>
#include <string_view>

#include "answering/context.hpp"

namespace tilebase::cli {

std::string json_line(const Json& record);

/// Returns a user's text as a field of CSV. It is changed only where a terminal or a spreadsheet
/// would act on it, so that the row can still be joined to the one that it came from.
std::string copied_field(std::string_view text);

/// Returns a row of the values that `columns` names. Null is an empty field, and a list or object
/// is its JSON. Text that a spreadsheet would run as a formula gets an apostrophe before it.
std::string csv_row(const Json& record, std::string_view columns);

/// Returns the record as a line of JSON or a row of CSV, in which the fields of a `counterexample`
/// become columns too. The context's format must not be text.
std::string record_line(const Context& context, Json record, std::string_view columns);

}  // namespace tilebase::cli
