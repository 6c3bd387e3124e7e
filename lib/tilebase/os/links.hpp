#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

namespace tilebase {

/// Returns the file behind any symbolic links, whether or not it exists yet.
inline std::filesystem::path behind_links(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code failed;
  for (int links = 0; links < most_links && std::filesystem::is_symlink(path, failed); ++links) {
    path = path.parent_path() / std::filesystem::read_symlink(path, failed);
  }
  return std::filesystem::absolute(path, failed);
}

/// Returns the canonical path, or an empty one if it leads nowhere.
inline std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::canonical(path, missing);
}

/// Tells whether the path is the folder or lies beneath it. It looks at the names alone.
inline bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Tells whether the way to a file passes a symbolic link that lies within one of the canonical
/// folders.
template <typename Paths>
bool has_link_within(const std::filesystem::path& way, const Paths& folders) {
  std::filesystem::path place = real_path(".");
  for (const std::filesystem::path& part : way) {
    const auto holds_place = [&](const auto& folder) { return is_within(place, folder); };
    if (std::error_code unknown;
        is_symlink(place / part, unknown) && std::ranges::any_of(folders, holds_place)) {
      return true;
    }
    place = real_path(place / part);
  }
  return false;
}

/// Lists as much of a folder as can be read. `failure` says why that is not all.
inline std::vector<std::filesystem::directory_entry> entries_of(const std::filesystem::path& folder,
                                                                std::error_code& failure) {
  std::vector<std::filesystem::directory_entry> entries;
  for (std::filesystem::directory_iterator entry(folder, failure), end; entry != end;
       entry.increment(failure)) {
    entries.push_back(*entry);
  }
  return entries;
}

inline std::vector<std::filesystem::directory_entry> entries_of(
    const std::filesystem::path& folder) {
  std::error_code unreadable;
  return entries_of(folder, unreadable);
}

}  // namespace tilebase
