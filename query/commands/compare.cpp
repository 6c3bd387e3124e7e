#include "answering/outputs.hpp"
#include "answering/printer.hpp"
#include "answering/prose.hpp"
#include "commands/commands.hpp"
#include "pictures/pictures.hpp"
#include "tilebase/support/text_table.hpp"

namespace tilebase::cli {

namespace {

constexpr Option growth_chart_option{"svg", "FILE",
                                     "Draw the boards generated against distance, on a log axis."};

std::vector<std::string> text_row(const CostRow& cost) {
  const auto mean = [&](const std::string& value) { return cost.boards > 0 ? value : "-"; };
  return {std::to_string(cost.distance),
          search_name(cost.options),
          with_commas(cost.boards),
          mean(fmt::format("{:.1f}", cost.length)),
          mean(with_commas(std::llround(cost.expanded))),
          mean(with_commas(std::llround(cost.generated))),
          cost.branching_factor ? fmt::format("{:.2f}", *cost.branching_factor) : "-",
          mean(duration_text(cost.seconds)),
          cost.cut_off > 0 ? fmt::format("{} cut off", with_commas(cost.cut_off)) : ""};
}

Exit run_compare(const CommandLine& arguments) {
  Context context(arguments);
  note_unused_reading_options(arguments);
  const auto file = output_file(arguments, growth_chart_option, svg_kind);
  CompareRequest request(arguments);
  request.progress = show_progress;
  const std::vector<CostRow> rows = run(request, context.complete_oracle());
  Printer printer(context, CostRow());
  printer.begin();
  TextTable table({"distance", "<search", "boards", "length", "expanded", "generated", "branching",
                   "time", "<"});
  std::uint64_t cut_off = 0;
  for (const CostRow& row : rows) {
    context.format == Format::text ? table.add(text_row(row)) : printer.print(row);
    cut_off += row.cut_off;
  }
  if (context.format == Format::text) {
    out() += fmt::format("Mean cost of a search to {}:\n\n{}",
                         goal_name(context.goal_alone(), context.metric), table.text());
  }
  if (file) {
    file->finish(cost_svg(context.goal_alone(), request.searches, rows));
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
      .options = CompareRequest::options() + Options{&growth_chart_option, &replace_option},
      .examples = {"tilebase compare --distance 2-24 --svg cost.svg",
                   "tilebase compare --distance 8,12 --algorithms ids,idastar:linear-conflict"},
      .run = run_compare,
      .unused = {&no_parity_check_option}};
}

}  // namespace tilebase::cli
