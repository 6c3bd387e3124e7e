#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tilebase/notation/boards.hpp"

namespace tilebase::test {

/// A Transcript has "BOARD" or "BOARD to GOAL" for each board, and "LINE: cause" for each error.
class Transcript : public ReadSink {
 public:
  void board(const InputBoard& input) override {
    lines.push_back(to_string(input.board) + (input.goal ? " to " + to_string(*input.goal) : ""));
  }
  void error(std::size_t line, const InputError& cause, const KeptFields& /*kept*/) override {
    lines.push_back(fmt::format("{}: {}", line, cause.what()));
    EXPECT_NE(cause.code(), ErrorCode::other);
  }

  std::vector<std::string> lines;
};

inline Transcript transcript_of(std::string_view text, const ReadOptions& options = {}) {
  Transcript transcript;
  read_boards(text, options, transcript);
  return transcript;
}

inline std::vector<std::string> read(std::string_view text, const ReadOptions& options = {}) {
  return transcript_of(text, options).lines;
}

inline testing::Matcher<std::string> is_error(int line, const char* cause = "") {
  return testing::AllOf(testing::StartsWith(fmt::format("{}: ", line)), testing::HasSubstr(cause));
}

}  // namespace tilebase::test
