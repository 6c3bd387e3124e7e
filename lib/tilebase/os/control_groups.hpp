#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tilebase::os {

// Linux limits a container or a service by its control group and by each group above that, in
// either of two versions. Other systems have none of the files, and so no limit. `root` holds proc
// and sys.

/// Returns this process's quota of processor time in cores, rounded up.
std::optional<int> cores_of_group(const std::filesystem::path& root = "/");

struct GroupMemory {
  std::uint64_t limit;
  std::uint64_t spare;  ///< Cached files count as spare, since the system can drop them.
};

std::optional<GroupMemory> memory_of_group(const std::filesystem::path& root = "/");

/// Returns all of a small file, or nothing if it cannot be read.
std::string text_of(const std::filesystem::path& file);

/// Returns the number that follows the label on the first line that starts with it.
std::optional<std::uint64_t> number_after(std::string_view label, std::string_view text);

}  // namespace tilebase::os
