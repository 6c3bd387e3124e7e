// The heuristics that a user can name.
#pragma once

#include "tilebase/operations/options.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

inline constexpr auto heuristic_choices =
    std::apply([](auto... names) { return std::array{names..., std::string_view("patterns")}; },
               heuristic_names);

/// A NamedHeuristic is a built-in one, or pattern databases as in "patterns:1,2,3,4/5,6,7,8".
struct NamedHeuristic {
  /// May compute pattern databases, and throws what `Oracle::pattern_heuristic` does.
  [[nodiscard]] Estimator function(const Oracle& oracle) const {
    return user_name.empty() ? estimator(built_in, oracle.goal(), oracle.metric())
                             : oracle.pattern_heuristic(patterns);
  }

  /// Pattern databases are only named there, until `with_patterns` has an oracle for them.
  [[nodiscard]] SearchOptions used_in(SearchOptions options) const {
    options.heuristic = built_in;
    options.user_name = user_name;
    return options;
  }

  Heuristic built_in = Heuristic::manhattan;
  std::string user_name = {};  ///< Empty for a built-in one.
  TilePatterns patterns = {};
};

/// Reads the tiles of one pattern. Throws Unfit.
inline std::vector<int> parse_pattern(std::string_view text) {
  return each_of(split(text, ','), [](std::string_view digits) {
    const std::uint64_t tile = whole_number(digits).value_or(max_board_cells);
    return tile < max_board_cells ? static_cast<int>(tile)
                                  : throw Unfit("tiles as in patterns:1,2,3,4/5,6,7,8");
  });
}

/// Throws Unfit.
inline NamedHeuristic parse_heuristic(std::string_view text) {
  const std::string name = lowercase(replaced(text, " ", ""));
  if (name.starts_with("patterns:")) {
    const std::string tiles = name.substr(name.find(':') + 1);
    return {.user_name = name, .patterns = each_of(split(tiles, '/'), parse_pattern)};
  }
  if (name == "patterns") {
    return {.user_name = name};
  }
  return {static_cast<Heuristic>(choice_index(heuristic_choices, name))};
}

/// Returns the options with the pattern databases that they name, if their search needs any.
inline SearchOptions with_patterns(SearchOptions options, const Oracle& oracle) {
  if (!options.user_name.empty() && is_informed(options.algorithm)) {
    options.user_heuristic = parse_heuristic(options.user_name).function(oracle);
  }
  return options;
}

inline constexpr Option heuristic_option = read_by<parse_heuristic>(
    {"heuristic", "NAME",
     "The estimate of the distance. By default manhattan. hamming means misplaced, and "
     "patterns:1,2,3,4/5,6,7,8 names the tiles of pattern databases.",
     heuristic_choices});

inline NamedHeuristic heuristic_in(const Arguments& given) {
  return given.parsed(heuristic_option, parse_heuristic).value_or(NamedHeuristic());
}

}  // namespace tilebase
