#include "answering/batch.hpp"
#include "answering/prose.hpp"
#include "answering/steps.hpp"
#include "commands/commands.hpp"
#include "pictures/pictures.hpp"

namespace tilebase::cli {

namespace {

constexpr Option tree_option{"tree", "FILE", "Write the search tree of one board as Graphviz DOT."};
constexpr Option tree_nodes_option{.name = "tree-nodes",
                                   .value = "N",
                                   .help = "Cut the tree after N nodes. By default 200.",
                                   .least = 1,
                                   .most = 100'000};

std::string headline(const Context& context, const SearchReport& report) {
  const std::string ends = ends_of(report.board, report.goal);
  const Path& moves = report.result.moves;
  if (report.result.outcome != Outcome::solved) {
    return (report.result.outcome == Outcome::limit ? "limit: no path found yet "
                                                    : "unsolvable: no moves lead ") +
           ends;
  }
  return fmt::format("{} {}{}{}",
                     describe_length(context.metric.length(report.board, moves), context.metric),
                     ends, moves.empty() ? "" : ": ",
                     abbreviate_moves(report.board, moves, context.notation, context.metric));
}

std::string figures(const SearchReport& report) {
  const auto& [board, goal, options, result, truth, shows_weight, bounds] = report;
  const std::optional<int> distance = truth.distance;
  std::string text;
  const auto add = [&](std::string_view name, std::string_view value) {
    text += fmt::format("  {:<14}{}\n", name, value);
  };
  add("search", search_name(options));
  if (distance) {
    const bool solved = result.outcome == Outcome::solved;
    const std::string_view verdict =
        options.metric.length(board, result.moves) == distance ? " (optimal)" : " (not optimal)";
    add("distance", fmt::format("{}{}", *distance, solved ? verdict : ""));
  }
  if (result.estimate) {
    add("estimate", std::to_string(*result.estimate));
  }
  add("expanded", with_commas(result.counters.expanded) +
                      (bounds ? fmt::format(" ({} to {} in any order)", with_commas(bounds->least),
                                            with_commas(bounds->most))
                              : ""));
  add("generated", with_commas(result.counters.generated));
  add("enqueued", with_commas(result.counters.enqueued));
  add("max frontier", with_commas(result.counters.max_frontier));
  add("time", duration_text(result.seconds));
  return text;
}

std::string search_text(const Context& context, const SearchReport& report, bool draws_steps) {
  const SearchResult& result = report.result;
  std::string text = fmt::format("{}\n\n{}", headline(context, report), figures(report));
  if (draws_steps && result.outcome != Outcome::limit) {
    text += result.outcome == Outcome::solved ? drawn_steps(context, report.board, result.moves)
                                              : parity_working(report.board, report.goal);
  }
  return text;
}

Exit run_search(const CommandLine& arguments) {
  Context context(arguments);
  SearchRequest request(arguments);
  request.note_unused();
  const bool draws_steps = wants_steps(context);
  const auto file = output_file(arguments, tree_option, dot_kind);
  SearchTree tree{.max_nodes =
                      arguments.number(tree_nodes_option).value_or(SearchTree().max_nodes)};
  request.search.tree = file ? &tree : nullptr;
  if (!file) {
    arguments.note_unused({&tree_nodes_option}, "without --tree");
  }
  Printer printer(
      context, SearchReport{blank_last(), blank_last(), {}, {}, {}, arguments.has(weight_option)});
  const auto answer = [&](const Question& question, std::string& text) {
    SearchReport report = run(request, question.board, question.oracle.goal());
    if (file) {
      file->finish(tree_dot(tree, report.options, report.goal, context.notation));
    }
    if (tree.total > tree.nodes.size()) {
      note(fmt::format("the tree is cut at {} of its {} nodes; --tree-nodes sets the number",
                       with_commas(tree.nodes.size()), with_commas(tree.total)));
    }
    report.add_truth(question.oracle);
    context.format == Format::text ? void(text += search_text(context, report, draws_steps))
                                   : printer.append(text, report, question.kept);
    if (report.result.outcome != Outcome::limit) {
      return Exit::ok;
    }
    note(fmt::format("the search of {} reached its limit of {}; --max-nodes sets it",
                     short_form(report.board),
                     counted(report.result.counters.expanded, "expanded board")));
    return Exit::limit;
  };
  return Batch(context, printer, {answer, true, file ? &tree_option : nullptr}).answer_all();
}

}  // namespace

Command search_command() {
  return {
      .name = "search",
      .operands = "[BOARD]...",
      .summary = "Runs one live search, and counts its work.",
      .description =
          "It is A* unless --algorithm says otherwise. The search uses no table, and "
          "the true distance is shown beside it, if that is quickly proved.",
      .options = Options{&steps_option, &tree_option, &tree_nodes_option, &replace_option} +
                 SearchRequest::options() + input_options(),
      .examples = {"tilebase search 283104765 --goal spiral --algorithm bfs",
                   "tilebase search 283164705 --goal spiral --heuristic misplaced --tree tree.dot"},
      .run = run_search};
}

}  // namespace tilebase::cli
