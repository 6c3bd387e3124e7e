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

/// What the options of every command settle: how to read and print, the goal, and the database.
class Context {
 public:
  static Options options();

  explicit Context(const Arguments& given);

  /// Opens the database when first called. Throws DatabaseError.
  [[nodiscard]] Tablebase& tablebase();

  /// The same, where there is no answer without a database.
  [[nodiscard]] const Database& database();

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
  [[nodiscard]] std::shared_ptr<const Database> open_database() const;
  void note_computing(const Board& table_goal) const;

  std::optional<std::filesystem::path> named_database_;
  std::optional<Tablebase> tablebase_;
};

}  // namespace tilebase::cli
