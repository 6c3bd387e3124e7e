#include "helpers/printed_answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/check/selection.hpp"
#include "tilebase/notation/boards.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::test {
namespace {

/// A Printer fills patterns from a path. In a step's pattern, {n} is its number, {l} its letter,
/// {w} its word, {a} its arrow, {t} its tile, {d} and {v} the tile's direction, and {b} the board
/// after.
class Printer {
 public:
  Printer(const Board& start, const Path& path) : path_(path), boards_(replay(start, path)) {}

  static std::string flat(const Board& board) {
    return fmt::format("{}", fmt::join(board.tiles(), ", "));
  }

  static std::string grid(const Board& board, std::string_view blank = "0") {
    return replaced(fmt::format("{}\n", fmt::join(draw_board(board), "\n")), "_", blank);
  }

  [[nodiscard]] std::string steps(std::string_view pattern, std::string_view between = "") const {
    constexpr std::array words{"Down", "Left", "Right", "Up"};
    constexpr std::array arrows{"↓", "←", "→", "↑"};
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < path_.size(); ++i) {
      const Move move = path_[i];
      parts.push_back(fmt::format(
          fmt::runtime(pattern), fmt::arg("n", i + 1), fmt::arg("l", letter(move)),
          fmt::arg("w", words.at(number(move))), fmt::arg("a", arrows.at(number(move))),
          fmt::arg("t", number(boards_[i].at(boards_[i + 1].blank()))),
          fmt::arg("d", letter(opposite(move))), fmt::arg("v", words.at(number(opposite(move)))),
          fmt::arg("b", flat(boards_[i + 1])), fmt::arg("g", grid(boards_[i + 1]))));
    }
    return fmt::format("{}", fmt::join(parts, between));
  }

  /// Prints every board of the path, with the start.
  template <typename Print>
  [[nodiscard]] std::string boards(Print print) const {
    std::string text;
    for (const Board& board : boards_) {
      text += print(board);
    }
    return text;
  }

  [[nodiscard]] std::vector<PrintedAnswer> as_moves() const {
    const std::string words = steps("'{w}'", ", ");
    return {
        {"among statistics",
         fmt::format("path_to_goal: [{0}]\ncost_of_path: {1}\nnodes_expanded: 10\nsearch_depth: "
                     "{1}\nmax_search_depth: 44\nrunning_time: 0.00188088\n",
                     words, length())},
        {"a list over many lines",
         fmt::format("path = [{}]\ndone in 3 ms\n", steps("'{w}'", ",\n  "))},
        {"in a box",
         fmt::format("+----+\nTotal nodes generated: 93\nPath length: {}\nPath: {}\n+----+\n",
                     length(), steps("{l}"))},
        {"with colours and CRLF",
         fmt::format("\033[32mmoves:\033[0m {}\r\ntime: 0.3\r\n", steps("{l}", " "))},
        {"on one line of statistics",
         fmt::format("nodes=12 moves=[{}] time=0.5s", steps("{l}", ","))},
        {"a length and a word a line", fmt::format("{}\n{}", length(), steps("{w}\n"))},
        {"counted up with no mark", steps("{n} {w}\n")},
        {"a path and its length", fmt::format("{} {}", steps("{l}"), length())},
        {"a tuple", fmt::format("({}, [{}])", length(), words)},
        {"a deque", fmt::format("path: deque([{}])", words)},
        {"before a statistic", steps("{l}") + "\nTime: 0.02s\n"},
        {"tiles and directions", steps("{t}{d}", " ")},
        {"arrows", steps("{a}", " ")},
        {"words between arrows", fmt::format("Solution: {}", steps("{w}", " → "))},
        {"words that end in a word",
         fmt::format("The search took 3 milliseconds\n{}complete\n", steps("{w} -> "))},
        {"JSON", fmt::format(R"({{"board": [{}], "path": [{}], "nodes": 7}})",
                             flat(boards_.front()), steps("\"{w}\"", ", "))},
        {"JSON on many lines", fmt::format("solving\n{{\n  \"result\": {{\n    \"moves\": "
                                           "\"{}\",\n    \"length\": {}\n  }}\n}}\n",
                                           steps("{l}"), length())},
        {"JSON objects", fmt::format(R"({{"steps": [{}]}})",
                                     steps(R"({{"tile": {t}, "direction": "{v}"}})", ", "))},
        {"a Python dict", fmt::format("{{'solved': True, 'moves': [{}], 'expanded': 3}}", words)}};
  }

  [[nodiscard]] std::vector<PrintedAnswer> as_boards() const {
    const int side = boards_.front().shape().rows();
    const std::string ends = fmt::format("initial state: ({})\nfinal state: ({})\n",
                                         flat(boards_.front()), flat(boards_.back()));
    const std::string tuples =
        boards([](const Board& b) { return fmt::format("({})\n", flat(b)); });
    const Board example = with_last_tiles_swapped(boards_.back());
    const std::string minimum = fmt::format("Minimum number of moves = {}\n", length());
    return {
        {"grids with size lines",
         minimum + boards([&](const Board& b) { return fmt::format("{}\n{}\n", side, grid(b)); })},
        {"grids with gaps", minimum + boards([](const Board& b) { return grid(b, " ") + '\n'; })},
        {"grids between arrows",
         boards([](const Board& b) { return "  |\n  v\n" + grid(b, "*"); })},
        {"a board a line", boards([](const Board& b) { return to_string(b) + '\n'; })},
        {"after an echo",
         fmt::format(
             "solvable: YES\n{}length of solution: {}\n{}time complexity: 5 evaluated nodes\n",
             ends, length(), tuples)},
        {"boards between arrows", flat(boards_.front()) + steps(" -> {b}")},
        {"a word and a board a line", steps("{w} {b}\n")},
        {"before an echo", tuples + ends},
        {"after an example", "Enter a board, such as:\n" + grid(example) + "Steps:\n" + tuples},
        {"twice", tuples + tuples},
        {"grids with the tile's moves", grid(boards_.front()) + steps("Move: {v}\n{g}\n")},
        {"boards in JSON",
         fmt::format(R"({{"path": [[{}]{}]}})", flat(boards_.front()), steps(", [{b}]"))}};
  }

  [[nodiscard]] std::vector<PrintedAnswer> as_prose() const {
    const std::string prose =
        "Moving Up first fails, and so does L, L.\nLegal moves:\n- Up\n- Left\n\nLet me try "
        "again.\n1. Down\n2. Up\nThat is no better.\n\n";
    const std::string letters = steps("{l}");
    return {{"a numbered list", "Here is the solution:\n\n" +
                                    steps("{n}. Move the blank **{w}** (swap with {t})\n") +
                                    "\nThe puzzle is already solved then."},
            {"steps by tile", "Steps:\n" + steps("Step {n}: Slide tile {t} {v}\n")},
            {"a numbered list with boards", "Solution:\n" + steps("{n}) {w}: [{b}]\n")},
            {"a numbered list that points to boards", "Solution:\n" + steps("{n}. {w} → [{b}]\n")},
            {"a table", "Solution:\n| Step | Move |\n|---|---|\n" + steps("| {n} | {w} |\n")},
            {"swaps", "Solution:\n" + steps("{n}. Swap the blank with {t} ({w})\n")},
            {"LaTeX", prose + "\\boxed{" + steps("\\text{{{l}}}", " \\rightarrow ") + "}"},
            {"a length and its path",
             fmt::format("{}Answer: {} moves ({}) ✅", prose, length(), steps("{w}", ", "))},
            {"a code fence",
             fmt::format("{}The moves are:\n```text\n{}\n```\n", prose, steps("{l}", " "))},
            {"a last line", fmt::format("{}Answer: {}", prose, letters)},
            {"a bold last line", fmt::format("{}**Final Answer:** `[{}]` ({} moves).", prose,
                                             steps("{w}", ", "), length())},
            {"a heading", fmt::format("{}### Answer\n{}", prose, steps("{n}. {w}\n"))},
            {"tags", fmt::format("<think>{0}Answer: UU</think>{0}I use <answer>...</answer> "
                                 "tags.\n<answer>\n{1}\n</answer>",
                                 prose, letters)},
            {"a box", fmt::format("{}$\\boxed{{\\text{{{}}}}}$", prose, letters)},
            {"JSON in a fence",
             fmt::format("{}```json\n{{\"solution\": [{}]}}\n```", prose, steps("\"{l}\"", ","))}};
  }

 private:
  [[nodiscard]] std::size_t length() const { return path_.size(); }

  Path path_;
  std::vector<Board> boards_;
};

}  // namespace

std::vector<PrintedAnswer> printed_answers(const Board& start, const Path& path) {
  const Printer printer(start, path);
  std::vector<PrintedAnswer> answers = printer.as_moves();
  for (const auto& more : {printer.as_boards(), printer.as_prose()}) {
    answers.insert(answers.end(), more.begin(), more.end());
  }
  return answers;
}

}  // namespace tilebase::test
