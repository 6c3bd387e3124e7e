#include <fmt/ranges.h>

#include "helpers/known.hpp"
#include "helpers/transcript.hpp"
#include "tilebase/support/random.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(SourceCode, OneRuleServesEveryLanguage) {
  for (const char* text : {
           "% A = [1 2 3; 4 5 6; 7 8 0];\nA = [2 8 3; 1 0 4; 7 6 5]; %x\n"
           "goal = [1 2 3; ...\n        8 0 4; ...\n        7 6 5];",
           "start := [9]int{2, 8, 3, 1, 0, 4, 7, 6, 5}\n"
           "var goal = [3][3]int{{1, 2, 3}, {8, 0, 4}, {7, 6, 5}}",
           "final Board board = new Board(new int[] {2, 8, 3, 1, 0, 4, 7, 6, 5}, 31);\n"
           "static final Board GOAL =\n    new Board(new int[][] {{1,2,3}, {8,0,4}, {7,6,5}});",
           "start(state(2,8,3,1,0,4,7,6,5)).\ngoal([1,2,3,8,x,4,7,6,5], easy).",
           "SIZE = (3, 3)\nsolve(start=np.array([2,8,3,1,0,4,7,6,5]).reshape((3, 3)),\n"
           "      goal=[[1, 2, 3], [8, None, 4], [7, 6, 5]], limit=1000)",
           R"({"start": (2, 8, 3, 1, 0, 4, 7, 6, 5), "goal": "spiral"})",
           "(defvar *start* '(2 8 3 1 0 4 7 6 5))\n(defvar *goal* '((1 2 3) (8 0 4) (7 6 5)))",
           "let s: [u8; 9] = [2,8,3,1,0,4,7,6,5];\nconst GOAL: [u8; 9] = [1,2,3,8,0,4,7,6,5];",
           "/* {1,2,3,4,5,6,7,8,0}\n */\nint main() {\n  int start[3][3] = {\n    {2, 8, 3},\n"
           "    {1, 0, 4}, // blank\n    {7, 6, 5}};\n  int goal[] = {1,2,3,8,0,4,7,6,5};\n"
           "  for (int i = 0; i < 3; i++) { printf(\"%d (\", i); }\n}",
       }) {
    EXPECT_THAT(read(text), ElementsAre("283104765 to 123804765")) << text;
  }
}

TEST(SourceCode, MarksOfCommentsMayBeOtherThings) {
  EXPECT_THAT(read("50% done: 1 2 3/* 4 5/7 8 6\nsee data/*.txt\n123456708"),
              ElementsAre("123045786", "123456708"));
  EXPECT_THAT(read("1 2 3 4 5 6 7 % 8", {.blank = "%"}), ElementsAre("123456708"));
  EXPECT_THAT(read("123456708\n/* open\n123456780"),
              ElementsAre("123456708", is_error(2, "never closed")));
}

TEST(SourceCode, AFileThatIsCutShortIsAnError) {
  for (const char* rest : {"start = (4, 7", "[[1, 2, 3], [4", "Exercise (2\n124 053", "{\"id\""}) {
    EXPECT_THAT(read(fmt::format("123456708\n{}", rest)),
                ElementsAre("123456708", is_error(2, "never closed")));
  }
  EXPECT_THAT(read("Boards (set two\n123456708"), ElementsAre("123456708"));
}

TEST(Layouts, AColouredTitleSwallowsNoBoard) {
  EXPECT_EQ(read("\x1b[1;32mStep 1\x1b[0m\n1 2 3\n4 0 5\n7 8 6").back(), "123405786");
}

TEST(Layouts, DashesPartCellsUnlessOneIsTheBlank) {
  EXPECT_THAT(read("1-2-3\n4-x-5\n7-8-6\n1-2-3-4-5-6-7-0-8\n123-456-708\n1234-5786"),
              ElementsAre("123405786", "123456708", "123456708", "123405786"));
}

TEST(Layouts, ANumberUnderALabelIsABoardOnlyWhereOneIsExpected) {
  EXPECT_THAT(read("case 1: 12345\ncase 2: 123456708\ncase 3: 12\nnodes: 12345\nyear = 2024"),
              ElementsAre(is_error(1), "123456708", is_error(3)));
  EXPECT_THAT(read("easy: 123456708\nhard: 86725"), ElementsAre("123456708", is_error(2)));
}

TEST(Layouts, ASizeFieldShapesAFlatBoardIfItFits) {
  EXPECT_THAT(
      read("size,board,goal\n3x2,1 2 3 4 5 0,1 2 3 4 0 5\n8,123456708,\n2,1230,\nbig,1 2/3 0,"),
      ElementsAre("1 2/3 4/5 0 to 1 2/3 4/0 5", "123456708", "1 2/3 0", is_error(5, "'big'")));
  EXPECT_THAT(read(R"({"size": "2x8", "board": [1,2,3,4,5,6,7,0,9,10,11,12,13,14,15,8]})"),
              ElementsAre("1 2 3 4 5 6 7 0/9 10 11 12 13 14 15 8"));
}

TEST(Layouts, FieldsPickTheBoardOutOfEachLine) {
  EXPECT_THAT(read("Korf's 100\nid,tiles,moves\n1,1,2,3,4,5,6,7,0,8,1\n\n2. [2 8 3 1 0 4 7 6 5]\n"
                   "3 1 2\n\"a b\",1,2,3,4,,5,7,8,6\npending",
                   {.fields = FieldRange{2, 10}}),
              ElementsAre("123456708", "283104765", is_error(6, "3 fields"), "123405786",
                          is_error(8, "1 field")));
  EXPECT_THAT(read("7 283104765 123804765 4", {.pairs = true, .fields = FieldRange{2, 3}}),
              ElementsAre("283104765 to 123804765"));
}

/// Draws the board with spaces for its blank, and with the spaces at the end of a line or without.
std::string with_gap(const Board& each, std::string_view between, std::size_t width, bool trims) {
  std::string text;
  for (const Cell cell : each.shape().cells()) {
    const std::string tile = cell == each.blank() ? "" : std::to_string(number(each.at(cell)));
    text += fmt::format("{:>{}}", tile, width);
    if (each.shape().column(cell) + 1 < each.shape().columns()) {
      text += between;
    } else {
      text.resize(trims ? text.find_last_not_of(' ') + 1 : text.size());
      text += '\n';
    }
  }
  return text;
}

TEST(Gaps, AGapIsReadByItsColumn) {
  using Style = std::pair<std::string_view, std::size_t>;
  for (const Shape shape : {eight_puzzle, fifteen_puzzle, Shape(2, 3), Shape(3, 4)}) {
    for (const Board& each : random_boards(blank_last(shape), 100)) {
      for (const auto& [between, width] : {Style(" ", 2), Style("   ", 2), Style("\t", 0),
                                           Style(",", 0), Style(", ", 2), Style("", 1)}) {
        for (const bool trims : {false, true}) {
          const std::string text = with_gap(each, between, width, trims);
          const bool is_legible = width != 1 || shape == eight_puzzle;
          // Nothing shows a gap at the end of a line that has lost its spaces.
          const bool is_lost = trims && between.find_first_of(",\t") == std::string::npos &&
                               shape.column(each.blank()) + 1 == shape.columns();
          if (is_lost) {
            ASSERT_THAT(read(text), testing::Each(testing::HasSubstr(": "))) << text;
          } else if (is_legible) {
            ASSERT_THAT(read(text), ElementsAre(to_string(each))) << text;
          }
        }
      }
    }
  }
}

TEST(Gaps, AFirstRowWithAGapIsNoSizeLine) {
  const auto boards = ElementsAre("530417826", "503417826", "430517826", "513407826");
  const std::string text =
      "5 3  \n4 1 7\n8 2 6\n\n5   3\n4 1 7\n8 2 6\n\n4 3  \n5 1 7\n8 2 6\n\n5 1 3\n4   7\n8 2 6\n";
  EXPECT_THAT(read(text), boards);
  EXPECT_THAT(read(replaced(text, "\n\n", "\n"), {.size = eight_puzzle}), boards);
}

TEST(Gaps, ColumnsThatLeaveADoubtAreAnError) {
  for (const char* text : {"1 2 3\n4  5\n7 8 6", "1 2 3\n4 05\n7 8 6", "2 8 3\n1 4\n7 6 5",
                           "1 5 4\n9  6\n7 3 10\n2 11 8", "1,2,3\n4,5\n7,8,6",
                           "1 2 3 4\n13 14   15\n5 6 7 8\n9 10 11 12"}) {
    EXPECT_THAT(read(text), ElementsAre(is_error(2, "columns"))) << text;
  }
  EXPECT_THAT(read("[[1 2 3]\n [4 5]\n [7 8 6]]"), ElementsAre(is_error(1, "a row of 2")));
  EXPECT_THAT(read("1 2 3\n4 5 6\n7 8"), ElementsAre(is_error(3, "write the blank")));
  EXPECT_THAT(read("1 2 3\n4 5 6\n7 8  "), ElementsAre("123456780"));
}

constexpr std::string_view sixteen_cells = "1,2,3,4,5,6,7,0,9,10,11,12,13,14,15,8";
constexpr const char* two_by_eight = "1 2 3 4 5 6 7 0/9 10 11 12 13 14 15 8";
constexpr const char* four_by_four = "1 2 3 4/5 6 7 0/9 10 11 12/13 14 15 8";

TEST(Records, StateTheirSizeInManyWays) {
  const auto with = [](std::string_view size) {
    return read(fmt::format(R"({{{}, "board": [{}]}})", size, sixteen_cells));
  };
  for (const char* size : {R"("size": "2 x 8")", R"("shape": [2, 8])", R"("Shape": "2X8")",
                           R"("size": "2×8")", R"("rows": 2, "columns": 8)",
                           R"("width": 8, "height": 2.0)", R"("size": 16, "rows": 2, "cols": 8)"}) {
    EXPECT_THAT(with(size), ElementsAre(two_by_eight)) << size;
  }
  for (const char* size : {R"("size": 4)", R"("size": 15)", R"("size": "16")", R"("size": null)"}) {
    EXPECT_THAT(with(size), ElementsAre(four_by_four)) << size;
  }
  for (const char* size : {R"("size": 3)", R"("size": "3x3")", R"("size": "wide")", R"("rows": 2)",
                           R"("shape": [2, 2, 4])", R"("size": "4x4", "rows": 2, "cols": 8)"}) {
    EXPECT_THAT(with(size), ElementsAre(is_error(1, "size"))) << size;
  }
  EXPECT_THAT(read(fmt::format("shape;board\n(2, 8);{}", sixteen_cells), {.size = fifteen_puzzle}),
              ElementsAre(is_error(2, "size")));
}

TEST(Records, ComeAsAMarkdownTable) {
  EXPECT_THAT(read("# Set 1\n\n| **Board** | Goal |\n|:--|--:|\n| `283104765` | spiral |\n| "
                   "12345670 | |\n\nThat is all."),
              ElementsAre("283104765 to 123804765", is_error(6)));
  EXPECT_THAT(read("| note | board |\n|-|-|\n| a \\| b | 123456708 |"), ElementsAre("123456708"));
}

TEST(Records, MayBeAsManyInAnObjectAsInAnArray) {
  std::string text = R"({"puzzles": [)";
  for (int i = 0; i < 25'000; ++i) {
    text += "[1,2,3,4,5,6,7,0,8],";
  }
  EXPECT_THAT(read(text + R"("123456708"]})"),
              testing::AllOf(testing::SizeIs(25'001), testing::Each("123456708")));
}

TEST(SourceCode, AReshapeGivesTheSize) {
  const auto code = [](std::string_view pattern, const ReadOptions& options = {}) {
    return read(fmt::format(fmt::runtime(pattern), sixteen_cells), options);
  };
  for (const char* pattern : {"b = np.array([{}]).reshape(2, 8)", "np.reshape([{}], (2, 8))",
                              "torch.tensor([{}]).view(2,8).tolist()",
                              "b <- matrix(c({}), ncol = 8, nrow = 2, byrow = TRUE)"}) {
    EXPECT_THAT(code(pattern), ElementsAre(two_by_eight)) << pattern;
    EXPECT_THAT(code(pattern, {.size = fifteen_puzzle}), ElementsAre(is_error(1))) << pattern;
  }
  for (const char* pattern : {"np.array([{}]).reshape(r, c)", "np.array([{}]).reshape(2, -1)",
                              "b = [{}]\nb = np.array(b).reshape(2, 8)"}) {
    EXPECT_THAT(code(pattern), ElementsAre(is_error(1))) << pattern;
    EXPECT_THAT(code(pattern, {.size = Shape(2, 8)}), ElementsAre(two_by_eight)) << pattern;
  }
  EXPECT_THAT(code("np.array([{}]).reshape(n, n)"), ElementsAre(four_by_four));
  EXPECT_THAT(read("np.array([1, 2, 3, 4, 0, 5]).reshape(3, 2)"), ElementsAre("1 2/3 4/0 5"));
}

TEST(SourceCode, AListThatIsChangedIsAnError) {
  const ReadOptions by_columns{.column_major = true};
  for (const char* text :
       {"b = np.array([[1, 4, 7], [2, 5, 8], [3, 6, 0]]).T",
        "np.transpose([[1, 4, 7], [2, 5, 8], [3, 6, 0]])", "A = [1 4 7; 2 5 8; 3 6 0]';",
        "A = reshape([1 4 7 2 5 8 3 6 0], 3, 3)", "matrix(c(1,4,7,2,5,8,3,6,0), 3)",
        "np.array([1,4,7,2,5,8,3,6,0]).reshape(3, 3, order='F')",
        "b = [[1, 4, 7], [2, 5, 8], [3, 6, 0]]\nb = list(zip(*b))",
        "b = np.array([[1, 4, 7], [2, 5, 8], [3, 6, 0]])\nstart = b.T",
        "np.array([1,4,7,2,5,8,3,6,0]).reshape(3, 3).T", "np.c_[[1, 4, 7], [2, 5, 8], [3, 6, 0]]",
        "b <- c(1,4,7,2,5,8,3,6,0)\nm <- matrix(b, 3, 3)"}) {
    EXPECT_THAT(read(text, {.size = eight_puzzle}), ElementsAre(is_error(1, "columns"))) << text;
    EXPECT_THAT(read(text, by_columns), ElementsAre("123456780")) << text;
  }
  for (const char* pattern :
       {"b = {}[::-1]", "list(reversed({}))", "np.rot90({})", "b = np.array({}) - 1",
        "np.array({}).cumsum()", "b = [8 - x for x in {}]", "b = {}\nb.reverse()",
        "b = {}\nrandom.shuffle(b)", "b = {}\nb[0], b[1] = b[1], b[0]", "goal = {0}[::-1]\nb = {0}",
        "b = {}\nstart = b[::-1]", "b = 8 - np.array({})", "b = {} %>% rev()",
        "vector<int> b = {};\nstd::reverse(b.begin(), b.end());"}) {
    const std::string text = fmt::format(fmt::runtime(pattern), "[0, 8, 7, 6, 5, 4, 3, 2, 1]");
    EXPECT_THAT(read(text, {.size = eight_puzzle, .column_major = true}),
                ElementsAre(is_error(1, "not run")))
        << text;
  }
  for (const char* pattern :
       {"shuffled = {}", "Board({}).solve()", "b = {}\nprint(len(b))",
        "b = np.array({}, dtype=int).copy()", "for b in [{}]:", "{} - 4 moves",
        "np.array({}).reshape(9)", "A = reshape({}, 3, 3)'"}) {
    EXPECT_THAT(read(fmt::format(fmt::runtime(pattern), "[1, 2, 3, 4, 5, 6, 7, 0, 8]")),
                ElementsAre("123456708"))
        << pattern;
  }
}

TEST(SourceCode, ColumnMajorDoesNotSettleATransposeOfOnlySomeLists) {
  EXPECT_THAT(
      read("start = np.array([[1,4,7],[2,5,0],[3,6,8]]).T\ngoal = [[1,2,3],[4,5,6],[7,8,0]]",
           {.column_major = true}),
      ElementsAre(is_error(2, "some lists")));
}

TEST(SourceCode, AFlatBoardIsNoSquareWhereTheTextSpeaksOfAnotherSize) {
  for (const char* pattern :
       {"Puzzle([{}], rows=2, cols=8)", "Puzzle([{}], shape=(2, 8))", "# size: 2x8\n{}", "2x8\n{}",
        "rows = 2\ncols = 8\nb = [{}]", "int b[2][8] = {{{}}};",
        R"({{"board": [{}], "meta": {{"size": "2x8"}}}})",
        "flat = [{}]\nb = np.array(flat).reshape(2, 8)"}) {
    const std::string text =
        fmt::format(fmt::runtime(pattern), "1,2,3,4,5,6,7,0,9,10,11,12,13,14,15,8");
    EXPECT_THROW(parse_board(text, {}), InputError) << text;
    EXPECT_THAT(read(text, {.size = Shape(2, 8)}), ElementsAre(two_by_eight)) << text;
  }
}

TEST(Cells, MayBeWrittenAsFloats) {
  EXPECT_THAT(read("1.0e+00,2.0e+00,3.0e+00,4.0e+00,5.0e+00,6.0e+00,7.0e+00,0.0e+00,8.0e+00"),
              ElementsAre("123456708"));
  EXPECT_THAT(read("1. 2. 3. 4./5. 6. 7. 0./9.0 1.0E+01 1.1e+01 1.20e+01/13 14 15 8"),
              ElementsAre(four_by_four));
  EXPECT_THAT(read("1 2 3/4 5 6/7 0 8.5e+00"), ElementsAre(is_error(1, "not a tile")));
}

/// A Holder is a way to write many boards. In `item`, {0} is a name, {1} a number and {2} a board.
struct Holder {
  std::string_view open;
  std::string_view item;
  std::string_view between;
  std::string_view close;
};

constexpr std::array holders{
    Holder{"", "board {1}: {2}", "\n", ""},
    Holder{"", "Puzzle {1}\n{2}", "\n\n", ""},
    Holder{"", "case([{2}], {0}). % {1}", "\n", ""},
    Holder{"name,board\n", "{0},\"{2}\"", "\n", ""},
    Holder{"", R"({{"id": {1}, "board": "{2}"}})", "\n", ""},
    Holder{"[", R"({{"board": "{2}"}})", ",\n", "]"},
    Holder{"{\"tests\": [", R"({{"state": "{2}", "name": "{0}"}})", ", ", "]}"},
    Holder{"{\"boards\": [", "\"{2}\"", ", ", "]}"},
    Holder{"{", R"("{0}": {{"board": "{2}"}})", ",\n", "}"},
    Holder{"[", "\"{2}\"", ", ", "]"},
    Holder{"boards = [\n", "  [{2}]", ",\n", "\n]"},
    Holder{"levels = {", "'{0}': '{2}'", ", ", "}"},
    Holder{"void f() {\n", "  Board {0} = new Board(new int[] {{{2}}});", "\n", "\n}"}};

/// Writes the board, and in one case of three with a cell wrong, missing, or several missing.
std::pair<std::string, bool> maybe_spoiled(const Board& each, Random& random) {
  std::vector<int> tiles = each.tiles();
  const std::uint64_t fault = random.below(9);
  if (fault == 0) {
    tiles[0] = tiles[1 + random.below(8)];
  } else if (fault < 3) {
    tiles.resize(fault == 1 ? 8 : 5 + random.below(3));
  }
  return {fmt::format("{}", fmt::join(tiles, ", ")), fault < 3};
}

TEST(Reader, NothingThatHoldsCellsVanishes) {
  const auto boards = random_boards(spiral(), 500);
  Random random(8);
  for (int trial = 0; trial < 100; ++trial) {
    for (const Holder& holder : holders) {
      std::vector<std::string> items;
      std::vector<testing::Matcher<std::string>> expected;
      for (const Board& each : random.choose(boards, 6)) {
        // The last board is sound, and the others are named against the alphabet.
        const auto [text, is_spoiled] = maybe_spoiled(each, random);
        const bool is_last = items.size() == 5;
        const std::string name(3, static_cast<char>('w' - items.size()));
        const std::string cells = is_last ? fmt::format("{}", fmt::join(each.tiles(), " ")) : text;
        items.push_back(fmt::format(fmt::runtime(holder.item), name, items.size() + 1, cells));
        expected.push_back(is_spoiled && !is_last ? testing::Matcher<std::string>(HasSubstr(": "))
                                                  : to_string(each));
      }
      const std::string text =
          fmt::format("{}{}{}", holder.open, fmt::join(items, holder.between), holder.close);
      ASSERT_THAT(read(text), testing::ElementsAreArray(expected)) << text;
    }
  }
}

TEST(Reader, EveryItemOfAListOfBoardsKeepsItsPlace) {
  const auto bad = is_error(1);
  EXPECT_THAT(read(R"(["12345", "123456708", "oops", null, "", [], "867254301"])"),
              ElementsAre(bad, "123456708", bad, bad, bad, bad, "867254301"));
  EXPECT_THAT(read(R"({"tests": [{"id": 1}, {"baord": "123456708"}, "867254301", null]})"),
              ElementsAre(bad, is_error(1, "'baord'"), "867254301", bad));
  EXPECT_THAT(read("[{\"board\": \"123456708\"},\n {\"board\": 12x},\n {\"board\": \"867254301\"}"),
              ElementsAre("123456708", is_error(2, "JSON"), "867254301", is_error(1, "closed")));
  EXPECT_THAT(read("2\n123456708\n123456708\n123456708"), ElementsAre(bad, bad, bad));
}

TEST(Reader, AnObjectMayNameItsBoards) {
  EXPECT_THAT(read(R"({"easy": ["123456708", "123405786"], "hard": ["867254301"]})"),
              ElementsAre("123456708", "123405786", "867254301"));
  EXPECT_THAT(read(R"({"z": "867254301", "m": "12345", "title": "x", "a": [1,2,3,4,5,6,7,0,8]})",
                   {.has_usual_goal = true}),
              ElementsAre("867254301", is_error(1), "123456708"));
  EXPECT_THAT(read(R"({"date": "2024-01-05", "seed": 123456789, "counts": [1, 2, 4, 8, 16, 20],
                       "tables": [{"size": "2x2", "goal": "1 2/3 0"}], "boards": ["123456708"]})"),
              ElementsAre("123456708"));
}

}  // namespace
}  // namespace tilebase::test
