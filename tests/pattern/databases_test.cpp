#include <deque>
#include <map>
#include <numeric>
#include <set>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "pattern/helpers.hpp"
#include "tilebase/store/description.hpp"
#include "tilebase/table/state_space.hpp"

namespace tilebase::test {
namespace {

/// A plain search in which the other tiles all look alike, and move for nothing.
std::map<std::vector<int>, std::pair<Board, int>> plain_values(const Board& goal, CellSet pattern) {
  std::set<int> followed;
  for (; pattern != 0; pattern &= pattern - 1) {
    followed.insert(number(goal.at(first_cell(pattern))));
  }
  const auto masked = [&](const Board& each) {
    auto tiles = each.tiles();
    std::ranges::replace_if(tiles, [&](int t) { return t != 0 && !followed.contains(t); }, -1);
    return tiles;
  };
  std::map<std::vector<int>, std::pair<Board, int>> values;
  for (std::deque<std::pair<Board, int>> queue{{goal, 0}}; !queue.empty();) {
    const auto [here, value] = queue.front();
    queue.pop_front();
    if (!values.emplace(masked(here), std::pair(here, value)).second) {
      continue;
    }
    for (const Move move : all_moves) {
      const Board next = here.moved(move).value_or(here);
      if (followed.contains(number(here.at(next.blank())))) {
        queue.emplace_back(next, value + 1);
      } else {
        queue.emplace_front(next, value);
      }
    }
  }
  return values;
}

/// The pattern is looked up in the table of the first, of which it may be a copy.
void expect_plain_values(const Board& goal, CellSet table, CellSet pattern) {
  const ComputedPatterns computed({goal, {table}, {{pattern}}});
  const auto values = plain_values(goal, pattern);
  ASSERT_GT(values.size(), 1000);
  for (const auto& [key, state] : values) {
    const auto& [start, value] = state;
    ASSERT_EQ(computed.databases.state_of(computed.databases.patterns[0], {start, goal}).value,
              value)
        << start;
  }
}

TEST(PatternDatabases, ValuesAgreeWithAPlainSearch) {
  expect_plain_values(blank_last({5, 2}), 0b10'01'11, 0b10'01'11);
  expect_plain_values(spiral({4, 3}), 0b001'010'001, 0b001'010'001);
  expect_plain_values(blank_first({5, 5}), 0b00001'00010, 0b00001'00010);
  expect_plain_values(blank_last({12, 2}), 0b11, 0b11);
}

TEST(PatternDatabases, ACopyHasTheValuesOfItsOwnSearch) {
  expect_plain_values(spiral(eight_puzzle), 0b001'001'011, 0b110'100'100);
  expect_plain_values(blank_first(eight_puzzle), 0b000'110'110, 0b011'011'000);
}

// The pattern shuts the blank's home in, and its mirror image does not.
TEST(PatternDatabases, APatternIsNoCopyOfOneWithAnotherRegionAtHome) {
  const PatternSet set{blank_first(eight_puzzle), {0b000'001'010}, {}};
  EXPECT_FALSE(set.table_for(0b010'100'000, set.goal.blank()));
  EXPECT_TRUE(set.table_for(0b000'001'010, set.goal.blank()));
}

TEST(PatternDatabases, LayoutsAreFoundInTheOrderInWhichTheyAreListed) {
  for (const auto& [shape, tiles] : {std::pair(Shape(4, 4), 8), std::pair(Shape(9, 2), 4),
                                     std::pair(Shape(5, 5), 3), std::pair(Shape(7, 3), 5)}) {
    const Layouts layouts(shape, tiles);
    std::size_t next = 0;
    for_each_layout(shape, tiles, [&](Layout layout) {
      for (CellSet cells = layout.region; cells != 0; cells &= cells - 1) {
        ASSERT_EQ(layouts.find(layout.free, first_cell(cells)), next);
      }
      ++next;
    });
    EXPECT_EQ(next, layouts.size());
  }
}

// A vertical slide passes the tiles beside it, so these cells bring out every rotation of the
// order.
TEST(PatternDatabases, ASlideChangesEveryRankAsRankingAnewWould) {
  const Shape shape(4, 4);
  const PatternIndex index(shape, max_pattern_tiles);
  for (const CellSet cells : {0x01EFU, 0x0F2DU, 0xE0F1U, 0x0FF0U}) {
    const CellSet free = all_cells(shape) & ~cells;
    for_each_slide(shape, {free, free}, [&](Slide slide) {
      std::vector<int> order(max_pattern_tiles);
      std::iota(order.begin(), order.end(), 1);
      std::uint64_t rank = 0;
      do {
        std::array<int, max_cells> tiles{};
        auto next = order.begin();
        for (CellSet left = cells; left != 0; left &= left - 1) {
          tiles[number(first_cell(left))] = *next++;
        }
        std::swap(tiles[number(slide.tile)], tiles[number(slide.hole)]);
        const CellSet after = free ^ only(slide.tile) ^ only(slide.hole);
        ASSERT_TRUE(index.slide({free, rank++, 3}, PatternKey::Shift::of(slide.tile, slide.hole)) ==
                    PatternKey(after, rank_of_order(tiles, after), 0));
      } while (std::ranges::next_permutation(order).found);
    });
  }
}

TEST(PatternDatabases, EveryGoalOfEveryShapeGetsValidSets) {
  int with_patterns = 0;
  for (int columns = 2; columns <= 6; ++columns) {
    for (int rows = columns; rows <= 18; ++rows) {
      const Shape shape(rows, columns);
      with_patterns += capabilities(shape).table == TableKind::patterns ? 1 : 0;
      for (const Cell blank : shape.cells().first(
               capabilities(shape).table == TableKind::patterns ? shape.cell_count() : 0)) {
        const Board goal = blank_first(shape).slid_from(blank);
        ASSERT_TRUE(stored_patterns(goal).is_valid()) << goal;
        ASSERT_TRUE(quick_patterns(goal).is_valid()) << goal;
      }
    }
  }
  EXPECT_EQ(with_patterns, 14);
}

TEST(PatternDatabases, SpareTablesServeEveryBlankAndAreDescribed) {
  for (const Shape shape : {fifteen_puzzle, Shape(5, 5)}) {
    const Description description = describe_table({blank_last(shape)});
    EXPECT_EQ(read_description(description.text(), {description.goal}), description);
    PatternSet set = description.patterns.value();
    for (const Cell blank : shape.cells()) {
      set.partitions = partitions_towards(blank, set);
      ASSERT_EQ(set.target().blank(), blank);
      for (const Partition& partition : every_partition(set)) {
        ASSERT_EQ(std::reduce(partition.begin(), partition.end()), all_cells(shape) ^ only(blank));
      }
    }
  }
}

TEST(PatternDatabases, ASetIsInvalidIfATileCountsTwiceOrHasNoTable) {
  const Board goal = blank_first(eight_puzzle);
  EXPECT_TRUE(PatternSet::of(goal, {{0x01E, 0x1E0}}).is_valid());
  EXPECT_FALSE(PatternSet::of(goal, {{0x03E, 0x1E0}}).is_valid());
  EXPECT_FALSE(PatternSet::of(goal, {{0x01F, 0x1E0}}).is_valid());
  EXPECT_FALSE(PatternSet::of(goal, {{0x00E, 0x1E0}}).is_valid());
  EXPECT_FALSE((PatternSet{goal, {0x01E}, {{0x01E, 0x1E0}}}).is_valid());
}

}  // namespace
}  // namespace tilebase::test
