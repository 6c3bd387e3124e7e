#include <cstdlib>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/gtest.hpp"
#include "tilebase/oracle/tablebase.hpp"
#include "tilebase/store/update.hpp"
#include "tilebase/support/parallel.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase::test {
namespace {

namespace fs = std::filesystem;
using Kind = TableChange::Kind;
using testing::ElementsAre;
using testing::FieldsAre;

class Store : public testing::Test {
 protected:
  Store() {
    std::string name = testing::TempDir() + "tilebase-XXXXXX";
    folder = mkdtemp(name.data());
    path = folder / "test.db";
  }
  ~Store() override { fs::remove_all(folder); }

  fs::path folder;
  fs::path path;
};

/// Each random goal is served from the file, and agrees with a live search.
void expect_any_goal_served(const fs::path& path, Shape shape, std::uint64_t goals) {
  Tablebase tablebase(Database::open(path));
  Random random(2);
  const auto any_board = [&] {
    return unrank(shape, Rank{random.below(factorial[shape.cell_count()])});
  };
  while (goals-- > 0) {
    const Board goal = any_board();
    const Oracle oracle = tablebase.oracle(goal);
    ASSERT_EQ(oracle.source(), Source::database);
    const Board start = any_board();
    EXPECT_THAT(search(start, goal), SolvesOptimally(oracle, start));
    EXPECT_THAT(oracle.path(start), SolvesOptimally(oracle, start));
  }
}

TEST_F(Store, TheDefaultDatabaseServesEveryGoal) {
  update_database(path, {});
  expect_any_goal_served(path, eight_puzzle, 3000);
}

TEST_F(Store, ATableServesItsShapeEitherWayRound) {
  update_database(path, {.goals = {blank_last({2, 3}), board("1 0 2/3 4 5")}});
  expect_any_goal_served(path, {2, 3}, 300);
  expect_any_goal_served(path, {3, 2}, 300);
}

TEST_F(Store, AGoalThatNoTableServesIsComputed) {
  update_database(path, {.goals = {blank_last({2, 3})}});
  EXPECT_EQ(Oracle::open(path, spiral()).source(), Source::memory);
  EXPECT_EQ(Oracle::open(path, spiral()).distance(board("283104765")), 4);
}

TEST_F(Store, ABuildKeepsWhatIsThere) {
  const Board first = blank_last({2, 3});
  const Board second = spiral({2, 4});
  EXPECT_THAT(update_database(path, {.goals = {first, first}}).tables,
              ElementsAre(FieldsAre(first, Kind::added)));
  EXPECT_THAT(update_database(path, {.goals = {second}}).tables,
              ElementsAre(FieldsAre(first, Kind::kept), FieldsAre(second, Kind::added)));
  EXPECT_THAT(update_database(path, {.goals = {first}, .force = true}).tables,
              ElementsAre(FieldsAre(first, Kind::rebuilt), FieldsAre(second, Kind::kept)));
}

TEST_F(Store, AnOpenOracleOutlivesARebuild) {
  update_database(path, {.goals = {spiral({2, 5})}});
  const Oracle oracle = Oracle::open(path, spiral({2, 5}));
  update_database(path, {.goals = {spiral({2, 2})}});
  fs::remove(path);
  const auto boards = random_boards(spiral({2, 5}), 500);
  parallel_for(boards.size(), 4, [&](std::size_t i, int /*worker*/) {
    EXPECT_THAT(oracle.path(boards[i]), SolvesOptimally(oracle, boards[i]));
  });
}

TEST_F(Store, AFailedBuildLeavesNothing) {
  const auto fail = [](Update::Stage stage, const Board& /*goal*/, double /*done*/) {
    if (stage == Update::Stage::storing) {
      throw std::bad_alloc();
    }
  };
  EXPECT_THAT([&] { update_database(path, {.progress = fail}); },
              testing::ThrowsMessage<DatabaseError>(testing::HasSubstr("memory")));
  EXPECT_TRUE(fs::is_empty(folder));
}

TEST_F(Store, AMissingFileIsNamedAsSuch) {
  EXPECT_THAT([&] { Oracle::open(path, spiral()); },
              testing::Throws<DatabaseError>(
                  testing::Property(&DatabaseError::fault, DatabaseError::Fault::missing)));
}

}  // namespace
}  // namespace tilebase::test
