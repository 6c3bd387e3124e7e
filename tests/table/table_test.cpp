#include <algorithm>

#include <gmock/gmock.h>

#include "helpers/known.hpp"
#include "tilebase/proof/table_proof.hpp"
#include "tilebase/store/description.hpp"
#include "tilebase/support/random.hpp"
#include "tilebase/table/make_table.hpp"
#include "tilebase/table/walker.hpp"
#include "tilebase/textbook/backward_bfs.hpp"

namespace tilebase::test {
namespace {

std::vector<std::uint8_t> streamed(const Board& goal, int threads) {
  std::vector<std::uint8_t> bytes;
  compute_stored_bytes(describe_table({goal}), {.threads = threads},
                       [&](std::span<const std::uint8_t> piece) {
                         EXPECT_EQ(bytes.size() % chunk_bytes, 0);
                         bytes.insert(bytes.end(), piece.begin(), piece.end());
                       });
  return bytes;
}

std::int64_t checksum(const Board& goal, int threads = 2) {
  return chunk_checksum("", 0, streamed(goal, threads));
}

class EveryBlank : public testing::TestWithParam<int> {};

TEST_P(EveryBlank, AgreesWithAPlainBfs) {
  const Board goal = blank_first().slid_from(static_cast<Cell>(GetParam()));
  const Table table = make_table(goal);
  const auto plain = textbook::backward_bfs(goal);
  ASSERT_EQ(plain.seen.count(), 181'440);
  for (auto rank = plain.seen.find_first(); rank < plain.seen.size();
       rank = plain.seen.find_next(rank)) {
    const Board each = unrank(eight_puzzle, Rank{rank});
    const int distance = plain.distance[rank];
    ASSERT_EQ(textbook::lehmer_rank(each), rank);
    ASSERT_TRUE(distance == 0 ||
                plain.distance[textbook::lehmer_rank(each.after(plain.parent_move[rank]))] <
                    distance);
    const Entry entry = table.find(each.packed()).value();
    ASSERT_EQ(entry.distance, distance) << each;
    const auto* nearer = std::ranges::find_if(all_moves, [&](Move move) {
      return table.find(each.moved(move).value_or(each).packed())->distance < entry.distance;
    });
    ASSERT_TRUE(distance == 0 || entry.parent_move == *nearer) << each;
  }
}

INSTANTIATE_TEST_SUITE_P(Table, EveryBlank, testing::Range(0, 9));

TEST(Table, HistogramsAreThePublishedOnes) {
  EXPECT_EQ(make_table(spiral()).histogram(), published_histogram(eight_puzzle, "centre"));
  EXPECT_EQ(make_table(board("123456708")).histogram(), published_histogram(eight_puzzle, "edge"));
  for (const Shape shape : {Shape(2, 2), Shape(2, 3), Shape(3, 2), Shape(2, 4), Shape(4, 2),
                            Shape(2, 5), Shape(5, 2), eight_puzzle}) {
    EXPECT_EQ(Oracle::in_memory(blank_last(shape)).histogram(), published_histogram(shape));
  }
}

// Tuning must not change a byte of what is stored.
TEST(Table, BytesArePinned) {
  EXPECT_EQ(checksum(blank_last()), -5954677685425412352);
  EXPECT_EQ(checksum(spiral()), 1036437286056649021);
  EXPECT_EQ(checksum(blank_last({2, 5})), -9187065956965598367);
}

TEST(Table, IsTheSameOnAnyNumberOfThreads) {
  const Board goal = spiral({5, 2});
  const Buffer whole = compute_table(goal, {.threads = 3});
  EXPECT_TRUE(std::ranges::equal(streamed(goal, 1), whole.as()));
  EXPECT_TRUE(std::ranges::equal(streamed(goal, 7), whole.as()));
}

TEST(SlowTable, TwelveCellsAreRight) {
  for (const Shape shape : {Shape(4, 3), Shape(6, 2)}) {
    const Table table = make_table(blank_last(shape));
    EXPECT_EQ(table.histogram(), published_histogram(shape));
    EXPECT_NO_THROW(prove(table));
  }
}

TEST(SlowTable, BytesArePinnedOnAnyNumberOfThreads) {
  EXPECT_EQ(checksum(blank_last({3, 4}), 1), -3000920591693291293);
  EXPECT_EQ(checksum(blank_last({3, 4}), 5), -3000920591693291293);
  EXPECT_EQ(checksum(blank_last({2, 6})), 3483902814112016599);
  // The tables of format 1 come first, and then the spare ones.
  const auto bytes = streamed(blank_last(fifteen_puzzle), 3);
  const std::size_t first = bytes_of(format_1_patterns(blank_last(fifteen_puzzle)));
  EXPECT_EQ(chunk_checksum("", 0, std::span(bytes).first(first)), -9124933551379750053);
  EXPECT_EQ(chunk_checksum("", 0, bytes), -9100380504176160097);
}

TEST(Walker, RememberedPathsEqualWalkedOnes) {
  const Table table = make_table(spiral());
  const Walker busy(table);
  for (const Board& start : random_boards(spiral(), 3000)) {
    ASSERT_EQ(busy.path(start.packed()), Walker(table).path(start.packed())) << start;
  }
}

/// A change to one entry is either noticed, or leaves another parent move that is just as good.
TEST(Proof, AndTheWalkRefuseEveryWrongEntry) {
  const Board goal = blank_last({4, 2});
  const Table right = make_table(goal);
  Random random(8);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Board victim = right.index().board(random.below(right.index().size()));
    Buffer bytes = compute_table(goal);
    bytes.as()[right.index().find(victim.packed()).value()] ^=
        static_cast<std::uint8_t>(1U << random.below(8));
    const Table changed(goal, TableBytes(std::move(bytes)));
    const Entry entry = changed.find(victim.packed()).value();
    const auto parent = victim.moved(entry.parent_move);
    if (entry.distance == right.find(victim.packed())->distance && parent &&
        right.find(parent->packed())->distance < entry.distance) {
      EXPECT_NO_THROW(prove(changed));
      continue;
    }
    ++refused;
    EXPECT_THROW(prove(changed), DatabaseError) << victim;
    EXPECT_THROW(static_cast<void>(Walker(changed).path(victim.packed())), DatabaseError) << victim;
  }
  EXPECT_GT(refused, 250);
}

TEST(Proof, RefusesTheTableOfAnotherGoal) {
  EXPECT_THROW(prove(Table(board("231456780"), TableBytes(compute_table(blank_last())))),
               DatabaseError);
}

}  // namespace
}  // namespace tilebase::test
