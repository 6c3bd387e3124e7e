// The operation `search`.
#pragma once

#include "tilebase/operations/fields.hpp"
#include "tilebase/operations/heuristics.hpp"

namespace tilebase {

/// Throws Unfit.
inline MoveOrder parse_order(std::string_view text, Notation notation) {
  const auto order = as_order(parse_moves(text, blank_last(), notation).moves);
  return order ? *order : throw Unfit("each of U, D, L and R once");
}

/// Throws Unfit.
inline double parse_weight(std::string_view text) {
  const double weight = finite_number(text);
  return weight >= 0 && weight <= max_weight
             ? weight
             : throw Unfit(fmt::format("a weight from 0 to {}", max_weight));
}

inline constexpr Option algorithm_option{"algorithm", "NAME", "The search to run.",
                                         algorithm_names};

struct NamedSearch {
  Algorithm algorithm;
  std::optional<NamedHeuristic> heuristic = {};
  std::optional<double> weight = {};

  [[nodiscard]] SearchOptions tuned_as(SearchOptions options) const {
    options.algorithm = algorithm;
    options.weight = weight.value_or(options.weight);
    return heuristic ? heuristic->used_in(options) : options;
  }
};

/// Reads "bfs", "astar:manhattan" or "astar:manhattan*1.5". Throws Unfit.
inline NamedSearch parse_search(std::string_view text) {
  const std::string_view name = text.substr(0, text.find('*'));
  const std::size_t colon = name.find(':');
  NamedSearch named{static_cast<Algorithm>(choice_index(algorithm_names, name.substr(0, colon)))};
  try {
    if (colon < name.size()) {
      named.heuristic = parse_heuristic(name.substr(colon + 1));
    }
  } catch (const Unfit& wanted) {
    throw Unfit(fmt::format("after the colon {}", wanted.what()));
  }
  if (name != text) {
    named.weight = takes_weight(named.algorithm)
                       ? parse_weight(text.substr(name.size() + 1))
                       : throw Unfit("a weight only after astar or idastar");
  }
  return named.heuristic && !is_informed(named.algorithm)
             ? throw Unfit("a heuristic only after astar, idastar or greedy")
             : named;
}

inline constexpr Option max_expanded_option{
    "max-nodes", "N",
    "End a search after expanding N boards. By default "
    "4,000,000, or 100,000,000 for ids and idastar; fewer above 16 cells."};
inline constexpr Option no_parity_check_option{
    "no-parity-check", "",
    "Search an unsolvable board to the end, instead of telling it by parity."};

inline constexpr Option order_option{
    .name = "order",
    .value = "MOVES",
    .help = "The order in which moves are tried. By default ULDR, or RDLU for dfs.",
    .check = [](std::string_view text) { parse_order(text, Notation::blank); }};
inline constexpr Option ties_option{
    "ties", "NAME",
    "Which of equally good boards astar, greedy and ucs take first. By default deepest.",
    ties_names};
inline constexpr Option goal_test_option{
    "goal-test", "NAME", "When bfs, dfs, ids and ucs test for the goal. By default on expansion.",
    goal_test_names};

inline constexpr Option weight_option = read_by<parse_weight>(
    {"weight", "W",
     "Use f = g + W * h in astar and idastar. The path may then be W times the shortest."});

/// A SearchRequest asks for one live search of each board.
struct SearchRequest {
  /// Lists the options that tune any algorithm.
  static Options tuning() {
    return {&heuristic_option, &order_option,        &ties_option,
            &goal_test_option, &max_expanded_option, &no_parity_check_option};
  }
  static Options options() { return Options{&algorithm_option, &weight_option} + tuning(); }

  explicit SearchRequest(const Arguments& arguments) : given(arguments) {
    if (const auto order = given.text(order_option)) {
      search.order = parse_order(
          *order, notation_of(given) == Notation::tile ? Notation::tile : Notation::blank);
    }
  }

  /// Takes these searches for the ones to be run, and names each option that none of them uses. By
  /// default that is the one asked for.
  void settle() { settle({{search.algorithm}}); }
  void settle(const std::vector<NamedSearch>& searches) {
    const auto algorithms = each_of(searches, &NamedSearch::algorithm);
    const auto weights = std::ranges::count_if(searches, [](auto& each) { return !!each.weight; });
    const auto own = std::ranges::count_if(searches, [](auto& each) { return !!each.heuristic; });
    shows_weight = shows_weight || weights > 0;
    if (std::ranges::count_if(algorithms, takes_weight) == weights) {
      given.note_unused({&weight_option}, weights > 0 ? "where each search names its own"
                                                      : "except on astar and idastar");
    }
    if (std::ranges::count_if(algorithms, is_informed) == own) {
      given.note_unused({&heuristic_option},
                        own > 0 ? "where each search names its own" : "on bfs, dfs, ids and ucs");
    }
    if (std::ranges::none_of(algorithms, is_best_first)) {
      given.note_unused({&ties_option}, "except on astar, greedy and ucs");
    }
    if (std::ranges::all_of(algorithms, is_informed)) {
      given.note_unused({&goal_test_option}, "except on bfs, dfs, ids and ucs");
    }
  }

  const Arguments& given;
  SearchOptions search =
      heuristic_in(given).used_in({.algorithm = given.choice(algorithm_option, Algorithm::astar),
                                   .ties = given.choice(ties_option, Ties::deepest),
                                   .goal_test = given.choice(goal_test_option, GoalTest::expansion),
                                   .max_nodes = given.number(max_expanded_option),
                                   .parity_check = !given.has(no_parity_check_option),
                                   .weight = given.real(weight_option).value_or(1),
                                   .metric = metric_of(given)});
  bool shows_weight = given.has(weight_option);
};

/// Returns nothing for a search that uses no heuristic.
inline std::optional<std::string_view> heuristic_of(const SearchOptions& options) {
  return only_if(is_informed(options.algorithm), name_of_heuristic(options));
}

struct SearchReport {
  static constexpr const char* python_name = "SearchReport";
  Board board;
  Board goal;
  SearchOptions options;
  SearchResult result = {};
  Answer truth = {};  ///< What the tables know, to show beside the search's own result.
  bool shows_weight = false;
  std::optional<ExpansionBounds> bounds = {};

  /// Above 12 cells the true distance takes a search, which is kept brief.
  void add_truth(const Oracle& oracle) {
    truth = oracle.measure(board, Effort::brief_for(goal.shape()));
    options.stop = oracle.stop();
    bounds = expansion_bounds(board, goal, options, truth.distance);
  }

  void fields(auto& f) const {
    const bool is_solved = result.outcome == Outcome::solved;
    f("board", board);
    f("goal", goal);
    f("algorithm", algorithm_name(options.algorithm));
    f("heuristic", heuristic_of(options));
    f("estimate", result.estimate);
    f("outcome", outcome_name(result.outcome));
    f("length", only_if(is_solved, options.metric.length(board, result.moves)));
    f("moves", only_if(is_solved, Moves{board, result.moves}));
    f("expanded", result.counters.expanded);
    f("generated", result.counters.generated);
    f("enqueued", result.counters.enqueued);
    f("max_frontier", result.counters.max_frontier);
    f("seconds", result.seconds);
    f("distance", truth.distance);
    if (shows_weight || f.medium == Medium::python) {
      f("weight", only_if(takes_weight(options.algorithm), options.weight));
    }
    f("least_expanded", bounds ? std::optional(bounds->least) : std::nullopt);
    f("most_expanded", bounds ? std::optional(bounds->most) : std::nullopt);
  }
};

/// The oracle gives only the goal, and any pattern databases. A client calls `add_truth` next,
/// which it may have to wait for in another way.
inline SearchReport run(const SearchRequest& request, const Oracle& oracle, const Board& board) {
  const SearchResult result = search(board, oracle.goal(), with_patterns(request.search, oracle));
  return {board, oracle.goal(), request.search, result, {}, request.shows_weight};
}

}  // namespace tilebase
