#pragma once

#include <string_view>

#include "cli/arguments.hpp"

namespace tilebase::cli {

// The commands that draw boards at random share these definitions.

inline constexpr Option seed_option{
    "seed", "TEXT",
    "A number or any text. It chooses the boards, alike on every platform. By default 1."};

std::uint64_t seed_of(const Arguments& arguments);

/// No option takes a greater distance than this, which is far beyond what can usually be proved.
inline constexpr std::uint64_t largest_distance = 1000;

/// Reads "12" or "8-20". Throws InputError.
DistanceRange parse_distances(std::string_view text);

/// Reads one of those, or several with commas between, which must not overlap. Throws InputError.
std::vector<DistanceRange> parse_distance_list(std::string_view text);

}  // namespace tilebase::cli
