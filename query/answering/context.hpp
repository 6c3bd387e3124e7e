#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "cli/arguments.hpp"
#include "tilebase/notation/moves.hpp"
#include "tilebase/notation/parse.hpp"
#include "tilebase/oracle/tablebase.hpp"

namespace tilebase::cli {

enum class Format : std::uint8_t { text, json, csv };

inline constexpr std::array<std::string_view, 3> format_names{"text", "json", "csv"};
inline constexpr std::array<std::string_view, 3> notation_names{"blank", "tile", "number"};

inline constexpr Option format_option{
    "format", "NAME", "JSON is one object a line, and CSV has a header.", format_names};
inline constexpr Option notation_option{
    "notation", "NAME",
    "What a move names: the blank's direction (the default), the tile's direction, or the tile.",
    notation_names};

/// What the options of every command settle: how to read and print, the goal, and the database.
class Context {
 public:
  static Options options();

  explicit Context(const Arguments& given);

  /// Opens the database when first called. Throws DatabaseError, or Stopped if it is locked.
  [[nodiscard]] Tablebase& tablebase(const Stop& stop = {});

  /// The same, where there is no answer without a database.
  [[nodiscard]] const Database& database();

  /// Where the database is, or would be. Nothing if none is named and there is no home folder.
  [[nodiscard]] std::optional<std::filesystem::path> database_path() const;

  /// For a command that reads no boards.
  [[nodiscard]] Board goal_alone() const { return goal.alone(reading.size); }

  /// The oracle of that goal. Throws InputError if its size has no complete table.
  [[nodiscard]] Oracle complete_oracle() {
    require_complete_table(goal_alone().shape());
    return tablebase().ready_oracle(goal_alone());
  }

  /// As a record prints it.
  [[nodiscard]] std::string text(const Board& board) const {
    return format == Format::csv ? to_rows(board) : to_string(board);
  }
  [[nodiscard]] std::string text(const Board& start, const Path& path) const {
    return format_moves(start, path, notation);
  }

  const Arguments& arguments;
  const Format format;
  const Notation notation;
  const ReadOptions reading;
  const Goal goal;
  const int threads;

 private:
  [[nodiscard]] std::shared_ptr<const Database> open_database(const Stop& stop) const;
  void note_computing(const Board& table_goal) const;

  std::optional<std::filesystem::path> named_database_;
  std::optional<Tablebase> tablebase_;
};

}  // namespace tilebase::cli
