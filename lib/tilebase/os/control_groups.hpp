#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/os/os.hpp"
#include "tilebase/os/paths.hpp"

namespace tilebase::os {

/// Returns all of a small file, or nothing if it cannot be read.
inline std::string text_of(const fs::path& file) {
  std::string text;
  std::getline(std::ifstream(file), text, '\0');
  return text;
}

/// Returns the number that follows the label on the first line that starts with it.
inline std::optional<std::uint64_t> number_after(std::string_view label, std::string_view text) {
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(label)) {
      std::istringstream rest(line.substr(label.size()));
      std::int64_t number = 0;
      return rest >> number && number >= 0 ? std::optional<std::uint64_t>(number) : std::nullopt;
    }
  }
  return std::nullopt;
}

/// A container may see only its own part of the tree, so the first parts of the path may be absent.
inline std::vector<fs::path> groups_down_to(std::string_view path, const fs::path& top) {
  while (!path.empty() && !file_exists(fs::path(top) += path)) {
    path.remove_prefix(std::min(path.find('/', 1), path.size()));
  }
  std::vector<fs::path> groups{top};
  for (const fs::path& part : fs::path(path).relative_path()) {
    groups.push_back(groups.back() / part);
  }
  return groups;
}

/// A line is "ID:CONTROLLERS:PATH". Version 1 has a tree for each controller, and comes first.
/// Version 2 has one for all the others, and names none.
inline std::vector<fs::path> groups_for(const std::string& controller, const fs::path& root) {
  std::ifstream lines(root / "proc/self/cgroup");
  for (std::string id, names, path; std::getline(lines, id, ':') &&
                                    std::getline(lines, names, ':') && std::getline(lines, path);) {
    if (names.empty() || (',' + names + ',').find(',' + controller + ',') != std::string::npos) {
      return groups_down_to(path, root / "sys/fs/cgroup" / (names.empty() ? "" : controller));
    }
  }
  return {};
}

// Linux limits a container or a service by its control group and by each group above that, in
// either of two versions. Other systems have none of the files, and so no limit. `root` holds proc
// and sys.

/// Returns this process's quota of processor time in cores, rounded up.
// Version 2 writes no limit as "max", and version 1 as -1 or as an enormous number.
inline std::optional<int> cores_of_group(const fs::path& root = "/") {
  std::optional<int> least;
  for (const fs::path& group : groups_for("cpu", root)) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
      quota = number_after("", text_of(group / "cpu.cfs_quota_us")).value_or(0);
      period = quota > 0 ? number_after("", text_of(group / "cpu.cfs_period_us")).value_or(0) : 0;
    }
    if (period > 0) {
      const auto cores = static_cast<int>((quota + period - 1) / period);
      least = std::min(cores, least.value_or(cores));
    }
  }
  return least;
}

inline std::optional<GroupMemory> memory_of_group(const fs::path& root = "/") {
  constexpr std::uint64_t none = std::uint64_t{1} << 62U;
  GroupMemory least{none, none};
  for (const fs::path& group : groups_for("memory", root)) {
    const std::uint64_t limit =
        std::min(number_after("", text_of(group / "memory.max")).value_or(none),
                 number_after("", text_of(group / "memory.limit_in_bytes")).value_or(none));
    if (limit < none) {
      const std::string usage = text_of(group / "memory.stat");
      const std::uint64_t used =
          number_after("anon ", usage).value_or(0) + number_after("total_rss ", usage).value_or(0);
      least = {std::min(least.limit, limit), std::min(least.spare, limit - std::min(limit, used))};
    }
  }
  return least.limit < none ? std::optional(least) : std::nullopt;
}

}  // namespace tilebase::os
