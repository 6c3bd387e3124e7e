#include <fmt/format.h>

#include "pictures/pictures.hpp"
#include "pictures/svg.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

std::string board_table(const Board& board) {
  const Window window = window_of(board);
  const Shape shape = window.shape;
  std::string html = R"(<table border="0" cellborder="1" cellspacing="0" color="#777777">)";
  for (const Cell cell : shape.cells()) {
    const Tile tile = board.at(window.on(board.shape(), cell));
    const bool blank = tile == Tile::blank;
    html += fmt::format(R"({}<td width="20" height="20" bgcolor="{}">{}</td>{})",
                        shape.column(cell) == 0 ? "<tr>" : "", blank ? "white" : pale,
                        blank ? " " : std::to_string(number(tile)),
                        shape.column(cell) == shape.columns() - 1 ? "</tr>" : "");
  }
  if (const std::string name = window_name(board); !name.empty()) {
    html += fmt::format(R"(<tr><td colspan="{}" border="0">{}</td></tr>)", shape.columns(), name);
  }
  return html + "</table>";
}

std::string caption(const SearchTree& tree, const SearchOptions& options, const Board& goal) {
  const Board& start = tree.nodes.front().board;
  std::string text = fmt::format(
      R"({} from {} to {}{}\n# is the order of expansion, and the solution is bold.)",
      search_name(options), in_a_title(start, to_string(start)), in_a_title(goal, goal_name(goal)),
      is_iterative(options.algorithm) ? ", last iteration" : "");
  if (tree.is_cut()) {
    text += fmt::format(R"(\nThe tree is cut at {} of its {} nodes.)",
                        with_commas(tree.nodes.size()), with_commas(tree.total));
  }
  return text;
}

}  // namespace

std::string tree_dot(const SearchTree& tree, const SearchOptions& options, const Board& goal,
                     Notation notation) {
  std::string dot = fmt::format(R"(digraph search {{
  graph [label="{}", labelloc=t, fontname=Helvetica, bgcolor=white, ordering=out, pad=0.2];
  node [shape=box, style=rounded, margin=0.05, fontname=Helvetica, fontsize=11, color="#999999"];
  edge [fontname=Helvetica, fontsize=11, color="#777777"];
)",
                                caption(tree, options, goal));
  const double weight = takes_weight(options.algorithm) ? options.weight : 1;
  for (std::size_t id = 0; id < tree.nodes.size(); ++id) {
    const SearchTree::Node& node = tree.nodes[id];
    const std::string bold =
        node.on_solution ? fmt::format(R"(, penwidth=3, color="{}")", accent) : "";
    const std::string otherwise = node.board == goal ? "goal" : "not expanded";
    dot += fmt::format(R"(  n{} [label=<<table border="0" cellpadding="1"><tr><td>{}</td></tr>)"
                       "<tr><td>{}</td></tr><tr><td>g={} h={:g} f={:g}</td></tr></table>>{}];\n",
                       id, node.expansion ? fmt::format("<b>#{}</b>", *node.expansion) : otherwise,
                       board_table(node.board), node.g, node.h, node.g + (weight * node.h), bold);
    if (id > 0) {
      const std::string move =
          format_moves(tree.nodes[node.parent].board, Path(node.tiles, node.move), notation);
      dot += fmt::format("  n{} -> n{} [label=\" {}\"{}];\n", node.parent, id, in_runs(move), bold);
    }
  }
  return dot + "}\n";
}

}  // namespace tilebase::cli
