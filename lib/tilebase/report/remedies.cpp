#include "tilebase/report/remedies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// Puts before the remedy the options that would read the answers as the diagnosis suggests.
void name_options(Diagnosis& diagnosis, const Spelling& spelling) {
  const auto& [notation, kind, goal, unsolvable_text] = diagnosis.setting;
  const auto spell = spelling.option;
  std::vector<std::string> options{
      notation ? spell("notation", notation_names.at(static_cast<std::size_t>(*notation))) : "",
      kind ? spell("answer", answer_kind_names.at(static_cast<std::size_t>(*kind))) : "",
      goal ? spell("goal", goal_name(*goal)) : "",
      unsolvable_text ? spell("unsolvable-text", *unsolvable_text) : ""};
  if (std::erase(options, ""); !options.empty()) {
    diagnosis.remedy = trimmed(fmt::format("Give {} if that is meant. {}",
                                           fmt::join(options, spelling.joint), diagnosis.remedy));
  }
}

}  // namespace

std::string advice_on(const Error& error, std::span<const Advice> table,
                      std::string (*quoted)(std::string_view)) {
  const Error::Facts facts = error.facts();
  for (const auto& [code, text, fact] : table) {
    if (code == error.code() && (fact.empty() || facts.contains(std::string(fact)))) {
      return fmt::format(fmt::runtime(text),
                         fact.empty() ? "" : quoted(facts.at(std::string(fact))));
    }
  }
  return "";
}

std::string advice_on_time(const SolverReport& report, const Spelling& spelling) {
  return fmt::format("{}{} gives it longer, and {} gives it easier boards.",
                     report.kept_timing_out ? "The run stopped because it kept timing out. " : "",
                     spelling.option("timeout", ""), spelling.option("max-distance", ""));
}

void add_remedies(SolverReport& report, const Spelling& spelling,
                  const std::function<std::string(const Diagnosis&)>& reworded,
                  const std::string& otherwise) {
  for (Diagnosis& diagnosis : report.causes) {
    diagnosis.remedy = trimmed(reworded(diagnosis));
    name_options(diagnosis, spelling);
  }
  report.hints = each_of(report.causes, &Diagnosis::hint);
  if (report.inconclusive && report.stalled) {
    report.hints = {"Most of the budget went on one board that got no answer. A " +
                    spelling.option("timeout", "") + " below the budget would name it."};
  } else if (report.inconclusive) {
    report.hints = {fmt::format("Give a longer {}, or fewer distances with {}.",
                                spelling.option("budget", ""),
                                spelling.option("max-distance", ""))};
  } else if (report.causes.empty() && !otherwise.empty()) {
    report.hints = {otherwise};
  }
}

Graded::Graded(const Oracle& oracle, const Board& start, Claim answer, const AnswerFormat& format,
               const Effort& effort, const Spelling& spelling)
    : Trial{.board = start, .claim = std::move(answer), .grade = {}} {
  grade = tilebase::grade(oracle, start, claim, effort);
  if (auto diagnosis = diagnose(oracle, *this, format)) {
    name_options(*diagnosis, spelling);
    advice = diagnosis->hint();
  }
}

std::vector<std::string> Graded::hints() const {
  std::vector<std::string> all{
      grade.verdict == Verdict::unreadable ? verdict_line(board, claim, grade) : "", advice};
  std::erase(all, "");
  return all;
}

std::string Graded::text(const Oracle& oracle, Notation notation) const {
  return explain(oracle, board, claim, grade, notation) +
         (advice.empty() ? "" : '\n' + wrapped(advice, 0, 0));
}

}  // namespace tilebase
