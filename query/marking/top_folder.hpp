// An archive that is unpacked often leaves a submission's files a folder or two down.
#pragma once

#include <set>

#include <fmt/format.h>

#include "tilebase/error.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {

/// Lists what a person would see in the folder.
inline std::vector<fs::directory_entry> visible_entries(const fs::path& folder) {
  auto entries = entries_of(folder);
  std::erase_if(entries, [](const fs::path& entry) {
    return entry.filename().string().starts_with('.') || entry.filename() == "__MACOSX";
  });
  return entries;
}

/// Returns the nearest folder that will do, from this one down, and follows no link. Throws
/// InputError if two are equally near.
inline std::optional<fs::path> nearest_folder(const fs::path& folder, const auto& will_do) {
  constexpr int deepest = 3;
  std::set<fs::path> level{folder};
  for (int depth = 0; depth <= deepest; ++depth) {
    std::vector<fs::path> found;
    std::ranges::copy_if(level, std::back_inserter(found), will_do);
    if (found.size() > 1) {
      throw InputError(fmt::format("it holds several submissions, such as {} and {}",
                                   echo(found[0].filename().string()),
                                   echo(found[1].filename().string())));
    }
    if (!found.empty()) {
      return found[0];
    }
    for (const fs::path& each : std::exchange(level, {})) {
      for (const fs::directory_entry& entry : visible_entries(each)) {
        std::error_code unknown;
        is_directory(entry.symlink_status(unknown)) ? void(level.insert(entry)) : void();
      }
    }
  }
  return std::nullopt;
}

/// Returns the folder in which commands with these words are meant to run: one with a file that
/// they name or that their build tool reads, or else the first that holds more than a folder, or
/// just their package, as in `python3 -m puzzle.main`.
inline fs::path top_of(const fs::path& folder, std::vector<std::string_view> words) {
  std::erase_if(words, [](auto word) { return word.starts_with('/') || word.starts_with(".."); });
  for (const std::string_view pair :
       split("make:Makefile make:makefile cmake:CMakeLists.txt cargo:Cargo.toml mvn:pom.xml "
             "gradle:build.gradle go:go.mod",
             ' ')) {
    const auto names = split(pair, ':');
    std::ranges::count(words, names[0]) > 0 ? words.push_back(names[1]) : void();
  }
  std::error_code unknown;
  const auto has_file = [&](const fs::path& each) {
    return std::ranges::any_of(words,
                               [&](auto word) { return is_regular_file(each / word, unknown); });
  };
  const auto has_package_or_more = [&](const fs::path& each) {
    const auto entries = visible_entries(each);
    const auto names_it = [&](auto word) {
      return word.substr(0, word.find_first_of("./")) == entries[0].path().filename();
    };
    return entries.size() != 1 || !is_directory(entries[0].symlink_status(unknown)) ||
           std::ranges::any_of(words, names_it);
  };
  const auto top = nearest_folder(folder, has_file);
  return top ? *top : nearest_folder(folder, has_package_or_more).value_or(folder);
}

}  // namespace tilebase::cli
