#pragma once

// What the formats share. A format is a class whose `read` takes a line, or the lines that brackets
// join, and adds each record to a Pairing as soon as its end is known. It throws InputError if
// reading must stop.

#include <algorithm>
#include <array>

#include "tilebase/notation/pairing.hpp"
#include "tilebase/notation/tokens.hpp"

namespace tilebase {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

// Reading stops, with an error, at input past these limits.
inline constexpr std::size_t max_line_bytes = 16 * mebibyte;
inline constexpr std::size_t max_bracketed_bytes = 32 * mebibyte;
/// A list is scanned again at each level of nesting, so one of over 1 MiB may nest only this deep.
inline constexpr std::size_t max_long_list_nesting = 6;
/// A record's field may hold another record, in quotes that `max_nesting` cannot see into.
inline constexpr int max_record_depth = 2;
/// A JSON record or CSV row with more values than this is an error, and reading goes on.
inline constexpr std::size_t max_record_values = 200'000;

inline constexpr std::string_view nothing_found = "no board found";

/// Tells whether the line starts with `#N/A` or the like, which could pass for a comment or title.
inline bool starts_with_spreadsheet_error(std::string_view line) {
  constexpr std::array errors{"#N/A",  "#VALUE!", "#REF!",   "#DIV/0!", "#NAME?",
                              "#NUM!", "#NULL!",  "#SPILL!", "#CALC!",  "#ERROR!"};
  line = after_any_of(line, " \t,;|\"");
  return line.starts_with('#') &&
         std::ranges::any_of(errors, [&](auto error) { return line.starts_with(error); });
}

}  // namespace tilebase
