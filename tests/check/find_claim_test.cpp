#include <fmt/format.h>
#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "helpers/printed_answers.hpp"
#include "tilebase/check/grade.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase::test {
namespace {

std::string_view verdict_on_text(const Board& goal, const Board& start, std::string_view text,
                                 const AnswerFormat& format = {}) {
  const Oracle oracle = oracle_for(goal);
  return to_string(grade(oracle, start, find_claim(oracle, start, text, format)).verdict.value());
}

/// The only optimal path of this board is ULDR.
std::string_view verdict_on_uldr(std::string_view text, const AnswerFormat& format = {}) {
  return verdict_on_text(spiral(), board("283104765"), text, format);
}

std::vector<Board> near_and_far(const Board& goal) {
  std::vector<Board> boards = oracle_for(goal).boards_at({.most = 2});
  std::ranges::copy(random_boards(goal, 8), std::back_inserter(boards));
  return boards;
}

TEST(FindClaim, ReadsAnOptimalPathInEveryForm) {
  for (const Board& goal : {blank_last(), spiral(), blank_first({2, 4})}) {
    for (const Board& start : near_and_far(goal)) {
      for (const auto& [form, text] :
           printed_answers(start, oracle_for(goal).path(start).value())) {
        EXPECT_EQ(verdict_on_text(goal, start, text), "optimal") << form << '\n' << text;
      }
    }
  }
}

TEST(FindClaim, LosesNoMoveOfALongerPath) {
  const Oracle oracle = oracle_for(blank_last());
  Random random(3);
  for (const Board& start : random_boards(oracle.goal(), 30)) {
    Path path = oracle.path(start).value();
    const auto place = static_cast<std::ptrdiff_t>(random.below(path.size() - 1));
    path.insert(path.begin() + place, {path[place], opposite(path[place])});
    for (const auto& [form, text] : printed_answers(start, path)) {
      ASSERT_EQ(to_string(find_claim(oracle, start, text).moves), to_string(path)) << form << '\n'
                                                                                   << text;
    }
  }
}

TEST(FindClaim, ReadsTheFifteenPuzzle) {
  const Board goal = blank_last(fifteen_puzzle);
  const Board start = follow_path(goal, parse_moves("UUULLDLD", goal).moves).board;
  for (const auto& [form, text] : printed_answers(start, parse_moves("URURRDDD", start).moves)) {
    EXPECT_EQ(find_claim(Oracle::live(goal), start, text).moves,
              parse_moves("URURRDDD", start).moves)
        << form;
  }
}

TEST(FindClaim, AnOptimalLastLineAlwaysCounts) {
  for (const char* text :
       {"path: UUUU\nULDR", "path: UUUU\n4", "Answer: DDD\nup left down right", "no solution\n4"}) {
    EXPECT_EQ(verdict_on_uldr(text), "optimal") << text;
  }
  EXPECT_EQ(verdict_on_text(blank_last(), board("123456708"), "-1\n123456780\n123456708",
                            {.kind = AnswerKind::boards}),
            "optimal");
  for (const char* text : {"", "path: UD\n-----", "> ", "[]"}) {
    EXPECT_EQ(verdict_on_text(spiral(), spiral(), text), "optimal") << text;
  }
}

TEST(FindClaim, NeverChoosesTheReadingThatIsRight) {
  for (const char* text :
       {"I considered ULDR.\nAnswer: ULDD", "Solution: ULDR\n<answer>ULDD</answer>",
        "1. U\n2. L\n3. D\n4. R\nFinal answer: ULDD", "Maybe ULDR works.\n```\nULDD\n```",
        "Solved in 4 moves: ULDD", "4\nUp\nLeft\nDown\nDown"}) {
    EXPECT_EQ(verdict_on_uldr(text), "wrong-end") << text;
  }
  EXPECT_EQ(verdict_on_uldr("8U 2R 1U 8L"), "illegal-move");
  EXPECT_EQ(verdict_on_uldr("The path is ULDR.\nAnswer: I do not know"), "unreadable");
}

TEST(FindClaim, TwoReadingsAreNoAnswer) {
  using Case = std::tuple<const char*, const char*, const char*>;
  for (const auto& [text, first, second] :
       {Case{"path: ULDR\npath: ULDD", "moves", "moves"}, Case{"ULDR\nULDD", "moves", "moves"},
        Case{"path: ULDR\n17", "moves", "length"},
        Case{"5\nUp\nLeft\nDown\nRight", "steps", "length"},
        Case{"<answer>ULDD</answer> or <answer>ULDR</answer>", "any", "any"},
        Case{"It takes 4 moves, first up and so on", "length", "any"},
        Case{"moves: 4\nmoves: 6\ndone", "length", "length"},
        Case{"path: ULDR\nNo solution found", "moves", "any"},
        Case{"moves = 4\n283104765\n023184765\n123804765\n", "boards", "length"}}) {
    const Claim claim = find_claim(oracle_for(spiral()), board("283104765"), text);
    ASSERT_EQ(claim.kind, Claim::Kind::unreadable) << text;
    EXPECT_EQ(claim.fault.value().facts(), (Error::Facts{{"first", first}, {"second", second}}))
        << text;
  }
}

TEST(FindClaim, TheKindOfAnswerSettlesIt) {
  EXPECT_EQ(verdict_on_uldr("path: ULDR\n17", {.kind = AnswerKind::moves}), "optimal");
  EXPECT_EQ(verdict_on_uldr("path: ULDR\n17", {.kind = AnswerKind::length}), "too-long");
  EXPECT_EQ(verdict_on_uldr("5\nUp\nLeft\nDown\nRight", {.kind = AnswerKind::steps}), "optimal");
  EXPECT_EQ(verdict_on_uldr("UL\nDR", {.kind = AnswerKind::steps}), "optimal");
  EXPECT_EQ(verdict_on_uldr("It takes 4 moves, first up and so on", {.kind = AnswerKind::length}),
            "optimal");
  EXPECT_EQ(verdict_on_uldr("moves: [8, 2, 1, 8]\ntime: 3", {.notation = Notation::number}),
            "optimal");
  EXPECT_EQ(verdict_on_uldr("moves: DRUL\ntime: 3", {.notation = Notation::tile}), "optimal");
}

TEST(FindClaim, APartOfAPathIsNotTakenForIt) {
  for (const char* text :
       {"path: U L D R X", "Answer: ULDR or DRUL", "Answer: ULDR (or DRUL)",
        "Answer: ULDR is wrong", "1. Up\n2. Left\n3. Down\n4. Right\n5. Up twice",
        "moves: 8 2 1 8\nlength: 4", "U (8) L (2) D (1) R (8) U (5)", "283104765\n123804765",
        "Let me see whether it is unsolvable",
        "203184765\n\n2 3\n1 8 4\n7 6 5\n\n123084765\n123804765"}) {
    EXPECT_EQ(verdict_on_uldr(text), "unreadable") << text;
  }
}

TEST(FindClaim, NothingThatChangesAnAnswerIsDropped) {
  for (const char* text :
       {"Answer: ULDR\nCorrection: ULDD", "<answer>ULDR</answer>\nWait, no.\nIt is ULDD.",
        "Wrong answer: ULDR\nI give up.", "1. Up (twice)\n2. Left\n3. Down\n4. Right",
        "1. Up\n2. Left\n3. Down\n4. Right\n5. Swap 7 and 8", "Answer: ULDR (6 moves)",
        "It needs more than 4 moves.", "Moves: 4\n8 2 1 7", "Moves: 4\nnorth west south south",
        "It is impossible for me to see the image."}) {
    EXPECT_EQ(verdict_on_uldr(text), "unreadable") << text;
  }
  EXPECT_EQ(verdict_on_uldr(R"(\boxed{\text{ULDR}, \text{UD}})"), "too-long");
}

TEST(FindClaim, ARightLengthDoesNotHideAWrongPath) {
  const char* const summed_up = "1. Up\n2. Left\n3. Down\n4. Down\n\n**Answer: 4 moves**";
  EXPECT_EQ(verdict_on_uldr(summed_up), "wrong-end");
  EXPECT_EQ(verdict_on_uldr(summed_up, {.kind = AnswerKind::moves}), "wrong-end");
  EXPECT_EQ(verdict_on_uldr(summed_up, {.kind = AnswerKind::length}), "optimal");
  // On the last line alone it must count, as it does in the first release.
  const auto hides = [](const char* text) {
    return find_claim(oracle_for(spiral()), board("283104765"), text).hides_wrong_path;
  };
  EXPECT_TRUE(hides("ULDD\n4"));
  EXPECT_FALSE(hides("ULDR\n4"));
}

TEST(FindClaim, AMoveThatIsSaidTwiceIsOneMove) {
  for (const char* text :
       {"1. Up (swap with 8)\n2. Left (swap with 2)\n3. Down (swap with 1)\n4. Right (swap with 8)",
        "1. Slide 8 (blank up)\n2. Slide 2 (blank left)\n3. Move 1 into the blank\n4. 8L",
        "Answer: ULDR is the shortest"}) {
    EXPECT_EQ(verdict_on_uldr(text), "optimal") << text;
  }
}

TEST(FindClaim, ReadsALengthAmongOtherOutput) {
  const std::string trace = "283104765\n283014765\n203184765\n023184765\n123084765\n123804765\n";
  for (const std::string& text :
       {std::string("nodes: 17\nSolved in 4 moves.\ntime: 2"),
        std::string("Minimum number of moves = 4"), std::string(R"({"distance": 4, "nodes": 9})"),
        trace + "The depth of the goal was 4"}) {
    EXPECT_EQ(verdict_on_uldr(text), "optimal") << text;
  }
  EXPECT_TRUE(find_claim(oracle_for(spiral()), board("283104765"), trace).is_order_of_expansion);
  EXPECT_EQ(verdict_on_uldr(trace + "283104765\n203184765\n023184765\n123084765\n123804765\n"),
            "optimal");
}

TEST(FindClaim, TheDepthAtWhichItGaveUpIsNoLength) {
  for (const char* text :
       {"ERROR: Failed to find a solution at or before depth = 4", "Search failed\ndepth: 4",
        "depth: 4\nThe goal was not found", "I could not solve it in 4 moves."}) {
    EXPECT_EQ(verdict_on_uldr(text), "unreadable") << text;
  }
  EXPECT_EQ(verdict_on_uldr("no solution at depth: 3\nfound at depth: 4"), "optimal");
}

TEST(FindClaim, KnowsTheUsualWordsForUnsolvable) {
  for (const char* text : {"No solution possible", "Unsolvable puzzle", "-1", "None",
                           R"({"moves": null})", "path: []\nThis puzzle is not solvable.\ntime: 0",
                           "Up fails.\nAnswer: unsolvable", "123456780\nsolvable: NO"}) {
    EXPECT_EQ(verdict_on_text(spiral(), blank_last(), text), "optimal") << text;
    EXPECT_EQ(verdict_on_uldr(text), "false-unsolvable") << text;
  }
}

TEST(FindClaim, ReadsATestForSolvability) {
  const AnswerFormat format{.kind = AnswerKind::solvable};
  for (const char* text : {"True", "YES", "1", "solvable", "inversions: 3\nSolvable: true",
                           "The board is solvable.", "unsolvable: no"}) {
    EXPECT_EQ(verdict_on_uldr(text, format), "optimal") << text;
    EXPECT_EQ(verdict_on_text(spiral(), blank_last(), text, format), "false-solvable") << text;
  }
  for (const char* text :
       {"false", "No", "0", "UNSOLVABLE", "not solvable", "It is not solvable", "Answer: no"}) {
    EXPECT_EQ(verdict_on_uldr(text, format), "false-unsolvable") << text;
  }
  for (const char* text : {"", "2", "ULDR", "inversions: 0"}) {
    EXPECT_EQ(verdict_on_uldr(text, format), "unreadable") << text;
  }
}

TEST(FindClaim, ManyLongPathsAreNotAllMade) {
  std::string text;
  for (int line = 0; line < 20'000; ++line) {
    text += fmt::format("U{}\n", max_moves - line);
  }
  EXPECT_EQ(verdict_on_uldr(text), "unreadable");
}

TEST(FindClaim, RefusesATextOfTooManyPaths) {
  std::string text;
  for (int line = 0; line <= 100'000; ++line) {
    text += "path: ULDR\n";
  }
  EXPECT_EQ(verdict_on_uldr(text), "unreadable");
}

}  // namespace
}  // namespace tilebase::test
