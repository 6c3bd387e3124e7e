#include "answering/batch.hpp"
#include "answering/prose.hpp"
#include "answering/steps.hpp"
#include "commands/commands.hpp"
#include "exporting/web_files.hpp"
#include "pictures/pictures.hpp"

namespace tilebase::cli {

namespace {

constexpr Option tree_option{"tree", "FILE",
                             "Write the search of one board: as FILE.html, a page that steps "
                             "through it, and otherwise its tree as Graphviz DOT."};
constexpr Option tree_nodes_option = number_option(
    "tree-nodes", "Cut the tree after N nodes. By default 200, or 5,000 on a page.", 1, 100'000);
constexpr Option searches_option = repeatable(
    read_by<parse_search>({"algorithm", "SEARCH",
                           "The search to run: astar, bfs, dfs, ids, idastar, greedy or ucs, "
                           "perhaps with its heuristic and weight, as in astar:misplaced*1.5. If "
                           "it is repeated, each is run, and a page has them side by side.",
                           algorithm_names}));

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

std::string search_text(const Context& context, const SearchReport& report) {
  const auto& [board, goal, options, result, truth, shows_weight, bounds] = report;
  const bool is_solved = result.outcome == Outcome::solved;
  std::string text = headline(context, report) + "\n\n";
  const auto add = [&](std::string_view name, std::string_view value) {
    text += fmt::format("  {:<14}{}\n", name, value);
  };
  add("search", search_name(options));
  if (truth.distance) {
    const bool is_optimal = options.metric.length(board, result.moves) == truth.distance;
    const std::string_view verdict = is_optimal ? " (optimal)" : " (not optimal)";
    add("distance", fmt::format("{}{}", *truth.distance, is_solved ? verdict : ""));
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
  if (context.arguments.has(steps_option) && result.outcome != Outcome::limit) {
    text += is_solved ? drawn_steps(context, board, result.moves) : parity_working(board, goal);
  }
  return text;
}

/// A TreeFile is the file of --tree, if there is one, and takes the searches of one board.
struct TreeFile {
  /// Runs the search, and records it. DOT has room for one, and is written at once.
  SearchReport record(SearchRequest request, const NamedSearch& named, const Question& question) {
    if (constexpr int most_cells = 25;
        is_page && question.board.shape().cell_count() > most_cells) {
      throw InputError(
          "a page draws boards of up to 25 cells; for a larger one give --tree FILE.dot");
    }
    SearchTree tree{.max_nodes = given.number(tree_nodes_option).value_or(is_page ? 5000 : 200),
                    .keeps_all = is_page};
    request.search = named.tuned_as(request.search);
    request.search.tree = file ? &tree : nullptr;
    // An unsolvable board comes with no tables, and its estimate may need them.
    const bool is_given = request.search.user_name.empty();
    const Oracle oracle = is_given ? question.oracle : context.oracle(question.oracle.goal());
    SearchReport report = run(request, oracle, question.board);
    report.add_truth(question.oracle);
    if (tree.is_cut()) {
      note(fmt::format("the tree of {} is cut at {} of its {} nodes; --tree-nodes sets the number",
                       search_name(report.options), with_commas(tree.nodes.size()),
                       with_commas(tree.total)));
    }
    if (is_page) {
      traces.emplace_back(report, question.oracle.with_stop(Stop::after(Seconds(10))),
                          context.notation);
    } else if (file) {
      file->finish(tree_dot(tree, report.options, report.goal, context.notation));
    }
    return report;
  }

  Context& context;
  const CommandLine& given = context.arguments;
  bool is_page = ends_in_any(lowercase(given.text(tree_option).value_or("")), page_kind.extensions);
  std::optional<OutputFile> file =
      output_file(given, tree_option, is_page ? tree_page_kind : dot_kind);
  std::vector<Trace> traces = {};
};

Exit run_search(const CommandLine& arguments) {
  Context context(arguments);
  SearchRequest request(arguments);
  auto searches = each_of(arguments.all(searches_option), parse_search);
  searches.resize(std::max<std::size_t>(searches.size(), 1), {Algorithm::astar});
  request.settle(searches);
  note_unused_steps(context);
  TreeFile tree{context};
  if (!tree.file) {
    arguments.note_unused({&tree_nodes_option}, "without --tree");
  } else if (searches.size() > (tree.is_page ? 4U : 1U)) {
    throw InputError("--tree shows one search, or up to 4 in a file whose name ends in .html");
  }
  Printer printer(context,
                  SearchReport{blank_last(), blank_last(), {}, {}, {}, request.shows_weight});
  const auto answer = [&](const Question& question, std::string& text) {
    Exit exit = Exit::ok;
    for (const NamedSearch& named : searches) {
      const SearchReport report = tree.record(request, named, question);
      context.format == Format::text
          ? void(text += (text.empty() ? "" : "\n") + search_text(context, report))
          : printer.append(text, report, question.kept);
      if (report.result.outcome == Outcome::limit) {
        note(fmt::format("the search of {} reached its limit of {}; --max-nodes sets it",
                         short_form(report.board),
                         counted(report.result.counters.expanded, "expanded board")));
        exit = Exit::limit;
      }
    }
    if (tree.is_page) {
      tree.file->finish(tree_page(tree.traces, context));
    }
    return exit;
  };
  return Batch(context, printer, {answer, true, tree.file ? &tree_option : nullptr}).answer_all();
}

}  // namespace

Command search_command() {
  Options options = SearchRequest::options();
  std::ranges::replace(options, &algorithm_option, &searches_option);
  return {
      .name = "search",
      .operands = "[BOARD]...",
      .summary = "Runs one live search, and counts its work.",
      .description =
          "It is A* unless --algorithm says otherwise. Only --heuristic patterns uses a table. "
          "The true distance is shown beside it, if that is quickly proved.",
      .options = Options{&steps_option, &tree_option, &tree_nodes_option, &replace_option} +
                 options + input_options(),
      .examples = {"tilebase search 283104765 --goal spiral --algorithm bfs",
                   "tilebase search 413726580 --algorithm bfs --algorithm astar --tree tree.html"},
      .run = run_search};
}

}  // namespace tilebase::cli
