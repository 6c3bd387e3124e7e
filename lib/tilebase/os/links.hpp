#pragma once

#include <algorithm>
#include <filesystem>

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

}  // namespace tilebase
