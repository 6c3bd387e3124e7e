#include "tilebase/support/text.hpp"

#include <gmock/gmock.h>

#include "tilebase/support/parallel.hpp"
#include "tilebase/support/random.hpp"

namespace tilebase {
namespace {

TEST(Text, EchoIsShortAndHasNoControlCharacters) {
  EXPECT_EQ(echo("a\033[2J\xff"), R"('a\x1b[2J\xff')");
  EXPECT_EQ(echo("棋盘\u202e\u202c"), R"('棋盘\xe2\x80\xae\xe2\x80\xac')");
  EXPECT_EQ(echo(std::string(1000, 'x'), 3), "'xxx...'");
}

TEST(Text, AShellWordIsQuotedOnlyIfItMustBe) {
  EXPECT_EQ(shell_word("a/b.db"), "a/b.db");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("it's $HOME"), R"('it'\''s $HOME')");
  EXPECT_EQ(shell_word("a\nb"), R"($'a\x0ab')");
}

TEST(Text, AWholeNumberIsDigitsAlone) {
  EXPECT_EQ(whole_number("5000000000"), 5'000'000'000);
  for (const char* text : {"", "-1", "1.5", "1abc", " 1", "99999999999999999999"}) {
    EXPECT_EQ(whole_number(text), std::nullopt) << text;
  }
}

// The standard fixes the 10,000th output of the engine, and so every platform's draws.
TEST(Random, DrawsFromTheStandardsEngine) {
  Random random(std::mt19937_64::default_seed);
  for (int draw = 1; draw < 10'000; ++draw) {
    random.below(1U << 20U);
  }
  EXPECT_EQ(random.below(1U << 20U), 9'981'545'732'273'789'042U % (1U << 20U));
}

TEST(Parallel, DoesEachItemOnce) {
  std::vector<int> done(1000);
  parallel_for(done.size(), 4, [&](std::size_t item, int /*worker*/) { ++done[item]; });
  EXPECT_THAT(done, testing::Each(1));
}

TEST(Parallel, PassesOnAnException) {
  const auto job = [](std::size_t item, int /*worker*/) {
    if (item == 50) {
      throw std::out_of_range("halfway");
    }
  };
  EXPECT_THROW(parallel_for(100, 4, job), std::out_of_range);
}

}  // namespace
}  // namespace tilebase
