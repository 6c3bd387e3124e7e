#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace tilebase {

namespace fs = std::filesystem;

// These four do not throw: a file that cannot be looked at counts as missing.

inline bool file_exists(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(path, unknown);
}

inline bool is_plain_file(const fs::path& path) {
  std::error_code unknown;
  return fs::is_regular_file(path, unknown);
}

inline bool is_link(const fs::path& path) {
  std::error_code unknown;
  return fs::is_symlink(path, unknown);
}

inline std::uint64_t size_or_zero(const fs::path& file) {
  std::error_code unknown;
  const auto size = fs::file_size(file, unknown);
  return unknown ? 0 : size;
}

/// Returns the file behind any symbolic links, whether or not it exists yet.
inline fs::path behind_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code failed;
  for (int links = 0; links < most_links && is_link(path); ++links) {
    path = path.parent_path() / fs::read_symlink(path, failed);
  }
  return fs::absolute(path, failed);
}

/// Returns the canonical path, or an empty one if it leads nowhere.
inline fs::path real_path(const fs::path& path) {
  std::error_code missing;
  return fs::canonical(path, missing);
}

/// Tells whether the path is the folder or lies beneath it. It looks at the names alone.
inline bool is_within(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Tells whether the way to a file passes a symbolic link that lies within one of the canonical
/// folders.
template <typename Paths>
bool has_link_within(const fs::path& way, const Paths& folders) {
  fs::path place = real_path(".");
  for (const fs::path& part : way) {
    const auto holds_place = [&](const auto& folder) { return is_within(place, folder); };
    if (is_link(place / part) && std::ranges::any_of(folders, holds_place)) {
      return true;
    }
    place = real_path(place / part);
  }
  return false;
}

/// Lists as much of a folder as can be read. `failure` says why that is not all.
inline std::vector<fs::directory_entry> entries_of(const fs::path& folder,
                                                   std::error_code& failure) {
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
    entries.push_back(*entry);
  }
  return entries;
}

inline std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::error_code unreadable;
  return entries_of(folder, unreadable);
}

}  // namespace tilebase
