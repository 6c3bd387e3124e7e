#include "answering/junit.hpp"

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {

std::string JunitSuite::test_case(std::string_view name, const std::optional<Problem>& problem) {
  ++tests_;
  const std::string opening =
      fmt::format(R"(    <testcase classname="{}" name="{}")", name_, xml_text(name));
  if (!problem) {
    return opening + "/>\n";
  }
  ++(problem->is_error ? errors_ : failures_);
  std::string body;
  for (const std::string_view line : split(trimmed(problem->text), '\n')) {
    body += xml_text(line) + '\n';
  }
  return fmt::format("{0}>\n      <{1} type=\"{2}\" message=\"{3}\">{4}</{1}>\n    </testcase>\n",
                     opening, problem->is_error ? "error" : "failure", xml_text(problem->type),
                     body.substr(0, body.find('\n')), body);
}

void JunitSuite::finish() {
  const std::string counts = fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}")", name_,
                                         tests_.load(), failures_.load(), errors_.load());
  held_.release_after(
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} "
                  "skipped=\"0\">\n",
                  counts));
  out() += "  </testsuite>\n</testsuites>\n";
}

}  // namespace tilebase::cli
