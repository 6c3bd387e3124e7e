#include <gmock/gmock.h>

#include "helpers/known.hpp"

namespace tilebase::test {
namespace {

auto throws(ErrorCode code, const Error::Facts& facts) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::code, code),
                     testing::Property(&Error::facts, testing::IsSupersetOf(facts))));
}

TEST(Errors, InTextHaveACodeAndTheirFacts) {
  const auto parse = [](const char* text) { return [=] { Board::parse(text); }; };
  EXPECT_THAT(parse("1 2 3 4 5 6 7 8 9"), throws(ErrorCode::no_blank, {{"tile", "9"}}));
  EXPECT_THAT(parse("1 2 3 4 5 6 7 8 ?"), throws(ErrorCode::unknown_symbol, {{"symbol", "?"}}));
  EXPECT_THAT(parse("1 2 3 4 5 0"), throws(ErrorCode::ambiguous_size, {{"cells", "6"}}));
  EXPECT_THAT(parse("1 2 3 4 0"), throws(ErrorCode::unknown_size, {{"cells", "5"}}));
  EXPECT_THAT(parse("1230"), throws(ErrorCode::count_or_board, {{"count", "1230"}}));
  EXPECT_THAT(parse(R"({"board": "123456780", "goal": "1 2 3 4 5 6 7 8 9"})"),
              throws(ErrorCode::no_blank, {{"tile", "9"}, {"goal", "1 2 3 4 5 6 7 8 9"}}));
  EXPECT_THAT([] { Shape::parse("3by3"); }, throws(ErrorCode::bad_size, {{"size", "3by3"}}));
  EXPECT_THAT([] { parse_moves("8 5", spiral()); }, throws(ErrorCode::tile_for_direction, {}));
}

TEST(Errors, InRequestsHaveACodeAndTheirFacts) {
  EXPECT_THAT([] { return blank_last().after(Move::down); },
              throws(ErrorCode::illegal_move, {{"board", "123456780"}, {"move", "D"}}));
  EXPECT_THAT([] { is_solvable(spiral({2, 3}), spiral()); },
              throws(ErrorCode::goal_of_other_size, {{"size", "2x3"}, {"expected", "3x3"}}));
  EXPECT_THAT([] { Oracle::in_memory(spiral({3, 9})); },
              throws(ErrorCode::no_table, {{"size", "3x9"}}));
  EXPECT_THAT([] { Oracle::open("no such.db", spiral()); },
              throws(ErrorCode::database_missing, {{"path", "no such.db"}}));
  EXPECT_THAT([] { Stop::after({}).throw_if_due(); }, throws(ErrorCode::out_of_time, {}));
}

}  // namespace
}  // namespace tilebase::test
