#include "answering/junit.hpp"

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {

std::string JunitSuite::test_case(std::string_view name, const std::optional<Problem>& problem) {
  const std::scoped_lock lock(mutex_);
  ++tests_;
  // GitLab drops a case whose name it has seen.
  std::string unique = xml_text(name);
  while (!names_.insert(unique).second) {
    unique += fmt::format(" ({})", tests_);
  }
  const std::string opening =
      fmt::format(R"(    <testcase classname="{}" name="{}")", name_, unique);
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

void JunitSuite::finish(const std::optional<std::string>& seed) {
  const std::string counts = fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}")", name_,
                                         tests_, failures_, errors_);
  is_output_held = false;
  if (seed) {
    out().insert(
        0, fmt::format("    <properties><property name=\"seed\" value=\"{}\"/></properties>\n",
                       xml_text(*seed)));
  }
  out().insert(
      0,
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} "
                  "skipped=\"0\">\n",
                  counts));
  out() += "  </testsuite>\n</testsuites>\n";
}

}  // namespace tilebase::cli
