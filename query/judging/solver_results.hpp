#pragma once

#include "judging/remedies.hpp"

namespace tilebase::cli {

/// SolverResults prints the reports of `check-solver` as they come, in any format. A report belongs
/// to a goal, and with --in to a folder, which is its name.
class SolverResults {
 public:
  using Name = std::optional<std::string>;

  SolverResults(const Context& context, std::span<const std::string> folders)
      : printer(context, Named{SolverSummary{{Oracle::live(blank_last())}}, "", {}},
                fmt::format(fmt::runtime(folders.empty() ? "{}" : "name,{},hints,seed"), columns)),
        context_(context),
        is_class_(folders.size() > 1) {
    constexpr std::size_t widest_name = 40;
    for (const std::string& folder : folders) {
      name_width_ = std::clamp(printable(folder).size(), name_width_, widest_name);
    }
  }

  /// Opens the file of --details, if there is one. Throws OutputError or InputError.
  void open_details() {
    refuse_students_links(context_.arguments.text(details_option).value_or(""),
                          context_.arguments.all(in_option));
    details_ = output_file(context_.arguments, details_option, details_kind);
    if (details_ && details_->name() == "-" &&
        (context_.format == Format::junit || context_.format == Format::csv)) {
      throw InputError("--details - would mix JSON into the CSV or XML; name a file");
    }
  }

  void add_trial(const Name& name, const Trial& trial) const {
    if (details_) {
      const Style plain;
      LineWriter<Medium::json> f(plain);
      f("name", name);
      f("board", trial.board);
      f("distance", trial.grade.distance);
      f("verdict", trial.grade.verdict ? to_string(*trial.grade.verdict) : "legal");
      f("length", trial.grade.length);
      f("seconds", trial.time.count());
      f("answer", answer_in(trial, context_.notation));
      f("expanded", trial.claim.expanded);
      f("output", trimmed(trial.claim.output));
      add_metric(f, in_notation(context_.metric, context_.notation));
      std::string line;
      f.end_line(line);
      details_->append(line);
    }
  }

  void add_report(const Name& name, const GoalGroup& group, const SolverSummary& report) {
    if (context_.format == Format::junit) {
      add_case(name, report);
    } else if (context_.format != Format::text) {
      printer.print(Named{report, name, seed}, group.kept(report.counterexample));
    } else if (is_class_) {
      out() += passed_.empty() ? row("result", "name", "failed", "cause") : "";
      out() += with_verdict_colour(class_row(name, report), report.passed());
    } else {
      printer.print_text(with_verdict_colour(report.text(), report.passed()));
    }
    flush();  // The next report may take minutes.
    passed_.try_emplace(name, true).first->second &= report.passed();
    const Exit unless_failed = report.passed() ? Exit::ok : Exit::limit;
    exit_ = worse(exit_, report.failed > 0 ? Exit::check_failed : unless_failed);
  }

  /// Ends the output, and returns the exit code of all the reports.
  Exit finish() {
    if (details_) {
      details_->finish();
    }
    printer.finish(seed);
    if (context_.format == Format::text && is_class_) {
      const std::size_t passes = std::ranges::count(passed_ | std::views::values, true);
      out() += fmt::format(
          "\n{} of {} passed.{}\n", with_commas(passes), with_commas(passed_.size()),
          passes < passed_.size() ? " For a whole report, give --in that folder alone." : "");
    }
    if (context_.format == Format::text && seed) {
      out() += fmt::format("{}For the same boards again, give --seed {}\n", is_class_ ? "" : "\n",
                           shell_word(*seed));
    }
    return exit_;
  }

  Printer printer;
  std::optional<std::string> seed;  ///< It chose a class's boards, and every report names it.

 private:
  static constexpr std::string_view columns =
      "passed,checked,failed,untried,exhaustive,goal,board,distance,verdict,answer,inconclusive,"
      "causes";

  struct Named {
    const SolverSummary& report;
    const Name& name;
    const std::optional<std::string>& seed;

    void fields(auto& f) const {
      report.fields(f);
      if (name) {
        f("name", name);
        add_seed(f, seed);
      }
    }
  };

  static std::string_view result_word(const SolverReport& report) {
    if (report.passed()) {
      return "PASSED";
    }
    return report.inconclusive ? "INCONCLUSIVE" : "FAILED";
  }

  /// Names the goal of a report, unless it is the run's own.
  [[nodiscard]] std::string for_goal(const SolverReport& report) const {
    const Board& goal = report.oracle.goal();
    return context_.goal.is(goal) ? "" : " for goal " + goal_name(goal);
  }

  [[nodiscard]] std::string row(std::string_view result, std::string_view name,
                                std::string_view failed, std::string_view cause) const {
    const auto text =
        fmt::format("{:<12}  {:<{}}  {:>15}  {}", result, name, name_width_, failed, cause);
    return fmt::format("{}\n", trimmed(text));
  }

  [[nodiscard]] std::string class_row(const Name& name, const SolverReport& report) const {
    auto cause = fmt::to_string(fmt::join(each_of(report.causes, &Diagnosis::name), ", "));
    if (const auto& trial = report.counterexample) {
      cause += fmt::format(" ({} on {})", to_string(trial->grade.verdict.value()),
                           to_string(trial->board));
    }
    cause += std::ranges::count(report.hints, refusal_hint) > 0 ? " may need --allow" : "";
    const std::string failed = with_commas(report.failed) + " of " + with_commas(report.checked);
    return row(result_word(report), printable(*name), failed, trimmed(cause + for_goal(report)));
  }

  void add_case(const Name& name, const SolverSummary& report) {
    const auto type =
        lowercase(report.causes.empty() ? result_word(report) : report.causes[0].name());
    const std::string text = report.text();
    const auto problem =
        only_if(!report.passed(), Printer::Problem{report.inconclusive, type, text});
    printer.append_case(printer.output(), name.value_or("solver") + for_goal(report), problem);
  }

  const Context& context_;
  bool is_class_;  ///< A class gets a row of text for each report, in place of all of it.
  std::size_t name_width_ = 0;
  std::optional<OutputFile> details_;
  std::map<Name, bool> passed_;  ///< A folder has passed if it has for every goal.
  Exit exit_ = Exit::ok;
};

}  // namespace tilebase::cli
