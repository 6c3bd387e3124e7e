#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "cli/arguments.hpp"
#include "cli/shared_options.hpp"
#include "tilebase/report/records.hpp"

namespace tilebase::cli {

enum class Format : std::uint8_t { text, json, csv, junit };

inline constexpr std::array<std::string_view, 4> format_names{"text", "json", "csv", "junit"};

inline constexpr Option format_option{"format", "NAME",
                                      "JSON is one object a line, and CSV has a header.",
                                      std::span(format_names).first(3)};
/// The commands that judge have this in its place.
inline constexpr Option report_format_option{
    "format", "NAME",
    "JSON is one object a line, CSV has a header, and junit is the XML that CI services read.",
    format_names};
inline constexpr Option notation_option{
    "notation", "NAME",
    "What a move names: the blank's direction (the default), the tile's direction, or the tile.",
    notation_names};

inline constexpr Option compact_option{
    "compact", "", "Write a run of equal moves once, with its length, as in R2U3."};

/// A Context holds what the common options settle: input, output, the goal and the database.
class Context : public Style {
 public:
  static Options options();

  explicit Context(const Arguments& given);

  /// Opens the database once. Throws DatabaseError, or Stopped if `stop` ends a wait for its lock.
  [[nodiscard]] const Tablebase& tablebase(const Stop& stop = {});

  [[nodiscard]] Oracle oracle(const Board& wanted, const Stop& stop = {});

  /// These throw InputError for a size with no complete table. The first is for `goal_alone()`.
  [[nodiscard]] Oracle complete_oracle() { return complete_oracle(goal_alone()); }
  [[nodiscard]] Oracle complete_oracle(const Board& wanted);

  /// Returns the goal for a command that reads no boards, and so cannot take the size from one.
  [[nodiscard]] Board goal_alone() const { return goal.alone(reading.size); }

  /// Puts the text of a path in a string whose memory can be used again.
  void write(const Board& start, const Path& path, std::string& into) const;

  const Arguments& arguments;
  const Format format;
  const ReadOptions reading;
  const GoalChoice goal;
  const int threads;

 private:
  void note_computing(const Board& table_goal) const;

  std::optional<Tablebase> tablebase_;
};

}  // namespace tilebase::cli
