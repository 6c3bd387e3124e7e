#include "answering/searching.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

MoveOrder parse_order(std::string_view text, Notation notation) {
  const auto order = as_order(parse_moves(text, blank_last(), notation).moves);
  return order ? *order
               : throw InputError("--order takes each of U, D, L and R once, not " + echo(text));
}

constexpr Option order_option{
    .name = "order",
    .value = "MOVES",
    .help = "The order in which moves are tried. By default ULDR, or RDLU for dfs.",
    .check = [](std::string_view text) { parse_order(text, Notation::blank); }};
constexpr Option ties_option{
    "ties", "NAME", "Which of equally good boards astar and greedy take first. By default deepest.",
    ties_names};
constexpr Option goal_test_option{
    "goal-test", "NAME", "When bfs, dfs and ids test for the goal. By default on expansion.",
    goal_test_names};

std::optional<MoveOrder> move_order(const Context& context) {
  const auto text = context.arguments.text(order_option);
  const Notation notation = context.notation == Notation::tile ? Notation::tile : Notation::blank;
  return text ? std::optional(parse_order(*text, notation)) : std::nullopt;
}

}  // namespace

Options with_search_options(Options options) {
  options.insert(options.end(), {&heuristic_option, &order_option, &ties_option, &goal_test_option,
                                 &max_nodes_option, &no_parity_check_option});
  return options;
}

SearchOptions search_options(const Context& context) {
  const Arguments& arguments = context.arguments;
  return {.algorithm = arguments.choice(algorithm_option, Algorithm::astar),
          .heuristic = arguments.choice(heuristic_option, Heuristic::manhattan),
          .order = move_order(context),
          .ties = arguments.choice(ties_option, Ties::deepest),
          .goal_test = arguments.choice(goal_test_option, GoalTest::expansion),
          .max_nodes = arguments.number(max_nodes_option),
          .parity_check = !arguments.has(no_parity_check_option)};
}

void note_unused_search_options(const Context& context, std::span<const Algorithm> algorithms) {
  if (std::ranges::none_of(algorithms, is_informed)) {
    context.arguments.note_ignored({&heuristic_option}, "on bfs, dfs and ids");
  }
  if (std::ranges::none_of(algorithms, is_best_first)) {
    context.arguments.note_ignored({&ties_option}, "except on astar and greedy");
  }
  if (std::ranges::all_of(algorithms, is_informed)) {
    context.arguments.note_ignored({&goal_test_option}, "except on bfs, dfs and ids");
  }
}

std::string duration_text(double seconds) {
  if (seconds < 1e-3) {
    return fmt::format("{:.0f} us", seconds * 1e6);
  }
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

}  // namespace tilebase::cli
