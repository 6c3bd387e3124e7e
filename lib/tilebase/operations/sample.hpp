// The operation `sample`.
#pragma once

#include "tilebase/operations/fields.hpp"
#include "tilebase/operations/options.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

/// Reads ranges that share no distance. Throws Unfit.
inline std::vector<DistanceRange> parse_distance_list(std::string_view text) {
  auto list = parse_ranges(text);
  const auto shared = first_shared_distance(list);  // A board there could be drawn twice.
  return shared ? throw Unfit(fmt::format("each distance once, and {} comes twice", *shared))
                : list;
}

inline constexpr Option distance_option = read_by<parse_distance_list>(
    {"distance", "N|A-B,...",
     "Only boards at this proved distance, or in this range. A list gives the count of each."});
inline constexpr Option walk_option =
    number_option("walk",
                  "Scrambles of N random moves from the goal, none undoing the last. A note tells "
                  "how much nearer they are.",
                  0, max_moves);
inline constexpr Option count_option{"count", "N", "How many boards. By default 10."};
inline constexpr Option all_option{"all", "", "Every such board, in lexicographic order."};
inline constexpr Option unsolvable_option{"unsolvable", "", "Boards that cannot reach the goal."};

inline constexpr auto set_names = std::to_array<std::string_view>({"korf100", "korf-felner50"});
inline constexpr Option set_option{
    "set", "NAME",
    "The boards of a paper, with their goal and published distances. A count takes the first.",
    set_names};

/// Returns words such as " at distance 12".
inline std::string where(DistanceRange range) {
  return range.least == range.most ? fmt::format(" at distance {}", range.least)
                                   : fmt::format(" at distances {} to {}", range.least, range.most);
}

/// A SampleRequest draws boards for a client, which takes them as they come.
struct SampleRequest {
  using Visit = std::function<void(const DrawnBoard&)>;

  static Options options() {
    return {&distance_option,   &walk_option,    &count_option,     &all_option, &seed_option,
            &unsolvable_option, &timeout_option, &max_nodes_option, &set_option};
  }

  SampleRequest(const Arguments& arguments, Shape shape, const Metric& metric) : given(arguments) {
    given.forbid_together(all_option, {&count_option});
    given.forbid_together(unsolvable_option, {&distance_option});
    given.forbid_together(walk_option, {&distance_option, &unsolvable_option, &all_option});
    given.forbid_together(set_option,
                          {&distance_option, &walk_option, &unsolvable_option, &metric_option});
    if (given.has(set_option)) {
      given.note_unused({&seed_option, &all_option, &timeout_option, &max_nodes_option},
                        "with " + given.spell(set_option));
    } else if (all) {
      given.note_unused({&seed_option}, "with " + given.spell(all_option));
    }
    draw.effort = effort_of(given).or_usual_for(shape, metric);
    draw.effort.threads = threads_of(given);
  }

  const Arguments& given;
  DrawOptions draw{given.number(count_option).value_or(DrawOptions().count), seed_of(given)};
  std::optional<std::uint64_t> walk = given.number(walk_option);
  bool all = given.has(all_option);
  std::vector<DistanceRange> ranges =
      given.parsed(distance_option, parse_ranges).value_or(std::vector<DistanceRange>());
  std::uint64_t most = UINT64_MAX;  ///< A list of all the boards is refused if it is longer.
};

/// `which` says where the boards were sought, and may be empty.
inline void warn_of_shortage(const SampleRequest& request, DrawCount drawn,
                             std::string_view which) {
  const bool is_short = !request.all && drawn.boards < request.draw.count;
  if (drawn.boards == 0 && drawn.is_every_one) {
    request.given.warn(fmt::format("there are 0 such boards{}", which));
  } else if (is_short && drawn.is_every_one) {
    request.given.warn(fmt::format("only {} such {}{}; here is every one",
                                   with_commas(drawn.boards),
                                   drawn.boards == 1 ? "board exists" : "boards exist", which));
  } else if (is_short) {
    request.given.warn(
        fmt::format("only {}{} could be found", counted(drawn.boards, "board"), which));
  }
}

/// Returns the published set that is asked for. Throws InputError unless `is_meant` its goal.
inline PublishedBoards run_for_set(const SampleRequest& request,
                                   const std::function<bool(const Board&)>& is_meant) {
  const Arguments& given = request.given;
  PublishedBoards set = published_boards(given.choice(set_option, PublishedSet{}));
  if (!is_meant(set.goal)) {
    throw option_error("{} has its own goal, which is {} on {}",
                       given.spell(set_option, *given.text(set_option)), goal_name(set.goal),
                       to_string(set.goal.shape()));
  }
  if (given.has(count_option)) {
    warn_of_shortage(request, {set.boards.size(), true}, "");
    set.boards.resize(std::min<std::uint64_t>(set.boards.size(), request.draw.count), set.goal);
  }
  return set;
}

/// Draws at the distances, which are one of the request's ranges. With none it makes the scrambles,
/// which come with the moves that undo them, or else draws from all the boards. Those need no
/// table.
inline void run(const SampleRequest& request, const Oracle& oracle,
                std::optional<DistanceRange> distances, const SampleRequest::Visit& visit) {
  const Arguments& given = request.given;
  const std::string which = distances ? where(*distances) : "";
  if (request.walk) {
    const auto pass_on = [&](const Board& board, const Path& back) { visit({board, false, back}); };
    if (const auto boards =
            draw_scrambles(oracle.goal(), *request.walk, request.draw, pass_on, oracle.stop());
        boards < request.draw.count) {
      given.warn("such scrambles gave only " + counted(boards, "different board") +
                 ", so some repeat");
    }
    return;
  }
  if (distances && !request.all) {
    const auto pass_on = [&, is_first = true](const DrawnBoard& next) mutable {
      if (std::exchange(is_first, false) && !next.is_uniform) {
        given.warn("boards" + which +
                   " are too costly to sample uniformly; these come from random scrambles");
      }
      visit(next);
    };
    warn_of_shortage(request, draw_at_distances(oracle, *distances, request.draw, pass_on), which);
    return;
  }
  const auto by_parity =
      given.has(unsolvable_option) ? Population::unsolvable : Population::solvable;
  const Population population = distances ? Population::at_distances(oracle, *distances)
                                          : by_parity(oracle.goal(), oracle.stop());
  if (request.all && population.size() > request.most) {
    throw InputError(
        ErrorCode::too_many,
        "there are too many such boards: the limit of a list is " + with_commas(request.most));
  }
  warn_of_shortage(request, {population.size(), true}, which);
  const auto pass_on = [&](const Board& board) { visit({board}); };
  request.all ? population.for_each(pass_on)
              : population.draw(request.draw.count, request.draw.seed, pass_on);
}

/// Does all that the request asks, for a client that returns the boards as one list.
inline std::vector<Board> run_for_list(SampleRequest& request, const Oracle& oracle) {
  const Arguments& given = request.given;
  if (given.has(set_option)) {
    return run_for_set(request, [&](const Board& goal) { return goal == oracle.goal(); }).boards;
  }
  if (request.all || request.ranges.empty()) {
    given.note_unused({&timeout_option, &max_nodes_option},
                      request.all ? "with " + given.spell(all_option)
                                  : "without " + given.spell(distance_option));
  }
  // A list of this many Boards takes at most about 600 MB. It holds all those of a goal of 10
  // cells.
  const std::uint64_t most = std::min(2'000'000, 32'000'000 / oracle.goal().shape().cell_count());
  const std::size_t draws = std::max<std::size_t>(request.ranges.size(), 1);
  if (request.draw.count > most / draws) {
    given.refuse(count_option, "a whole number up to " + with_commas(most / draws),
                 std::to_string(request.draw.count));
  }
  std::vector<Board> boards;
  for (std::size_t i = 0; i < draws; ++i) {
    request.most = most - boards.size();
    run(request, oracle, request.ranges.empty() ? std::nullopt : std::optional(request.ranges[i]),
        [&](const DrawnBoard& next) { boards.push_back(next.board); });
  }
  return boards;
}

}  // namespace tilebase
