#include "answering/outputs.hpp"
#include "answering/printer.hpp"
#include "answering/prose.hpp"
#include "commands/commands.hpp"
#include "judging/board_choice.hpp"
#include "pictures/pictures.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {

namespace {

constexpr Option growth_chart_option{"svg", "FILE",
                                     "Draw the boards generated against distance, on a log axis."};

std::vector<std::string> text_row(const CostRow& cost) {
  const auto mean = [&](const std::string& value) { return cost.boards > 0 ? value : "-"; };
  return {cost.goal ? goal_name(*cost.goal) : std::to_string(cost.distance.value()),
          search_name(cost.options),
          with_commas(cost.boards),
          mean(fmt::format("{:.1f}", cost.length)),
          mean(with_commas(std::llround(cost.expanded))),
          mean(with_commas(std::llround(cost.generated))),
          cost.branching_factor ? fmt::format("{:.2f}", *cost.branching_factor) : "-",
          mean(duration_text(cost.seconds)),
          cost.cut_off > 0 ? fmt::format("{} cut off", with_commas(cost.cut_off)) : ""};
}

std::vector<CostRow> on_given_boards(Context& context, const CompareRequest& request,
                                     Printer& printer) {
  context.arguments.note_unused({&distances_option, &per_distance_option, &seed_option}, "with -f");
  const auto groups = read_goal_groups(context, {}, printer);
  std::vector<CostRow> rows;
  for (const GoalGroup& group : groups) {
    const Oracle oracle = context.oracle(group.goal);
    add_rows(request, oracle, group.solvable_boards(), {{}, {}, group.goal}, groups.size(), rows);
  }
  return rows;
}

Exit run_compare(const CommandLine& arguments) {
  Context context(arguments);
  const bool has_boards = arguments.has(file_option);
  arguments.forbid_together(file_option, {&growth_chart_option});
  if (!has_boards) {
    note_no_input(arguments);
  }
  const auto file = output_file(arguments, growth_chart_option, svg_kind);
  CompareRequest request(arguments);
  request.progress = show_progress;
  Printer printer(context,
                  CostRow{{}, {}, only_if(has_boards, blank_last()), request.shows_weight});
  const auto rows = has_boards ? on_given_boards(context, request, printer)
                               : run(request, context.complete_oracle());
  printer.begin();
  TextTable table({has_boards ? "<goal" : "distance", "<search", "boards", "length", "expanded",
                   "generated", "branching", "time", "<"});
  std::uint64_t cut_off = 0;
  for (const CostRow& row : rows) {
    context.format == Format::text ? table.add(text_row(row)) : printer.print(row);
    cut_off += row.cut_off;
  }
  if (context.format == Format::text) {
    out() += fmt::format("Mean cost of a search{}:\n\n{}",
                         has_boards ? "" : " to " + goal_name(context.goal_alone(), context.metric),
                         table.text());
  }
  if (file) {
    file->finish(cost_svg(context.goal_alone(), request.searches, rows));
  }
  if (cut_off > 0) {
    note(fmt::format("the node limit cut off {}, which no mean includes; --max-nodes sets it",
                     counted(cut_off, "run")));
  }
  return cut_off > 0 ? Exit::limit : Exit::ok;
}

}  // namespace

Command compare_command() {
  return {.name = "compare",
          .summary = "Measures the cost of searches, by distance or on given boards.",
          .description =
              "Each search is run on the same random boards, of up to 12 cells, or with -f on "
              "those of a file, of any size.",
          .options = CompareRequest::options() +
                     Options{&growth_chart_option, &replace_option, &file_option} +
                     layout_options(),
          .examples = {"tilebase compare --distance 2-24 --svg cost.svg",
                       "tilebase compare --distance 8,12 --algorithms ids,idastar:linear-conflict"},
          .run = run_compare,
          .unused = {&no_parity_check_option}};
}

}  // namespace tilebase::cli
