#include <iomanip>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "helpers/transcript.hpp"
#include "tilebase/notation/formats.hpp"
#include "tilebase/oracle/population.hpp"
#include "tilebase/oracle/scramble.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

struct Form {
  std::string_view open;
  std::string_view between_cells;
  std::string_view between_rows;
  std::string_view close;
  bool shows_shape = true;
};

constexpr std::array forms{Form{"", " ", " ", "", false},
                           Form{"", ",", ",", "", false},
                           Form{"", "\t", "\t", "", false},
                           Form{"", ";", ";", "", false},
                           Form{"start = (", ", ", ", ", ")", false},
                           Form{"", "，", "，", "", false},
                           Form{"['", "', '", "', '", "']", false},
                           Form{"", " ", "/", ""},
                           Form{"", ",", ";", ""},
                           Form{"[[", ", ", "], [", "]]"},
                           Form{"int b[][4] = {{", ",", "},\n  {", "}};"},
                           Form{"array([[", ", ", "],\n       [", "]], dtype=int8)"},
                           Form{"[[", " ", "]\n [", "]]"},
                           Form{"Puzzle of the day\n", "  ", "\r\n", "\r\n"},
                           Form{"# a comment\n", "\t", " # more\n", ""},
                           Form{"+---+\n| ", " | ", " |\n+---+\n| ", " |\n+---+"},
                           Form{"│", "│", "│\n│", "│"},
                           Form{R"({"id": 7, "Board": ")", " ", "/", R"("})"}};

std::string written(const Board& each, const Form& form, std::string_view blank) {
  std::string text(form.open);
  for (const Cell cell : each.shape().cells()) {
    text += cell == each.blank() ? std::string(blank) : std::to_string(number(each.at(cell)));
    const bool ends_row = each.shape().column(cell) == each.shape().columns() - 1;
    const std::string_view gap = ends_row ? form.between_rows : form.between_cells;
    text += cell == each.shape().cells().back() ? form.close : gap;
  }
  return text;
}

constexpr std::array shapes{Shape(3, 3), Shape(4, 4), Shape(2, 2), Shape(2, 3),
                            Shape(3, 2), Shape(3, 4), Shape(4, 3), Shape(2, 5),
                            Shape(6, 2), Shape(5, 3), Shape(2, 8), Shape(8, 2)};

TEST(Reader, AnyBoardInAnyFormReadsBackAsItself) {
  constexpr std::array blanks{"0", "x", "X", "_", "*", "-", ".", "-1", "None", "null", "__", "00"};
  Random random(3);
  for (const Shape shape : shapes) {
    for (const Board& each : random_boards(blank_last(shape), 40)) {
      for (const Form& form : forms) {
        const std::string text = written(each, form, blanks.at(random.below(blanks.size())));
        const bool needs_size =
            !form.shows_shape && shape != eight_puzzle && shape != fifteen_puzzle;
        ASSERT_THAT(read(text, {.size = needs_size ? std::optional(shape) : std::nullopt}),
                    ElementsAre(to_string(each)))
            << text;
      }
      ASSERT_EQ(Board::parse(to_string(each)), each);
      ASSERT_EQ(Board::parse(fmt::format("{}", fmt::join(draw_board(each), "\n"))), each);
    }
  }
}

TEST(Reader, ALargeBoardInAnyFormReadsBackAsItself) {
  Random random(8);
  for (const Shape shape : {Shape(5, 5), Shape(9, 9), Shape(16, 16), Shape(3, 9), Shape(2, 50),
                            Shape(50, 2), Shape(128, 3), Shape(max_side, max_side)}) {
    const Board each = shuffled_board(shape, random);
    for (const Form& form : forms) {
      const bool needs_size = !form.shows_shape && shape.rows() != shape.columns();
      ASSERT_THAT(read(written(each, form, "_"),
                       {.size = needs_size ? std::optional(shape) : std::nullopt}),
                  ElementsAre(to_string(each)))
          << to_string(shape) << " as " << written(blank_last(), form, "_");
    }
  }
}

TEST(Reader, BoardsInMixedFormsKeepTheirOrder) {
  Random random(4);
  std::string text;
  std::vector<std::string> expected;
  for (const Board& each : random_boards(spiral(), 2000)) {
    text += written(each, forms.at(random.below(forms.size())), "0") +
            (random.below(2) == 0 ? "\n" : "\n\n");
    expected.push_back(to_string(each));
  }
  EXPECT_EQ(read(text), expected);
}

TEST(Reader, ABoardWithOneCellWrongIsNeverReadAsABoard) {
  Random random(5);
  for (const Board& each : random_boards(blank_last(), 300)) {
    for (const Form& form : forms) {
      const std::string text = written(each, form, std::to_string(1 + random.below(8)));
      ASSERT_THAT(read(text), testing::Each(HasSubstr(": "))) << text;
    }
  }
}

TEST(Reader, TheFastPathEqualsTheGrammar) {
  Random random(6);
  for (const Board& each : random_boards(spiral(), 2000)) {
    std::string digits = to_string(each);
    digits[random.below(9)] = static_cast<char>('0' + random.below(10));
    ASSERT_EQ(read(digits), read(digits + ' '));
  }
}

TEST(Reader, ARunOfRowsIsOneBoardOrSquares) {
  EXPECT_THAT(read("1 2 3\n4 5 0\n"), ElementsAre("1 2 3/4 5 0"));
  EXPECT_THAT(read("1 2 3\n4 5 0\n7 8 6\n1 2 3\n4 5 6\n7 0 8"),
              ElementsAre("123450786", "123456708"));
  EXPECT_THAT(read("1 2 3\n4 5 0\nseven 8 6\n"), ElementsAre(is_error(3, "'seven' is not a tile")));
  EXPECT_THAT(read("| 1 | 2 |\n| 3 |   |"), ElementsAre("1 2/3 0"));
  EXPECT_THAT(read("１２３４５６７８０\n123456789abcdef0"),
              ElementsAre("123456780", to_string(blank_last(fifteen_puzzle))));
}

TEST(Reader, ALoneNumberIsASizeOrACount) {
  EXPECT_THAT(read("3\n1 2 3\n4 5 6\n7 8 0"), ElementsAre("123456780"));
  EXPECT_THAT(read("2\n123456780\n123456708"), ElementsAre("123456780", "123456708"));
  EXPECT_THAT(read("4\n1 2 3\n4 5 6\n7 8 0"), ElementsAre(is_error(1, "size line says 4")));
  EXPECT_THAT(read("5\n123456780"), ElementsAre("123456780", is_error(1, "count line says 5")));
}

TEST(Reader, NearlyABoardIsAnErrorAndGoodOnesAroundItAreKept) {
  EXPECT_THAT(read("123456780\n12345678\n1234567o0\n[1,2,3,4,5,6,7,8,0\n123456708"),
              ElementsAre("123456780", is_error(2, "leading 0"), is_error(3, "'o'"),
                          is_error(4, "never closed"), "123456708"));
  EXPECT_THAT(read("1 2 3 4 5 0"), ElementsAre(is_error(1, "2x3 or 3x2")));
  EXPECT_THAT(read("only a title\n"), ElementsAre(is_error(1, "no board")));
}

TEST(Reader, TablesAndRecordsNameTheirFields) {
  EXPECT_THAT(read("id,STATE,Goal\n1,\"2,8,3,1,0,4,7,6,5\",spiral\n2,123456708,\n"),
              ElementsAre("283104765 to 123804765", "123456708"));
  EXPECT_THAT(read("note\tinit\n\"two\nlines\"\t123456708\nx\t1\n"),
              ElementsAre("123456708", StartsWith("4: ")));
  EXPECT_THAT(read("start,state\n123456780,123456708"), ElementsAre(is_error(1, "rename one")));
  EXPECT_THAT(read(R"([{"puzzle": [[1,2],[3,null]]}, {"x": 1}])"),
              ElementsAre("1 2/3 0", is_error(1, "no key")));
}

TEST(Reader, NoRowOfATableIsLostInSilence) {
  EXPECT_THAT(read("board,x\n#N/A,1\n# a, b\n,3\n1.23457E+08,4\n```"),
              ElementsAre(StartsWith("2: "), is_error(4, "empty"), is_error(5, "rounded")));
  EXPECT_THAT(read("id,tiles\n1,123456708\n2,123456078"),
              ElementsAre(is_error(2, "header"), is_error(3, "header")));
}

TEST(Reader, QuotedFieldsFollowTheRfc) {
  EXPECT_THAT(read("name,board\n \"a, \"\"b\"\"\" , \"1,2,3,4,5,6,7,0,8\" \n\"\",123456078"),
              ElementsAre("123456708", "123456078"));
  EXPECT_THAT(read("a;board;b\n\"x;\n\n\"\"y\"\"\";\"1 2\n3 0\";\"\nz\"\n;1;\n"),
              ElementsAre("1 2/3 0", StartsWith("7: ")));
}

TEST(Reader, AStrayQuoteStaysInItsField) {
  for (const char* name : {R"("Easy" one)", R"(5" disk)", R"("a "b" c")", R"("a "b" c, d")",
                           R"("a, b" c)", R"("say "hi"")", R"("a" "b")", R"(""Easy"")"}) {
    EXPECT_THAT(read(fmt::format(
                    "name,board\n{},123456708\ntwo,123456078\n\"hard, really\",867254301", name)),
                ElementsAre("123456708", "123456078", "867254301"))
        << name;
  }
  EXPECT_THAT(read("name,board\n\"Easy\" one,\"1,2,3,4,5,6,7,0,8\""), ElementsAre("123456708"));
  EXPECT_THAT(read("\"Name\" here,board,\"note\"\n\"Easy\" one,123456708"),
              ElementsAre("123456708"));
}

TEST(Reader, AQuoteThatIsNeverClosedSpoilsOneRow) {
  const std::string start = "name,board\n\"Easy,123456708\ntwo,123456078\n\n\"\",1\n";
  EXPECT_THAT(read(start),
              ElementsAre(is_error(2, "never closed"), "123456078", StartsWith("5: ")));
  EXPECT_THAT(
      read(start + "\"hard,\nreally\",867254301"),
      ElementsAre(is_error(2, "never closed"), "123456078", StartsWith("5: "), "867254301"));
  EXPECT_THAT(read("board,name,goal\n283104765,\"Easy,\"spiral\""),
              ElementsAre(is_error(2, "not closed in its field")));
}

TEST(Reader, WhateverItsQuotesEachRowGetsItsBoardOrAnErrorOnItsLine) {
  constexpr std::array names{"plain",         R"("quoted")",   R"("a, b")",     R"("a ""b""")",
                             R"("Easy" one)", R"(5" disk)",    R"("open)",      R"("open, too)",
                             R"("a "b" c")",  R"("say "hi"")", R"( "a" , "b")", R"("")"};
  const auto boards = random_boards(spiral(), 100);
  Random random(7);
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = "name,board,note\n";
    std::vector<testing::Matcher<std::string>> expected;
    for (const Board& each : random.choose(boards, 6)) {
      const auto any_name = [&] { return names.at(random.below(names.size())); };
      const char* name = any_name();
      text += fmt::format("{},{},{}\n", name, to_string(each), any_name());
      expected.push_back(
          testing::AnyOf(to_string(each), StartsWith(fmt::format("{}: ", expected.size() + 2))));
    }
    ASSERT_THAT(read(text), testing::ElementsAreArray(expected)) << text;
  }
}

TEST(Reader, AFieldThatHoldsNoBoardIsQuoted) {
  EXPECT_THAT(read("id,board\n1,pending\n2,123456780\n"),
              ElementsAre(is_error(2, "no board found in 'pending'"), "123456780"));
}

TEST(Reader, ASpoiledLineKeepsItsPlace) {
  for (const char* line : {"1234", "12345", "#N/A", "ABCDEFG_H"}) {
    EXPECT_THAT(read(fmt::format("123456780\n{}\n123456708", line)),
                ElementsAre("123456780", StartsWith("2: "), "123456708"));
  }
  EXPECT_THAT(read("1 2 3\n4 5 0\n7\n"), ElementsAre(is_error(3, "a row of 1 cell")));
  EXPECT_THAT(read(",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,5,6,7,0,8"), ElementsAre("123456708"));
}

TEST(Reader, ASpreadsheetsErrorIsNoComment) {
  for (const char* line : {"#DIV/0!,1,2,3,4,5,6,7,8", "\"#DIV/0!\"", ",#N/A,,", "#ERROR!\t1"}) {
    EXPECT_THAT(read(fmt::format("123456780\n{}\n123456708", line)),
                ElementsAre("123456780", is_error(2, "spreadsheet"), "123456708"));
  }
  EXPECT_THAT(read("board,x\n#N/A\n"), ElementsAre(is_error(2, "spreadsheet")));
  EXPECT_THAT(read("id,board\n#N/A,123456780"), ElementsAre("123456780"));
  EXPECT_THAT(read("# #N/A marks a gap\n123456780"), ElementsAre("123456780"));
}

TEST(Reader, ARejectedRowTakesItsGridWithIt) {
  for (const char* row : {"#REF!,8,6", "7 8 \xe9", "[7 8 6"}) {
    EXPECT_THAT(read(fmt::format("1 2 3\n4 5 0\n{}", row)), ElementsAre(StartsWith("3: ")));
    EXPECT_THAT(read(fmt::format("1 2 3\n4 5 0\n\n{}", row)),
                ElementsAre("1 2 3/4 5 0", StartsWith("4: ")));
    EXPECT_THAT(read(fmt::format("1 2 3\n4 5 0\n7 8 6\n{}", row)),
                ElementsAre("123450786", StartsWith("4: ")));
  }
}

TEST(Reader, BytesThatAreNotUtf8MatterOnlyInABoard) {
  EXPECT_THAT(read("# caf\xe9\n123456780 # \xff"), ElementsAre("123456780"));
  EXPECT_THAT(read("name,board\ncaf\xe9,123456780"), ElementsAre("123456780"));
  EXPECT_THAT(read("1 2 3 4 5 6 7 8 \xe9"), ElementsAre(is_error(1, "UTF-8")));
}

TEST(Reader, StopsAtItsLimits) {
  EXPECT_THAT(read(std::string(max_nesting + 1, '[')), ElementsAre(is_error(1, "nested")));
  EXPECT_THAT(read("123456780\n" + std::string(max_line_bytes + 1, '1')),
              ElementsAre("123456780", is_error(2, "longer than")));
}

// Searching the whole line again at each mark would take many minutes.
TEST(Reader, ALongLineOfMarksTakesLinearTime) {
  EXPECT_THAT(read("a = b" + std::string(4 * mebibyte, ';') + "\n123456780"),
              ElementsAre("123456780"));
  EXPECT_THAT(read(std::string(mebibyte, '%') + ">%\n123456780"), ElementsAre("123456780"));
}

TEST(Reader, LimitsRecordsQuotedInFields) {
  const std::string twice = R"({"board": "{\"board\": \"123456708\"}"})";
  EXPECT_THAT(read(twice), ElementsAre("123456708"));

  std::ostringstream json;
  std::ostringstream csv;
  json << std::quoted(twice);
  csv << std::quoted(twice, '"', '"');
  const auto refused = is_error(1, "more than 2 deep");
  EXPECT_THAT(read(R"({"board": )" + json.str() + "}\n123456780"),
              ElementsAre(refused, "123456780"));
  EXPECT_THAT(read(R"({"board": "123456780", "goal": )" + json.str() + "}"), ElementsAre(refused));
  EXPECT_THAT(read("id,board\n1," + csv.str()), ElementsAre(is_error(2, "more than 2 deep")));
}

TEST(Moves, ReadInEveryNotation) {
  const Board start = board("283104765");
  for (const char* text : {"ULDR", "uldr", "['Up', 'Left', 'Down', 'Right']",
                           "up -> left -> down -> right", "U1 L1,D R"}) {
    EXPECT_EQ(to_string(parse_moves(text, start).moves), "ULDR") << text;
  }
  EXPECT_EQ(to_string(parse_moves("R2U2", start).moves), "RRUU");
  EXPECT_EQ(to_string(parse_moves("DRUL", start, Notation::tile).moves), "ULDR");
  EXPECT_EQ(to_string(parse_moves("8 2 1 8", start, Notation::number).moves), "ULDR");
  for (const char* text : {"UX", "8", "U0", "U99999999999999999999", "upper"}) {
    EXPECT_THROW(parse_moves(text, start), InputError) << text;
  }
}

TEST(Moves, ReadBackAsTheyArePrinted) {
  for (const Board& start : random_boards(spiral(), 200)) {
    const Path path = oracle_for(spiral()).path(start).value();
    for (const Notation notation : {Notation::blank, Notation::tile, Notation::number}) {
      ASSERT_EQ(parse_moves(format_moves(start, path, notation), start, notation).moves, path);
    }
  }
}

}  // namespace
TEST(Reader, APlainListReadsAsItDoesWithoutTheShortcut) {
  const auto outcome = [](const std::string& text) {
    try {
      return to_string(Board::parse(text));
    } catch (const InputError&) {
      return std::string("error");
    }
  };
  EXPECT_EQ(outcome("[8, 6, 7, 2, 5, 4, 3, 0, 1]"), "867254301");
  for (const std::string_view list : {"[8, 6, 7, 2, 5, 4, 3, 0, 1]", "[0,1,2,3,4,5,6,7,8]"}) {
    for (std::size_t at = 0; at < list.size(); ++at) {
      for (const char typed : std::string_view("09_, ]")) {
        std::string text(list);
        text[at] = typed;
        EXPECT_EQ(outcome(text), outcome(' ' + text))
            << text;  // The shortcut takes no space first.
      }
    }
  }
}

}  // namespace tilebase::test
