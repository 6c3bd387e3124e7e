#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tilebase/error.hpp"

namespace tilebase {

/// The shell command that builds into this database, to which options can be added.
std::string build_command(const std::filesystem::path& path);

/// An error that names the file, the cause, and what to do about a fault of this kind.
DatabaseError database_error(DatabaseError::Fault fault, const std::filesystem::path& path,
                             std::string_view cause = {});

/// Ours or anyone's.
bool is_sqlite_file(const std::filesystem::path& path);

/// Throws DatabaseError unless the file's first bytes are those of a database that we can read.
/// SQLite itself opens empty files and junk without complaint.
void require_our_header(const std::filesystem::path& path);

}  // namespace tilebase
