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

SolverReport judge_program(const Context& context, const SolverCommand& command,
                           const Oracle& oracle, const CheckOptions& options, const Exam* exam,
                           const std::string& folder) {
  const auto guarded = [&](const auto& ask) {
    return exam != nullptr ? claim_or_crash(ask) : ask();
  };
  SolverProgram::Place place{.folder = folder};
  const auto refusal = guarded([&] {
    place.output_file = output_file(context, output_file_option, folder);
    return std::optional<Claim>();
  });
  SolverProgram program(command, place, oracle, options);
  const auto consult = [&](const Board& board, int job) {
    return refusal ? refusal : guarded([&] { return program.consult(board, job); });
  };
  const Stop stop = program.interrupt();
  SolverReport report = exam != nullptr ? exam->judge(consult, stop)
                                        : judge_solver(oracle.with_stop(stop), consult, options);
  stop.throw_if_due();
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
