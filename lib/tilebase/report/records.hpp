#pragma once

// The keys of a report stand here once, for the command's JSON and CSV and for Python's objects.

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "tilebase/check/heuristic_check.hpp"
#include "tilebase/report/remedies.hpp"

namespace tilebase {

/// A result is a record: an object of named values, in order.
using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// Bytes that are not UTF-8 become the replacement character.
std::string json_text(const Json& value);

/// Escapes the control characters that JSON allows in a string, and that a terminal would obey.
std::string json_without_controls(std::string_view json);

/// A Style says how a record writes boards and paths.
struct Style {
  Notation notation = Notation::blank;
  bool is_compact = false;  ///< A run of equal moves is written once, with its length.
  bool is_in_rows = false;  ///< A board is never bare digits, which a spreadsheet would change.

  [[nodiscard]] std::string text(const Board& board) const {
    return is_in_rows ? to_rows(board) : to_string(board);
  }
  [[nodiscard]] std::string text(const Board& start, const Path& path) const;
};

inline std::string_view source_of(const Oracle& oracle) {
  return oracle.source() == Source::database ? "database" : "memory";
}

/// Has the keys of `distance`. With `has_path` it has those of `solve`, and with `has_bounds` both
/// bounds too, which it always has if they differ.
Json answer_record(const Style& style, const Oracle& oracle, const Board& board,
                   const Bounds& known, bool has_path, bool has_bounds);

/// Has the keys that `hint` adds to those of `distance`.
Json analysis_record(const Style& style, const Board& board, const Analysis& analysis);

Json grade_record(const Style& style, const Board& goal, const Graded& graded);

/// Returns the heuristic's name, or null if the search uses no heuristic.
Json heuristic_value(const SearchOptions& options);

/// `distance` is the true one, if it is known.
Json search_record(const Style& style, const Board& start, const Board& goal,
                   const SearchOptions& options, const SearchResult& result,
                   std::optional<int> distance);

Json heuristic_record(const Style& style, const HeuristicReport& report);

/// `rerun` is how the user would try the counterexample again.
Json solver_record(const Style& style, const SolverReport& report, const std::string& rerun);

}  // namespace tilebase
