#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "answering/outputs.hpp"
#include "answering/sampling.hpp"
#include "answering/searching.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "pictures/pictures.hpp"
#include "tilebase/support/text.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {
namespace {

struct NamedSearch {
  Algorithm algorithm;
  std::optional<Heuristic> heuristic = {};
};

std::vector<NamedSearch> parse_searches(std::string_view list) {
  constexpr std::size_t most = 12;
  std::vector<NamedSearch> searches;
  for (const std::string_view name : split(list, ',')) {
    const auto parts = split(trimmed(name), ':');
    NamedSearch named{static_cast<Algorithm>(choice_index(algorithm_option, parts.front()))};
    if (parts.size() > (is_informed(named.algorithm) ? 2 : 1) || searches.size() == most) {
      throw InputError(
          fmt::format("--algorithms takes up to {} names such as bfs or astar:manhattan, not {}",
                      most, echo(name)));
    }
    if (parts.size() == 2) {
      named.heuristic = static_cast<Heuristic>(choice_index(heuristic_option, parts.back()));
    }
    searches.push_back(named);
  }
  return searches;
}

void check_distance_list(std::string_view list) {
  std::ranges::for_each(split(list, ','), parse_distances);
}

constexpr Option distances_option{
    .name = "distance",
    .value = "A-B",
    .help = "The distances, as a range or as a list such as 8,12,16. By default 1-20.",
    .check = check_distance_list};
constexpr Option per_distance_option{.name = "count",
                                     .value = "N",
                                     .help = "Boards at each distance. By default 100.",
                                     .least = 1,
                                     .most = Population::max_draws};
constexpr Option algorithms_option{
    .name = "algorithms",
    .value = "LIST",
    .help = "The searches. By default bfs,astar:misplaced,astar:manhattan.",
    .check = [](std::string_view list) { parse_searches(list); }};
constexpr Option growth_chart_option{"svg", "FILE",
                                     "Draw the boards generated against distance, on a log axis."};

constexpr std::string_view compare_columns =
    "distance,algorithm,heuristic,boards,length,expanded,generated,enqueued,seconds,branching_"
    "factor,cut_off";

std::vector<CostSeries> chosen_searches(const Context& context) {
  const Arguments& arguments = context.arguments;
  std::vector<CostSeries> searches;
  std::vector<Algorithm> algorithms;
  bool lacks_a_heuristic = false;
  for (const auto [algorithm, heuristic] : parse_searches(
           arguments.text(algorithms_option).value_or("bfs,astar:misplaced,astar:manhattan"))) {
    SearchOptions options = search_options(context);
    options.algorithm = algorithms.emplace_back(algorithm);
    options.heuristic = heuristic.value_or(options.heuristic);
    searches.push_back({.options = options, .by_distance = {}});
    lacks_a_heuristic = lacks_a_heuristic || (is_informed(algorithm) && !heuristic);
  }
  note_unused_search_options(context, algorithms);
  if (!lacks_a_heuristic && std::ranges::any_of(algorithms, is_informed)) {
    arguments.note_ignored({&heuristic_option}, "where each of --algorithms names its own");
  }
  if (!searches.front().options.order) {
    arguments.note_ignored({&notation_option}, "without --order");
  }
  return searches;
}

std::set<int> chosen_distances(const Arguments& arguments, const Oracle& oracle) {
  const int hardest = static_cast<int>(oracle.histogram().size()) - 1;
  const std::string list =
      arguments.text(distances_option).value_or(fmt::format("1-{}", std::min(20, hardest)));
  std::set<int> distances;
  bool beyond = false;
  for (const std::string_view part : split(list, ',')) {
    const DistanceRange range = parse_distances(part);
    for (int distance = range.least; distance <= std::min(range.most, hardest); ++distance) {
      distances.insert(distance);
    }
    beyond = beyond || range.most > hardest;
  }
  if (beyond) {
    note(fmt::format("no board is more than {} moves from this goal", hardest));
  }
  return distances;
}

void measure(const Context& context, const Oracle& oracle, const std::set<int>& distances,
             std::vector<CostSeries>& searches) {
  const auto count = context.arguments.number(per_distance_option).value_or(100);
  const auto seed = seed_of(context.arguments);
  const auto steps = static_cast<double>(distances.size() * searches.size());
  double done = 0;
  std::size_t short_distances = 0;
  for (const int distance : distances) {
    const auto boards = Population::at_distances(oracle, {distance, distance}).draw(count, seed);
    short_distances += boards.size() < count ? 1 : 0;
    for (CostSeries& series : searches) {
      const std::string label =
          fmt::format("distance {}, {}", distance, search_name(series.options));
      const auto progress = [&](double part) { show_progress(label, (done + part) / steps); };
      series.by_distance[distance] =
          measure_search(boards, oracle.goal(), series.options,
                         {.threads = context.threads, .progress = progress});
      ++done;
    }
  }
  if (short_distances > 0) {
    note(fmt::format("fewer than {} exist at {}, and all of them were used",
                     counted(count, "board"), counted(short_distances, "distance")));
  }
}

Json record_of(int distance, const SearchOptions& options, const SearchCost& cost) {
  const auto mean = [&](double value) { return cost.boards > 0 ? Json(value) : Json(); };
  return {{"distance", distance},
          {"algorithm", algorithm_name(options.algorithm)},
          {"heuristic", heuristic_value(options)},
          {"boards", cost.boards},
          {"length", mean(cost.length)},
          {"expanded", mean(cost.expanded)},
          {"generated", mean(cost.generated)},
          {"enqueued", mean(cost.enqueued)},
          {"seconds", mean(cost.seconds)},
          {"branching_factor", or_null(cost.branching_factor)},
          {"cut_off", cost.cut_off}};
}

std::vector<std::string> text_row(int distance, const SearchOptions& options,
                                  const SearchCost& cost) {
  const auto mean = [&](const std::string& value) { return cost.boards > 0 ? value : "-"; };
  return {std::to_string(distance),
          search_name(options),
          with_commas(cost.boards),
          mean(fmt::format("{:.1f}", cost.length)),
          mean(with_commas(std::llround(cost.expanded))),
          mean(with_commas(std::llround(cost.generated))),
          cost.branching_factor ? fmt::format("{:.2f}", *cost.branching_factor) : "-",
          mean(duration_text(cost.seconds)),
          cost.cut_off > 0 ? fmt::format("{} cut off", with_commas(cost.cut_off)) : ""};
}

/// Prints the costs, and returns the number of runs that were cut off.
std::uint64_t print(const Context& context, const std::set<int>& distances,
                    const std::vector<CostSeries>& searches) {
  TextTable table({"distance", "<search", "boards", "length", "expanded", "generated", "branching",
                   "time", "<"});
  std::string records = context.format == Format::csv ? std::string(compare_columns) + '\n' : "";
  std::uint64_t cut_off = 0;
  for (const int distance : distances) {
    for (const auto& [options, costs] : searches) {
      table.add(text_row(distance, options, costs.at(distance)));
      records +=
          record_line(context, record_of(distance, options, costs.at(distance)), compare_columns);
      cut_off += costs.at(distance).cut_off;
    }
  }
  out() += context.format == Format::text
               ? fmt::format("Mean cost of a search to {}:\n\n{}", goal_name(context.goal_alone()),
                             table.text())
               : records;
  return cut_off;
}

Exit run_compare(const Arguments& arguments) {
  Context context(arguments);
  note_unused_reading_options(arguments);
  const auto file = output_file(arguments, growth_chart_option, svg_kind);
  auto searches = chosen_searches(context);
  const Oracle oracle = context.complete_oracle();
  const auto distances = chosen_distances(arguments, oracle);
  measure(context, oracle, distances, searches);
  const std::uint64_t cut_off = print(context, distances, searches);
  if (file) {
    file->finish(cost_svg(oracle.goal(), searches));
  }
  if (cut_off == 0) {
    return Exit::ok;
  }
  note(fmt::format("the node limit cut off {}, which no mean includes; --max-nodes sets it",
                   counted(cut_off, "run")));
  return Exit::limit;
}

}  // namespace

Command compare_command() {
  return {
      .name = "compare",
      .operands = "",
      .summary = "Measures the cost of searches against distance.",
      .description = "Each search is run on the same random boards. It works on up to 12 cells.",
      .options = with_search_options({&distances_option, &per_distance_option, &seed_option,
                                      &algorithms_option, &growth_chart_option, &replace_option}),
      .examples = {"tilebase compare --distance 2-24 --svg cost.svg",
                   "tilebase compare --distance 8,12 --algorithms ids,idastar:linear-conflict"},
      .run = run_compare,
      .unused = {&no_parity_check_option}};
}

}  // namespace tilebase::cli
