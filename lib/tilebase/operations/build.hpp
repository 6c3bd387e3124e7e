// The operation `build`.
#pragma once

#include "tilebase/operations/fields.hpp"
#include "tilebase/operations/options.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

inline constexpr Option force_option{"force", "",
                                     "Compute the tables again, even if they are stored."};
inline constexpr Option repair_option{
    "repair", "",
    "Make a damaged database whole, with a table for every goal that it still names."};

inline constexpr Option sizes_option = repeatable(
    read_by<Shape::parse>({"size", "RxC", "Rows and columns, as in 3x4. May be repeated."}));
inline constexpr Option goals_option =
    repeatable({"goal", "GOAL",
                "A board, or blank-last (the default), blank-first or spiral. May be repeated.",
                goal_choices});

/// Returns the goal in each size that it fits, and throws if it fits none. A name fits every size.
inline std::vector<Board> in_each_size(const std::string& text, std::span<const Shape> sizes,
                                       ReadOptions options) {
  if (sizes.empty()) {
    return {GoalChoice::parse(text, options).alone(std::nullopt)};
  }
  std::vector<Board> boards;
  for (const Shape& size : sizes) {
    try {
      options.size = size;
      boards.push_back(GoalChoice::parse(text, options).alone(size));
    } catch (const InputError&) {
      if (boards.empty() && &size == &sizes.back()) {
        throw;
      }
    }
  }
  return boards;
}

struct BuildRequest {
  static Options options() {
    return {&sizes_option,   &goals_option, &force_option,        &repair_option,
            &threads_option, &blank_option, &column_major_option, &metric_option};
  }

  /// Each size gets every goal that fits it, or else its blank-last.
  explicit BuildRequest(const Arguments& arguments) : given(arguments) {
    const auto sizes = each_of(given.all(sizes_option), Shape::parse);
    for (const std::string& text : given.all(goals_option)) {
      std::ranges::copy(in_each_size(text, sizes, read_options(given)),
                        std::back_inserter(build.goals));
    }
    for (const Shape size : sizes) {
      if (std::ranges::count(build.goals, size, &Board::shape) == 0) {
        build.goals.push_back(blank_last(size));
      }
    }
    if (build.goals.empty() && (!build.repair || given.has(metric_option))) {
      build.goals = default_goals();
    }
  }

  const Arguments& given;
  BuildOptions build{.force = given.has(force_option),
                     .repair = given.has(repair_option),
                     .threads = threads_of(given),
                     .metric = metric_of(given)};
};

inline BuildResult run(const BuildRequest& request, const std::filesystem::path& database) {
  BuildResult result = build_database(database, request.build);
  if (result.old_file) {
    request.given.warn(
        fmt::format("the database was made anew; the damaged one is kept as {}, with anything of "
                    "your own that could not be carried over",
                    printable(result.old_file->string())));
  }
  for (const std::string& name : result.left_behind) {
    request.given.warn(fmt::format("your own {} is only in that file", echo(name)));
  }
  return result;
}

}  // namespace tilebase
