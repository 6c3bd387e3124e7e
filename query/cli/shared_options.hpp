#pragma once

#include <filesystem>
#include <optional>

#include "cli/arguments.hpp"
#include "tilebase/notation/read_options.hpp"

namespace tilebase::cli {

// The options that both programs have.

inline constexpr std::array<std::string_view, 3> goal_choices{"blank-last", "blank-first",
                                                              "spiral"};

inline constexpr Option db_option{
    "db", "FILE",
    "The database. By default $TILEBASE_DB, or else tilebase/tilebase.db under "
    "$XDG_DATA_HOME (~/.local/share)."};
inline constexpr Option goal_option{
    "goal", "GOAL", "A board, or blank-last (the default), blank-first or spiral.", goal_choices};
inline constexpr Option size_option{"size", "RxC", "Rows and columns, as in 3x4."};
inline constexpr Option blank_option{"blank", "SYMBOL", "Read this symbol as the blank."};
inline constexpr Option column_major_option{"column-major", "", "Read boards column by column."};
inline constexpr Option threads_option{"threads", "N",
                                       "Use N threads. By default, one for each core."};

inline constexpr std::uint64_t max_threads = 256;

ReadOptions read_options(const Arguments& arguments);
int threads(const Arguments& arguments);

/// From --db or $TILEBASE_DB.
std::optional<std::filesystem::path> named_database(const Arguments& arguments);

/// Nothing if there is no home folder.
std::optional<std::filesystem::path> default_database();

}  // namespace tilebase::cli
