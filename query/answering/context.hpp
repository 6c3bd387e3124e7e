#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "cli/advice.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "tilebase/operations/solve.hpp"
#include "tilebase/support/text.hpp"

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

inline constexpr Option file_option =
    repeatable({"file",
                "FILE",
                "Read boards from FILE, or from standard input for -. May be repeated.",
                {},
                "f"});

/// Returns the last --goal. Earlier ones must be valid too, though they may be of another size.
inline GoalChoice last_goal(const Arguments& arguments, const ReadOptions& reading) {
  GoalChoice last = GoalChoice::parse(arguments.text(goal_option).value_or("blank-last"), reading);
  for (const std::string& text : arguments.all(goal_option)) {
    try {
      GoalChoice::parse(text, reading);
    } catch (const InputError&) {
      GoalChoice::parse(text, {.blank = reading.blank});
    }
  }
  return last;
}

/// A Context holds what the common options settle: input, output, the goal, the metric and the
/// database.
class Context : public Style {
 public:
  static Options options() {
    return {&goal_option,     &size_option, &blank_option,   &column_major_option, &format_option,
            &notation_option, &db_option,   &threads_option, &metric_option};
  }

  /// With a tablebase, it opens none of its own.
  explicit Context(const CommandLine& given, std::optional<Tablebase> shared = {})
      : Style{notation_of(given), given.has(compact_option)},
        arguments(given),
        tablebase_(std::move(shared)) {
    if (is_compact && notation == Notation::number) {
      throw InputError("--compact counts runs of one direction, so it takes no --notation number");
    }
    is_compact = is_compact || (metric.is_multi_tile() && format == Format::text);
    is_in_rows = format == Format::csv;
    if (const auto path = database_path(given)) {
      refuse_output_into(*path, "the database");
    }
  }

  /// Opens the database once. Throws DatabaseError, or Stopped if `stop` ends a wait for its lock.
  [[nodiscard]] const Tablebase& tablebase(const Stop& stop = {}) {
    if (!tablebase_) {
      const auto progress = [](double done) { show_progress("computing a table", done); };
      tablebase_ = Tablebase(
          {.database = arguments.has(db_option) ? database_path(arguments) : find_database(),
           .work = {.threads = threads, .progress = progress, .stop = stop},
           .on_compute = std::bind_front(&Context::note_computing, this),
           .on_wait = note_waiting});
    }
    return *tablebase_;
  }

  [[nodiscard]] Oracle oracle(const Board& wanted, const Stop& stop = {}) {
    return tablebase(stop).oracle(wanted, metric);
  }

  [[nodiscard]] Oracle live(const Board& wanted) const { return Oracle::live(wanted, metric); }

  /// Returns the oracle of `goal_alone()`. Throws InputError for a size with no complete table.
  [[nodiscard]] Oracle complete_oracle() {
    require_complete_table(goal_alone().shape());  // This refusal comes before any of a database.
    return oracle(goal_alone());
  }

  /// Returns the goal for a command that reads no boards, and so cannot take the size from one.
  [[nodiscard]] Board goal_alone() const { return goal.alone(reading.size); }

  const CommandLine& arguments;
  const Format format = arguments.choice(report_format_option, Format::text);
  const ReadOptions reading = read_options(arguments);
  const GoalChoice goal = last_goal(arguments, reading);
  const int threads = threads_of(arguments);
  const Metric metric = metric_of(arguments);

 private:
  void note_computing(const Board& table_goal) const {
    if (!metric.is_single_tile() && capabilities(table_goal.shape()).is_listable) {
      return;  // It is not worth storing.
    }
    const bool is_named = arguments.has(db_option) || !environment("TILEBASE_DB").empty();
    std::string command = "tilebase-build";
    command += is_named ? " --db " + shell_word(database_path(arguments).value().string()) : "";
    // The default build serves every 3x3 goal.
    if (table_goal.shape() != eight_puzzle) {
      command += fmt::format(" --size {} --goal {}", to_string(table_goal.shape()),
                             shell_word(goal_name(table_goal)));
    }
    command += metric.is_single_tile() ? "" : " --metric " + to_string(metric);
    note(fmt::format(
        "no stored table serves {} {}, so one is computed in memory; to store it, run: {}",
        to_string(table_goal.shape()), goal_name(table_goal, metric), command));
  }

  std::optional<Tablebase> tablebase_;
};

}  // namespace tilebase::cli
