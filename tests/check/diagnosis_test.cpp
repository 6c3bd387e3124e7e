#include <numeric>
#include <queue>
#include <unordered_set>

#include <gmock/gmock.h>

#include "helpers/faulty_solvers.hpp"
#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"

namespace tilebase::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string_view> causes_in(const SolverReport& report) {
  EXPECT_EQ(report.hints.size(), report.causes.size());
  std::vector<std::string_view> names;
  names.reserve(report.causes.size());
  for (const Diagnosis& diagnosis : report.causes) {
    names.push_back(to_string(diagnosis.cause));
  }
  return names;
}

template <typename Solver>
SolverReport report_on(const Solver& solve, const CheckOptions& options = {.count = 120}) {
  return check_solver(oracle_for(blank_last()), solve, options);
}

std::optional<Path> best_path(const Board& start) { return oracle_for(blank_last()).path(start); }

int distance_or_none(const Board& start) {
  return oracle_for(blank_last()).distance(start).value_or(-1);
}

std::optional<std::string> as_tile_letters(const Board& start, const std::optional<Path>& path) {
  return path ? std::optional(format_moves(start, *path, Notation::tile)) : std::nullopt;
}

/// The slowest fault to show takes 216 boards for the worst of a hundred seeds. Whole runs for
/// twenty seeds take many minutes, and are left to `scripts/benchmark faults`.
TEST(Diagnosis, NamesEveryFault) {
  for (const FaultySolver& solver : faulty_solvers()) {
    const SolverReport report =
        check_solver(oracle_for(solver.goal), solver.solve, {.count = 220, .seed = 2, .jobs = 2});
    ASSERT_THAT(causes_in(report), ElementsAre(to_string(solver.cause))) << solver.fault;
    EXPECT_EQ(report.causes.front().suspects_heuristic, solver.is_nearly_right) << solver.fault;
  }
}

TEST(Diagnosis, TimeoutsHideNoOtherCause) {
  const auto slow = [](const std::function<Claim(const Board&)>& solve) {
    return causes_in(report_on(
        [&](const Board& b) {
          return distance_or_none(b) > 25 ? Claim{.kind = Claim::Kind::timeout} : solve(b);
        },
        {.count = 120, .unsolvable = false}));
  };
  const auto aborts_on_the_goal = [](const Board& b) {
    return b == blank_last() ? Claim{.kind = Claim::Kind::crash} : Claim{.moves = *best_path(b)};
  };
  const auto greedy = [](const Board& b) {
    return search_claim(search(b, blank_last(), {.algorithm = Algorithm::greedy}));
  };
  EXPECT_THAT(slow(aborts_on_the_goal), ElementsAre("solved-board", "slow"));
  EXPECT_THAT(slow(greedy), ElementsAre("not-shortest", "slow"));
}

TEST(Diagnosis, ARightSolverHasNoCause) {
  const SolverReport report = report_on(best_path);
  EXPECT_THAT(report, Passes());
  EXPECT_THAT(causes_in(report), IsEmpty());
}

TEST(Diagnosis, NamesAConventionWithItsSetting) {
  const auto only_cause = [](const auto& solve) {
    const SolverReport report = report_on(solve);
    EXPECT_THAT(causes_in(report), ElementsAre("convention"));
    return report.causes.at(0);
  };
  const auto numbers = [](const Board& b) {
    return best_path(b) ? format_moves(b, *best_path(b), Notation::number) : "unsolvable";
  };
  const auto reversed = [](const Board& b) {
    const auto path = best_path(b);
    return path ? std::optional(Path(path->rbegin(), path->rend())) : std::nullopt;
  };
  const Board unnamed = board("123405786");
  EXPECT_EQ(
      only_cause([](const Board& b) { return as_tile_letters(b, best_path(b)); }).setting.notation,
      Notation::tile);
  EXPECT_EQ(only_cause(numbers).setting.notation, Notation::number);
  EXPECT_THAT(only_cause(reversed).evidence, HasSubstr("last to first"));
  EXPECT_EQ(
      only_cause([](const Board& b) { return oracle_for(blank_first()).path(b); }).setting.goal,
      blank_first());
  EXPECT_EQ(
      only_cause([](const Board& b) { return oracle_for(blank_first()).distance(b); }).setting.goal,
      blank_first());
  EXPECT_EQ(only_cause([&](const Board& b) { return oracle_for(unnamed).path(b); }).setting.goal,
            unnamed);
  EXPECT_THAT(only_cause([](const Board& b) {
                return best_path(b) ? distance_or_none(b) + 1 : -1;
              }).evidence,
              HasSubstr("counting the boards"));
  EXPECT_THAT(only_cause([](const Board& b) {
                return best_path(b) ? std::max(distance_or_none(b) - 1, 0) : -1;
              }).evidence,
              HasSubstr("one less"));
  EXPECT_EQ(only_cause([](const Board& b) {
              return best_path(b) ? to_string(*best_path(b)) : "Stuck at " + to_string(b);
            }).setting.unsolvable_text,
            "Stuck at");
}

TEST(Diagnosis, FindsAnotherGoalInPrintedBoards) {
  const Oracle oracle = oracle_for(blank_last());
  const AnswerFormat format;
  const auto prints_boards = [&](const Board& start) {
    const auto path = oracle_for(blank_first()).path(start);
    std::string text = path ? "" : "unsolvable";
    for (const Board& each : path ? replay(start, *path) : std::vector<Board>()) {
      text += to_string(each) + '\n';
    }
    return find_claim(oracle, start, text, format);
  };
  const SolverReport report = report_on(prints_boards);
  ASSERT_THAT(causes_in(report), ElementsAre("convention"));
  EXPECT_EQ(report.causes.front().setting.goal, blank_first());
}

TEST(Diagnosis, AConventionThatExplainsOnlySomeFailuresIsNoCause) {
  const auto mostly_one_more = [](const Board& b) {
    return best_path(b) ? distance_or_none(b) + (distance_or_none(b) == 30 ? 5 : 1) : -1;
  };
  const auto mostly_tile_moves = [](const Board& b) {
    return distance_or_none(b) == 29 ? "UUUU" : as_tile_letters(b, best_path(b));
  };
  const auto mostly_other_goal = [](const Board& b) {
    return distance_or_none(b) == 31 ? Path{Move::up} : oracle_for(blank_first()).path(b);
  };
  for (const SolverReport& report :
       {report_on(mostly_one_more), report_on(mostly_tile_moves), report_on(mostly_other_goal),
        report_on([](const Board&) { return "RR"; })}) {
    EXPECT_GT(report.failed, 100);
    EXPECT_THAT(report.hints, IsEmpty());
  }
}

TEST(Diagnosis, ARealFaultIsNamedThroughAConvention) {
  const auto greedy = [](const Board& b) {
    return as_tile_letters(b, best_path(b)
                                  ? search(b, blank_last(), {.algorithm = Algorithm::greedy}).moves
                                  : best_path(b));
  };
  const SolverReport report = report_on(greedy);
  ASSERT_THAT(causes_in(report), ElementsAre("not-shortest"));
  EXPECT_EQ(report.causes.front().setting.notation, Notation::tile);
}

TEST(Diagnosis, SolvabilityComesBeforeAnotherGoal) {
  EXPECT_THAT(causes_in(report_on([](const Board& b) { return oracle_for(spiral()).path(b); })),
              ElementsAre("parity", "convention"));
}

/// Gives the move that led to each board that a breadth-first search expands.
Path moves_in_order_of_expansion(const Board& start) {
  Path order;
  std::unordered_set seen{start};
  for (std::queue<Board> queue({start}); !seen.contains(blank_last()); queue.pop()) {
    for (const Move move : all_moves) {
      if (const auto next = queue.front().moved(move);
          next && !seen.contains(blank_last()) && seen.insert(*next).second) {
        order.push_back(move);
        queue.push(*next);
      }
    }
  }
  return order;
}

TEST(Diagnosis, KnowsTheOrderOfExpansion) {
  EXPECT_THAT(causes_in(report_on(moves_in_order_of_expansion, {.count = 60, .max_distance = 8})),
              ElementsAre("not-a-path"));
}

TEST(Diagnosis, ASolverThatNeverAnswersIsGivenTenBoards) {
  const SolverReport report =
      report_on([](const Board&) { return "Usage: solve FILE"; }, {.jobs = 2});
  EXPECT_THAT(causes_in(report), ElementsAre("setup"));
  EXPECT_THAT((std::array{report.checked, report.untried, report.follow_ups}),
              ElementsAre(10, 990, 0));
  EXPECT_EQ(report_on([](const Board& b) {
              return distance_or_none(b) == 1 ? "what?" : to_string(best_path(b).value_or(Path()));
            }).checked,
            120);
}

TEST(Diagnosis, TellsSlownessFromOtherFaults) {
  const auto times_out_where = [](auto is_too_hard, int extra) {
    return [=](const Board& b) {
      return is_too_hard(b)
                 ? Claim{.kind = Claim::Kind::timeout}
                 : make_claim(oracle_for(blank_last()), b,
                              distance_or_none(b) + (distance_or_none(b) > 9 ? extra : 0));
    };
  };
  const auto is_unsolvable = [](const Board& b) { return !best_path(b); };
  EXPECT_THAT(causes_in(report_on(
                  times_out_where([](const Board& b) { return distance_or_none(b) > 20; }, 0))),
              ElementsAre("slow"));
  EXPECT_THAT(causes_in(report_on(times_out_where(is_unsolvable, 0))), ElementsAre("slow"));
  EXPECT_THAT(causes_in(report_on(times_out_where(is_unsolvable, 2))),
              ElementsAre("not-shortest", "parity"));
}

TEST(Diagnosis, ACapMustHoldAtEveryDistanceBeyondIt) {
  const auto gives_up = [](auto where) {
    return report_on(
        [=](const Board& b) { return where(distance_or_none(b)) ? -1 : distance_or_none(b); });
  };
  EXPECT_THAT(gives_up([](int distance) { return distance > 20; }).hints,
              ElementsAre(HasSubstr("up to distance 20")));
  EXPECT_THAT(causes_in(gives_up([](int distance) { return distance == 20; })),
              ElementsAre("parity"));
}

TEST(Diagnosis, NamesAWrongTestForSolvability) {
  const auto has_even_inversions = [](const Board& b) {
    const auto counts = inversions_by_tile(b);
    return std::reduce(counts.begin(), counts.end()) % 2 == 0;
  };
  const CheckOptions options{.count = 200, .format = {.kind = AnswerKind::solvable}};
  const SolverReport narrow = report_on(has_even_inversions, options);
  EXPECT_THAT(narrow, Passes());
  EXPECT_EQ(narrow.unsolvable.checked, 100);
  const SolverReport wide =
      check_solver(Oracle::live(blank_last(fifteen_puzzle)), has_even_inversions, options);
  ASSERT_THAT(causes_in(wide), ElementsAre("parity"));
  EXPECT_THAT(wide.hints.front(), HasSubstr("even width"));
}

}  // namespace
}  // namespace tilebase::test
