#include <fmt/format.h>
#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "helpers/printed_answers.hpp"
#include "tilebase/check/solver_check.hpp"
#include "tilebase/support/random.hpp"
#include "tilebase/support/text.hpp"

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

/// Returns lines that each claim something false of a board with this optimal path.
std::vector<std::string> false_claims(const Board& start, const Path& path, Random& random) {
  const std::size_t length = path.size() + 1 + random.below(3);
  Path longer = path;
  const Move detour = *std::ranges::find_if(
      all_moves, [&](Move move) { return move != path.front() && start.moved(move); });
  longer.insert(longer.begin(), {detour, opposite(detour)});
  Path astray = path;
  astray.back() = opposite(astray.back());
  std::string boards;
  for (const Board& each : replay(start, longer)) {
    boards += '\n' + to_string(each);
  }
  return {to_string(longer),
          "path: " + to_string(astray),
          "Result: " + to_string(longer),
          fmt::format("I think that {} does it", to_string(longer)),
          "Solution:" + boards,
          std::to_string(length + 2),
          fmt::format("length: {}", length),
          fmt::format("cost = {}.0", length),
          fmt::format("Number of moves:\n{}", path.size() - 1),
          fmt::format("Solved in {} steps.", length),
          fmt::format("Found at depth {}", length),
          fmt::format("| Length | {} |", length),
          fmt::format("len => {}", length),
          fmt::format("Solved in {}", length),
          "Solvable? No",
          "unsolvable",
          "No solution exists."};
}

/// Returns the starts of the lines, but for those inside brackets. Before a marked answer all
/// is working, so there only the end is left.
std::vector<std::size_t> places_for_a_claim(const std::string& text) {
  const bool is_marked = text.find("Let me try again") != std::string::npos;
  std::vector<std::size_t> places{text.size()};
  int depth = 0;
  for (std::size_t at = 0; at < text.size() && !is_marked; ++at) {
    if (depth == 0 && (at == 0 || text[at - 1] == '\n')) {
      places.push_back(at);
    }
    depth += (is_one_of(text[at], "{[") ? 1 : 0) - (is_one_of(text[at], "}]") ? 1 : 0);
  }
  return places;
}

TEST(FindClaim, AFalseClaimFailsAnyRightOutput) {
  const Oracle oracle = oracle_for(blank_last());
  Random random(11);
  std::vector<Board> boards = oracle.boards_at({1, 2});
  std::ranges::copy(random_boards(oracle.goal(), 3), std::back_inserter(boards));
  for (const Board& start : boards) {
    const Path path = oracle.path(start).value();
    for (const auto& [form, right] : printed_answers(start, path)) {
      const std::string text = right.ends_with('\n') ? right : right + '\n';
      const auto places = places_for_a_claim(text);
      for (const std::string& claim : false_claims(start, path, random)) {
        const std::string wrong =
            std::string(text).insert(places[random.below(places.size())], claim + '\n');
        EXPECT_NE(verdict_on_text(oracle.goal(), start, wrong), "optimal") << form << '\n' << wrong;
      }
    }
  }
}

TEST(FindClaim, AFalseClaimFailsATrueUnsolvable) {
  for (const char* claim :
       {"ULDR", "path: U", "4", "moves: 0", "It is solvable.", "Solved in 4 moves"}) {
    for (const std::string& text :
         {fmt::format("{}\nunsolvable", claim), fmt::format("No solution\n{}", claim)}) {
      EXPECT_EQ(verdict_on_text(spiral(), blank_last(), text), "unreadable") << text;
    }
  }
  EXPECT_EQ(verdict_on_text(spiral(), blank_last(), "ULDR\nStuck", {.unsolvable_text = "Stuck"}),
            "unreadable");
}

TEST(FindClaim, ARemarkThatClaimsNothingSpoilsNoAnswer) {
  for (const char* remark :
       {"It is impossible to do better.", "There is no solution in 3 moves.",
        "(U = up, D = down, L = left, R = right)", "Operators: U D L R", "The last move is R.",
        "Tiles 1 and 2 are each 1 step from home.", "Finished depth 1 (4 nodes)",
        "Depth 1 complete", "Moves considered: 17", "Length of closed list: 17", "Step cost: 1",
        "Cost: 0 Heuristic: 4", "2 moves are possible from here.", "3. Impossible", "> 1"}) {
    EXPECT_EQ(verdict_on_uldr(fmt::format("{}\nPath: ULDR\nLength: 4", remark)), "optimal")
        << remark;
    EXPECT_EQ(verdict_on_uldr(fmt::format("Answer: ULDR\n{}", remark)), "optimal") << remark;
  }
  EXPECT_EQ(verdict_on_text(spiral(), blank_last(), "Search exhausted at depth 31\nNo solution"),
            "optimal");
  EXPECT_EQ(verdict_on_uldr("4\n8 2 1 8", {.notation = Notation::number}), "optimal");
}

TEST(FindClaim, AnAnswerThatIsDeniedOrCutOffIsUnreadable) {
  for (const char* text :
       {"[Length]: 6\n[Moves]: ULDR", "[Path]: LL\n[Moves]: ULDR", "[Solvable]: no\n[Moves]: ULDR",
        "Path: [(1,1),(0,1)]\nLength: 4", "Path: NW\n4", "Answer: ULDR\nI take that back.",
        "ULDR\nThis takes six moves.", "Could not find a solution\nULDR", "Already solved\nULDR",
        "<think>Let me try. Answer: ULDR", "Path: U, L, D, R, ...",
        "Up\n203184765\nLeft\n023184765\nDown\n876543210\nRight\n123804765"}) {
    EXPECT_EQ(verdict_on_uldr(text), "unreadable") << text;
  }
  EXPECT_EQ(verdict_on_uldr("Not solvable\nSolvable", {.kind = AnswerKind::solvable}),
            "unreadable");
  EXPECT_EQ(verdict_on_text(spiral(), blank_last(), "It is not impossible."), "unreadable");
}

TEST(FindClaim, ReadsALongLineOfStatements) {
  std::string text;
  for (int i = 0; i < 50'000; ++i) {
    text += "a: 1, ";
  }
  EXPECT_EQ(verdict_on_uldr(text + "\nULDR"), "optimal");
}

TEST(FindClaim, ManyTrueClaimsHideNoFalseOne) {
  std::string text = "path: ULDD\n";
  for (int line = 0; line < 100; ++line) {
    text += "path: ULDR\n";
  }
  EXPECT_EQ(verdict_on_uldr(text), "unreadable");
}

TEST(FindClaim, PassesOverWhatIsNoClaim) {
  for (const char* text :
       {"ULDR\nnodes expanded:\n17", "Nodes expanded\n17\n4", "seed: 3\nULDR\n0.25", "ULDR\nNone",
        "Enter a board:\n4", "ULDR\n>>> ", "Legal moves:\nUp\nLeft\n\nULDR",
        "order: UDLR\npath: ULDR", "It reaches blank-first in 24 moves.\nULDR",
        "ULDR\nIt is unsolvable for blank-last.", "depth: 0\nULDR",
        "Depth 1\nDepth 2\nDepth 3\nULDR", "depth: 2\ndepth: 4\nULDR",
        "Trying depth 3\nNo solution at depth 3\n4", "Expanding UU, cost: 2\nULDR",
        "Tile 8 is 2 steps away, and tile 8 moves down first.\nULDR",
        "0\n283104765\n1\n203184765\n2\n023184765\n3\n123084765\n4\n123804765",
        "283104765\n203184765\n023184765\n123084765\nmoves: 4", "For example 123456780\nULDR"}) {
    EXPECT_EQ(verdict_on_uldr(text), "optimal") << text;
  }
}

TEST(FindClaim, AnAnswerThatIsCutOffIsNoLength) {
  for (const char* text : {"2 8 3\n1 0 4\n7 6 5\n\n2 0 3\n4", "Step 1: up\n2 0 3\n1 8 4\n7 6 5\n4 ",
                           "283104765\n203184765\n876543210\n4", "I go up, which gives:\n4"}) {
    EXPECT_EQ(verdict_on_uldr(text), "unreadable") << text;
  }
}

TEST(FindClaim, TheGoalNeedsNoMoves) {
  for (const char* text :
       {"", "> ", "[]", "0", "depth: 0", "path:\nnodes: 1", "123804765", "```\n```",
        "The start is the goal state", "path:\nstates left in frontier: 0"}) {
    EXPECT_EQ(verdict_on_text(spiral(), spiral(), text), "optimal") << text;
  }
  EXPECT_EQ(verdict_on_text(spiral(), spiral(), "path: UD\n-----"), "too-long");
  EXPECT_EQ(verdict_on_text(spiral(), spiral(), "Search failed\n\n"), "unreadable");
}

TEST(FindClaim, FollowsEachKindOfMark) {
  for (const char* mark : {"Answer: {}", "[Moves]:\n{}", "[Path]: {}", "<answer>{}</answer>",
                           "\\boxed{{{}}}", "```\n283104765\n```\nSo:\n```\n{}\n```"}) {
    const auto text = [&](const char* working, const char* answer) {
      return fmt::format("path: {}\n", working) + fmt::format(fmt::runtime(mark), answer);
    };
    EXPECT_EQ(verdict_on_uldr(text("DD", "ULDR")), "optimal") << mark;
    EXPECT_EQ(verdict_on_uldr(text("ULDR", "ULDD")), "wrong-end") << mark;
    EXPECT_EQ(verdict_on_uldr(text("ULDR", "4")), "optimal") << mark;
    EXPECT_EQ(verdict_on_uldr(text("ULDD", "4")), "wrong-end") << mark;
    EXPECT_EQ(verdict_on_uldr(text("DD", "4")), "unreadable") << mark;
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
        Case{"<answer>ULDD</answer> or <answer>ULDR</answer>", "moves", "moves"},
        Case{"It takes 4 moves, first up and so on", "length", "any"},
        Case{"moves: 4\nmoves: 6\ndone", "length", "length"},
        Case{"path: ULDR\nNo solution found", "moves", "any"},
        Case{"moves = 4\n283104765\n023184765\n123804765\n", "length", "boards"}}) {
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
        "Let me see whether it is unsolvable", "Path: ULDR\nsolved: false",
        "Path:\n283104765\n283104765\n283104765\n283104765\n283104765\nMoves: 4",
        "203184765\n\n2 3\n1 8 4\n7 6 5\n\n123084765\n123804765"}) {
    EXPECT_EQ(verdict_on_uldr(text), "unreadable") << text;
  }
}

TEST(FindClaim, NothingThatChangesAnAnswerIsDropped) {
  for (const char* text : {"Answer: ULDR\nCorrection: ULDD",
                           "<answer>ULDR</answer>\nWait, no.\nIt is ULDD.",
                           "Wrong answer: ULDR\nI give up.",
                           "1. Up (twice)\n2. Left\n3. Down\n4. Right",
                           "1. Up\n2. Left\n3. Down\n4. Right\n5. Swap 7 and 8",
                           "Answer: ULDR (6 moves)",
                           "It needs more than 4 moves.",
                           "Moves: 4\n8 2 1 7",
                           "Moves: 4\nnorth west south south",
                           "It is impossible for me to see the image.",
                           "Answer: ULDR\nlength: 6",
                           "Answer: ULDD\nOr the answer is ULDR",
                           "```\nULDD\n```\nor\n```\nULDR\n```",
                           "Answer: 4\nCorrection: 6",
                           "Answer: 4 or 6",
                           "[Solution 1]\nULDD\n[Solution 2]\nULDR",
                           "ULDR\nWait, that is wrong.",
                           "ULDR\nlength: 4.5",
                           "ULDR\nmoves: 8 2 1 7",
                           "Search failed\n4"}) {
    EXPECT_EQ(verdict_on_uldr(text), "unreadable") << text;
  }
  EXPECT_EQ(verdict_on_uldr(R"(\boxed{\text{ULDR}, \text{UD}})"), "too-long");
}

TEST(FindClaim, ARightLengthDoesNotHideAWrongPath) {
  const char* const summed_up = "1. Up\n2. Left\n3. Down\n4. Down\n\n**Answer: 4 moves**";
  EXPECT_EQ(verdict_on_uldr(summed_up), "wrong-end");
  EXPECT_EQ(verdict_on_uldr(summed_up, {.kind = AnswerKind::moves}), "wrong-end");
  EXPECT_EQ(verdict_on_uldr(summed_up, {.kind = AnswerKind::length}), "optimal");
  EXPECT_EQ(verdict_on_uldr("ULDD\n4"), "wrong-end");
  EXPECT_EQ(verdict_on_uldr("LLLLULDR\n4"), "unreadable");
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
  for (int line = 0; line <= 1'000'000; ++line) {
    text += "RD\n";
  }
  EXPECT_EQ(verdict_on_uldr(text), "unreadable");
}

TEST(FindClaim, TextThatASolverReturnsIsReadAlike) {
  const Oracle oracle = oracle_for(spiral());
  const auto passes = [&](const char* text, Notation notation) {
    return check_solver(oracle, [&](const Board&) { return text; },
                        {.boards = {board("283104765")}, .format = {.notation = notation}})
        .passed();
  };
  EXPECT_TRUE(passes("path: ULDR\nnodes: 9", Notation::blank));
  EXPECT_TRUE(passes("8 2 1 8", Notation::number));
  EXPECT_FALSE(passes("ULDD\nunsolvable", Notation::blank));
}

}  // namespace
}  // namespace tilebase::test
