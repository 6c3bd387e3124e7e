#include "judging/submissions.hpp"

#include <fmt/format.h>

#include "answering/outputs.hpp"
#include "answering/searching.hpp"
#include "cli/output.hpp"
#include "judging/remedies.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

/// Returns what the solver said, or else the error that kept it from running as a crash. The
/// system's refusal of a process is no fault of the submission's, and ends the run.
template <typename Ask>
std::optional<Claim> claim_or_crash(const Ask& ask) try {
  return ask();
} catch (const std::runtime_error& error) {
  if (typeid(error) == typeid(std::system_error)) {
    throw;  // A filesystem_error is about the submission's own files.
  }
  return Claim{.kind = Claim::Kind::crash, .detail = printable(error.what())};
}

}  // namespace

std::vector<std::string> submission_folders(const Arguments& arguments) {
  const auto folders = arguments.all(in_option);
  for (const std::string& folder : folders) {
    // A pattern such as submissions/* may match a file, which then fails as a submission.
    std::error_code unknown;
    const auto status = std::filesystem::symlink_status(folder, unknown);
    if (folders.size() > 1 ? !exists(status) : !std::filesystem::is_directory(folder, unknown)) {
      throw InputError(fmt::format("--in names {}, which is not a folder", echo(folder, 200)));
    }
  }
  return folders;
}

SolverReport judge_submission(const Context& context, const SolverCommand& command,
                              const std::string& folder, const Exam& exam) {
  SolverProgram::Place place{.folder = folder};
  const auto refusal = claim_or_crash([&] {
    place.output_file = output_file(context, output_file_option, folder);
    return std::nullopt;
  });
  SolverProgram program(command, place, exam.oracle(), exam.options());
  const auto consult = [&](const Board& board, int job) {
    return refusal ? refusal : claim_or_crash([&] { return program.consult(board, job); });
  };
  SolverReport report = exam.judge(consult, program.interrupt());
  program.interrupt().throw_if_due();
  add_remedies(context, program.conduct(), report);
  return report;
}

SolverReport judge_program(const Context& context, const SolverCommand& command,
                           const Oracle& oracle, const CheckOptions& options) {
  SolverProgram program(command, {.output_file = output_file(context, output_file_option)}, oracle,
                        options);
  SolverReport report = judge_solver(oracle.with_stop(program.interrupt()),
                                     std::bind_front(&SolverProgram::consult, &program), options);
  program.interrupt().throw_if_due();
  add_remedies(context, program.conduct(), report);
  return report;
}

SolverReport judge_algorithm(const Context& context, const Oracle& oracle,
                             const CheckOptions& options, const Stop& budget) {
  SearchOptions own = search_options(context);
  own.stop = budget;
  const auto consult = [&](const Board& board, int /*job*/) -> std::optional<Claim> {
    try {
      const SearchResult result = search(board, oracle.goal(), own);
      const bool was_cut_off = result.outcome == Outcome::limit && budget.is_due();
      return was_cut_off ? std::nullopt : std::optional(search_claim(result));
    } catch (const std::bad_alloc&) {
      return Claim{.kind = Claim::Kind::crash, .detail = "it ran out of memory"};
    }
  };
  SolverReport report = judge_solver(oracle, consult, options);
  add_remedies(context, {}, report);
  return report;
}

}  // namespace tilebase::cli
