// Finds one submission's files, builds them, and runs each part on them.
#pragma once

#include "marking/assignment.hpp"
#include "marking/marks.hpp"
#include "marking/top_folder.hpp"

namespace tilebase::cli {

/// The last words of a program that fails most often name its error.
inline std::string reason_for(const Claim& claim) {
  const std::string_view last =
      claim.kind == Claim::Kind::crash ? last_nonempty_line(claim.output) : "";
  return claim.detail + (last.empty() ? "" : ", saying " + echo(last, 100));
}

inline std::string feedback_from(const std::string& report, bool is_faultless) {
  return is_faultless ? report.substr(0, report.find('\n') + 1) : report;
}

/// A Submission is one folder of a class. Nothing that it holds or does can cost another a point.
struct Submission {
  const Assignment& assignment;
  Supervisor& supervisor;
  fs::path folder;
  toml::table own_table{};  ///< What its own file says.

  /// Throws Stopped, or std::system_error if the system refuses a process.
  std::vector<PartMark> mark() && {
    const auto broken = claim_or_crash([&] {
      find_top();
      read_own_file();
      return build();
    });
    return each_of(assignment.parts, [&](const Part& part) {
      PartMark mark{.name = part.name, .max_score = part.points};
      const auto fault = broken ? broken : claim_or_crash([&] {
        const Settings own = with_own(part.settings, run_key);
        part.exam ? judge_solver(part, own, mark) : judge_heuristic(part, own, mark);
        return std::optional<Claim>();
      });
      supervisor.stop().throw_if_due();
      if (fault) {
        mark.causes = {"setup"};
        mark.note = reason_for(*fault);
        mark.feedback =
            wrapped("Cause: setup. It could not be judged: " + fault->detail + '.', 0, 2) +
            describe_output(fault->output, 30);
      }
      return mark;
    });
  }

  void find_top() {
    if (std::error_code unknown; !fs::is_directory(folder, unknown)) {
      throw InputError("it is not a folder");
    }
    assignment.confinement ? assignment.confinement->places.require_own_folder(folder) : void();
    auto words = fmt::format("{} {}", own_file, fmt::join(assignment.settings.program, " "));
    for (const Part& part : assignment.parts) {
      words += fmt::format(" {}", fmt::join(part.settings.program, " "));
    }
    folder = top_of(folder, split(words, ' '));
  }

  /// A link could show the student any file of the teacher's in a message, and a pipe never ends.
  void read_own_file() {
    const auto status = fs::symlink_status(folder / own_file);
    if (exists(status)) {
      own_table = is_regular_file(status)
                      ? read_toml(folder / own_file, std::string(own_file), 10'000)
                      : throw InputError("its tilebase.toml is not a plain file");
    }
    const fs::path output = own_table["output-file"].value_or("out");
    if (output.is_absolute() || std::ranges::count(output, "..") > 0) {
      throw BadSetting(own_table["output-file"].node()->source(),
                       "output-file must be inside the submission");
    }
  }

  /// Returns the settings as the submission's own file changes them, with that key's command.
  [[nodiscard]] Settings with_own(Settings settings, const Option& key) const {
    settings.warn = [](std::string_view) {};
    settings.places.clear();
    settings.read(own_table, own_keys(), "in a submission's own file");
    settings.choose(key);
    return &key == &build_key || settings.has(key) ? settings : throw InputError("it has no run");
  }

  [[nodiscard]] Place place_under(const std::optional<Confinement>& confinement) const {
    return {supervisor, folder, confinement ? &*confinement : nullptr};
  }

  /// Returns the crash of the build, if it fails.
  [[nodiscard]] std::optional<Claim> build() const {
    const Settings own = with_own(assignment.settings, build_key);
    if (own.program.empty()) {
      return std::nullopt;
    }
    const Workplace place(place_under(assignment.confinement));
    const Seconds timeout = own.seconds(build_timeout_key).value_or(Seconds(60));
    Process process(place, own.program);
    process.send("", true);
    const auto failure = process.wait(timeout, supervisor.stop()) == Process::Event::exited
                             ? process.failure()
                             : fmt::format("it took more than {:g} s", timeout.count());
    return only_if(failure.has_value(),
                   Claim{.kind = Claim::Kind::crash,
                         .detail = "the build failed: " + failure.value_or(""),
                         .output = printed_by(process, process.output.text())});
  }

  void judge_heuristic(const Part& part, const Settings& own, PartMark& mark) const {
    const HeuristicProgram program{own, own.program, part.oracle->goal()};
    const Seconds budget = own.seconds(budget_option).value_or(Seconds(300));
    const auto estimate_all = [&](std::span<const Board> boards) {
      return program.estimate_all(place_under(part.confinement), boards, budget);
    };
    HeuristicReport report = tilebase::judge_heuristic(*part.oracle, estimate_all, part.sample);
    mark.score = report.admissible() ? part.points : 0;
    mark.checked = report.boards;
    mark.failed = report.overestimates;
    mark.causes.resize(report.admissible() ? 0 : 1, "inadmissible");
    report.by_distance.clear();
    mark.feedback = feedback_from(describe(report), report.consistent());
  }

  void judge_solver(const Part& part, const Settings& own, PartMark& mark) const {
    const Context context(own);
    const Exam& exam = part.exam.value();
    const SolverCommand command = own.blaming({&board_format_option, &stream_option}, [&] {
      return SolverCommand(context, exam.oracle().goal().shape(), exam.options().jobs,
                           !own.has(answer_option));
    });
    const Judged judged = judge_program(context, command, place_under(part.confinement),
                                        exam.oracle(), exam.options(), part.exam);
    const auto& failure = judged.report.counterexample;
    SolverSummary report =
        with_remedies(context, SolverRequest(own), judged,
                      failure ? command.by_hand(failure->board, exam.oracle().goal()) : "", true);
    const auto has = [&](Cause cause) {
      return std::ranges::count(report.causes, cause, &Diagnosis::cause) > 0;
    };
    // On near boards every search has much the same count, and on the goal silence is right.
    const bool is_void = has(Cause::node_count) || has(Cause::setup);
    const std::uint64_t passes = is_void ? 0 : report.checked - report.failed;
    mark.score = part.points * static_cast<double>(passes) /
                 static_cast<double>(report.checked + report.untried);
    mark.checked = report.checked;
    mark.failed = report.failed;
    mark.causes = each_of(report.causes, &Diagnosis::name);
    report.by_distance.clear();
    mark.feedback = feedback_from(report.text(), report.passed());
    mark.feedback += is_void && report.failed < report.checked
                         ? "\nWith this cause, the boards that pass earn no points.\n"
                         : "";
    const Rereading setting = report.causes.empty() ? Rereading() : report.causes.front().setting;
    if (const std::string lines = options_for(setting, own); !lines.empty()) {
      mark.note = fmt::format("put {} in {}", lines,
                              changes_the_task(setting) ? "the assignment" : "its tilebase.toml");
    } else if (has(Cause::setup)) {
      mark.note = reason_for(failure->claim);
    } else if (std::ranges::count(report.causes, no_count_found, &Diagnosis::evidence) > 0) {
      mark.note = "no count was found; extract-nodes finds one with another label";
    } else if (report.untried > 0) {
      mark.note = counted(report.untried, "board") +
                  (report.unproved > 0 ? " untried, or too far for a proof" : " untried");
    }
  }
};

}  // namespace tilebase::cli
