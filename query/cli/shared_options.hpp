#pragma once

#include <filesystem>
#include <optional>

#include "cli/arguments.hpp"

namespace tilebase::cli {

// Both programs, tilebase and tilebase-build, have these options.

inline constexpr std::uint64_t max_threads = 256;

inline constexpr std::array<std::string_view, 3> goal_choices{"blank-last", "blank-first",
                                                              "spiral"};

void check_database_name(std::string_view name);

inline constexpr Option db_option{
    .name = "db",
    .value = "FILE",
    .help =
        "The database. By default $TILEBASE_DB, or else tilebase/tilebase.db under "
        "$XDG_DATA_HOME (~/.local/share).",
    .check = check_database_name};
inline constexpr Option goal_option{
    "goal", "GOAL", "A board, or blank-last (the default), blank-first or spiral (or snail).",
    goal_choices};
inline constexpr Option size_option{.name = "size",
                                    .value = "RxC",
                                    .help = "Rows and columns, as in 3x4.",
                                    .check = [](std::string_view text) { Shape::parse(text); }};
inline constexpr Option blank_option{"blank", "SYMBOL", "Read this symbol as the blank."};
inline constexpr Option column_major_option{"column-major", "", "Read boards column by column."};
inline constexpr Option threads_option{
    .name = "threads",
    .value = "N",
    .help = "Use at most N threads. By default, one for each core.",
    .least = 1,
    .most = max_threads};

ReadOptions read_options(const Arguments& arguments);
int threads(const Arguments& arguments);

/// Notes that --blank and --column-major have no effect, unless a goal is given as a board. It is
/// for commands that read no other boards.
void note_unused_reading_options(const Arguments& arguments);

/// Says on standard error what the program is waiting for. It serves as the library's OnWait.
void note_waiting(std::string_view obstacle);

/// Returns where the database is or would be, unless none is named and there is no home folder.
std::optional<std::filesystem::path> database_path(const Arguments& arguments);

}  // namespace tilebase::cli
