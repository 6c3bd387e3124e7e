#pragma once

#include <mutex>
#include <set>
#include <string>
#include <string_view>

#include "answering/context.hpp"
#include "cli/output.hpp"

namespace tilebase::cli {

/// A JunitSuite turns all that is printed while it lives into the test cases of one JUnit report.
/// Its counts must come first, so the cases are held back until `finish`, and without that are
/// lost.
class JunitSuite {
 public:
  /// A Problem is why a test did not pass. It is an error if the test could not give a verdict.
  struct Problem {
    bool is_error = false;
    std::string_view type;
    std::string_view text;  ///< Its first line serves as the message.
  };

  explicit JunitSuite(std::string_view command) : name_("tilebase." + std::string(command)) {
    is_output_held = true;
  }

  /// Counts a test, and returns its XML. Several threads may call this at once.
  std::string test_case(std::string_view name, const std::optional<Problem>& problem);

  /// The seed, if there is one, becomes a property of the suite.
  void finish(const std::optional<std::string>& seed = {});

 private:
  std::string name_;
  std::mutex mutex_;
  std::set<std::string> names_;
  std::uint64_t tests_ = 0;
  std::uint64_t failures_ = 0;
  std::uint64_t errors_ = 0;
};

/// Returns a suite for this command if the format is junit, and otherwise nothing.
inline std::optional<JunitSuite> junit_suite_for(const Context& context, std::string_view command) {
  return context.format == Format::junit ? std::optional<JunitSuite>(std::in_place, command)
                                         : std::nullopt;
}

}  // namespace tilebase::cli
