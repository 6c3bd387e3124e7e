// The operation `compare`.
#pragma once

#include <set>

#include "tilebase/operations/search.hpp"

namespace tilebase {

inline constexpr std::size_t max_searches = 12;

/// Reads a list such as "bfs,astar:manhattan". A comma before a digit is one between the tiles of a
/// pattern. Throws Unfit.
inline std::vector<NamedSearch> parse_searches(std::string_view list) {
  std::vector<std::string> names;
  for (const std::string_view part : each_of(split(list, ','), trimmed)) {
    const bool is_tile = !names.empty() && !part.empty() && is_digit(part.front());
    (is_tile ? names.back().append(",") : names.emplace_back()).append(part);
  }
  return names.size() <= max_searches ? each_of(names, parse_search)
                                      : throw Unfit(fmt::format("up to {} searches", max_searches));
}

inline constexpr Option distances_option =
    read_by<parse_ranges>({"distance", "A-B",
                           "The distances, as a range or as a list such as 8,12,16. By default "
                           "1-20, or with costs twenty spread as widely."});
inline constexpr Option per_distance_option =
    number_option("count", "Boards at each distance. By default 100.", 1, Population::max_draws);
inline constexpr Option algorithms_option = read_by<parse_searches>(
    {"algorithms", "LIST",
     "The searches, each as in bfs, astar:manhattan or astar:manhattan*1.5. By default "
     "bfs,astar:misplaced,astar:manhattan, with ucs for bfs if moves have costs."});

struct CompareRequest {
  static Options options() {
    return Options{&distances_option, &per_distance_option, &seed_option, &algorithms_option} +
           SearchRequest::tuning();
  }

  explicit CompareRequest(const Arguments& arguments) : given(arguments) {
    SearchRequest tuned(given);
    const std::string blind = tuned.search.metric.has_costs() ? "ucs" : "bfs";
    const auto named = parse_searches(
        given.text(algorithms_option).value_or(blind + ",astar:misplaced,astar:manhattan"));
    searches = each_of(named, [&](const NamedSearch& each) { return each.tuned_as(tuned.search); });
    tuned.settle(named);
    shows_weight = tuned.shows_weight;
    if (!tuned.search.order && !notation_shapes_metric(given)) {
      given.note_unused({&notation_option}, "without " + given.spell(order_option));
    }
  }

  /// Returns the distances asked for, as far as the boards go.
  [[nodiscard]] std::set<int> distances(std::span<const std::uint64_t> histogram) const {
    constexpr int usual_count = 20;
    const int hardest = static_cast<int>(histogram.size()) - 1;
    std::set<int> all;
    if (!given.has(distances_option)) {
      const int last =
          searches.front().metric.has_costs() ? 2 * hardest / 3 : std::min(usual_count, hardest);
      for (int i = 0; i < usual_count; ++i) {
        const auto from = histogram.begin() + 1 + (i * last / usual_count);
        all.insert(static_cast<int>(std::find_if(from, histogram.end(), std::identity()) -
                                    histogram.begin()));
      }
      return all;
    }
    const auto ranges = given.parsed(distances_option, parse_ranges).value();
    for (const DistanceRange range : ranges) {
      for (int distance = range.least; distance <= std::min(range.most, hardest); ++distance) {
        histogram[distance] > 0 ? void(all.insert(distance)) : void();
      }
    }
    if (std::ranges::max(ranges, {}, &DistanceRange::most).most > hardest) {
      given.warn(fmt::format("no board is more than {} from this goal",
                             describe_length(hardest, searches.front().metric)));
    } else if (all.empty()) {
      given.warn("no board is at such a distance");
    }
    return all;
  }

  const Arguments& given;
  std::uint64_t count = given.number(per_distance_option).value_or(100);
  std::vector<SearchOptions> searches;
  bool shows_weight = false;
  std::function<void(std::string_view step, double fraction)> progress;
};

/// The report of `compare` is a CostRow for each distance and search, in that order. For boards
/// that are given, their goal takes the place of the distance.
struct CostRow : SearchCost {
  std::optional<int> distance = {};
  std::optional<Board> goal = {};
  bool shows_weight = false;
  SearchOptions options = {};

  void fields(auto& f) const {
    f("distance", distance);
    f("algorithm", algorithm_name(options.algorithm));
    f("heuristic", heuristic_of(options));
    f("boards", boards);
    f("length", only_if(boards > 0, length));
    f("expanded", only_if(boards > 0, expanded));
    f("generated", only_if(boards > 0, generated));
    f("enqueued", only_if(boards > 0, enqueued));
    f("seconds", only_if(boards > 0, seconds));
    f("branching_factor", branching_factor);
    f("cut_off", cut_off);
    if (shows_weight) {
      f("weight", only_if(takes_weight(options.algorithm), options.weight));
    }
    if (goal) {
      f("goal", goal);
    }
  }
};

/// Adds a row like `kind` for each search on these solvable boards, which are one of so many
/// groups.
inline void add_rows(const CompareRequest& request, const Oracle& oracle,
                     std::span<const Board> boards, CostRow kind, std::size_t groups,
                     std::vector<CostRow>& rows) {
  const auto steps = static_cast<double>(groups * request.searches.size());
  kind.shows_weight = request.shows_weight;
  // A fault in the last one's patterns must not come after minutes of the others.
  for (const SearchOptions& options :
       each_of(request.searches, [&](const auto& each) { return with_patterns(each, oracle); })) {
    const std::string step =
        (kind.distance ? fmt::format("distance {}, ", *kind.distance) : "") + search_name(options);
    const auto progress = [&](double part) {
      request.progress(step, (static_cast<double>(rows.size()) + part) / steps);
    };
    const WorkOptions work{threads_of(request.given), request.progress ? progress : Progress()};
    static_cast<SearchCost&>(kind) = measure_search(boards, oracle.goal(), options, work);
    kind.options = request.searches[rows.size() % request.searches.size()];
    rows.push_back(kind);
  }
}

/// Draws the boards. The oracle must have a complete table.
inline std::vector<CostRow> run(const CompareRequest& request, const Oracle& oracle) {
  const auto distances = request.distances(oracle.histogram());
  std::vector<CostRow> rows;
  std::size_t short_distances = 0;
  for (const int distance : distances) {
    const auto boards = Population::at_distances(oracle, {distance, distance})
                            .draw(request.count, seed_of(request.given));
    short_distances += boards.size() < request.count ? 1 : 0;
    add_rows(request, oracle, boards, {{}, distance}, distances.size(), rows);
  }
  if (short_distances > 0) {
    request.given.warn(fmt::format("fewer than {} exist at {}, and all of them were used",
                                   counted(request.count, "board"),
                                   counted(short_distances, "distance")));
  }
  return rows;
}

}  // namespace tilebase
