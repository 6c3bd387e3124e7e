#pragma once

#include <random>

#include <fmt/format.h>

#include "answering/context.hpp"
#include "answering/outputs.hpp"
#include "cli/output.hpp"
#include "external/sandbox.hpp"
#include "external/solver_program.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {

inline constexpr Option in_option{.name = "in",
                                  .value = "DIR...",
                                  .help =
                                      "Run the command in this folder, confined. Several, as in "
                                      "--in submissions/*, are each judged on the same boards.",
                                  .repeats = true,
                                  .takes_many = true};

/// Returns the folders as they were typed. Throws InputError for one that does not exist.
inline std::vector<std::string> submission_folders(const std::vector<std::string>& folders,
                                                   const std::string& named_by) {
  for (const std::string& folder : folders) {
    // A pattern such as submissions/* may match a file, which then fails as a submission.
    std::error_code unknown;
    const auto status = fs::symlink_status(folder, unknown);
    if (folders.size() > 1 ? !exists(status) : !fs::is_directory(folder, unknown)) {
      throw InputError(named_by + " names " + echo(folder, 200) + ", which is not a folder");
    }
  }
  return folders;
}

/// Throws OutputError if the way to a file that we would write has a link inside one of the
/// folders.
inline void refuse_students_links(const fs::path& file, std::span<const std::string> folders) {
  if (has_link_within(file, each_of(folders, real_path))) {
    throw OutputError(printable(file.string()) +
                      " leads through a submission's symbolic link, and was left alone");
  }
}

/// Returns the text of --seed. A class that has none gets a fresh one, so that its boards cannot be
/// learnt by heart.
inline std::string seed_of_class(const Arguments& arguments) {
  constexpr std::uint64_t largest = 999'999'999;  // A spreadsheet shows nine digits in full.
  std::random_device entropy;
  return arguments.text(seed_option)
      .value_or(std::to_string(std::uniform_int_distribution<std::uint64_t>(0, largest)(entropy)));
}

/// Every reader of JSON and CSV keeps a number of up to 15 digits exact.
void add_seed(auto& f, const std::optional<std::string>& seed) {
  const auto number = seed && seed->size() <= 15 ? whole_number(*seed) : std::nullopt;
  number ? f("seed", number) : f("seed", seed);
}

/// What a run showed of a solver.
struct Judged {
  SolverReport report;
  Conduct conduct = {};
};

/// Returns what the solver said, or else the error that kept it from running as a crash. The
/// system's refusal of a process is no fault of the submission's, and ends the run.
std::optional<Claim> claim_or_crash(const auto& ask) try {
  return ask();
} catch (const std::runtime_error& error) {
  if (typeid(error) == typeid(std::system_error) || typeid(error) == typeid(DatabaseError)) {
    throw;  // A filesystem_error is about the submission's own files.
  }
  return Claim{.kind = Claim::Kind::crash, .detail = printable(error.what())};
}

/// Judges the command in our own folder, and throws InputError if it cannot be started. With an
/// exam it judges a submission, and whatever goes wrong in that folder is its crash alone.
inline Judged judge_program(const Context& context, const SolverCommand& command,
                            const Place& place, const Oracle& oracle, const CheckOptions& options,
                            const std::optional<Exam>& exam) {
  const auto guarded = [&](const auto& ask) { return exam ? claim_or_crash(ask) : ask(); };
  std::optional<SolverProgram> program;
  const auto refusal = guarded([&] {
    // A student's link is not followed, not even to see what it leads to.
    if (const auto file = place.folder / command.output_file.value_or("");
        command.output_file && !has_link_within(file, std::array{real_path(place.folder)})) {
      refuse_an_input(context.arguments, file, "--output-file");
      refuse_a_database(context.arguments, file, "--output-file");
    }
    program.emplace(command, place, oracle, options);
    return std::optional<Claim>();
  });
  const auto consult = [&](const Board& board, int job) {
    return refusal ? refusal : guarded([&] { return program->consult(board, job); });
  };
  const Stop stop = place.supervisor.stop();
  SolverReport report = exam ? exam->judge(consult, stop, command.finder.format())
                             : judge_solver(oracle.with_stop(stop), consult, options);
  stop.throw_if_due();
  return {std::move(report), program ? program->conduct() : Conduct()};
}

/// Judges one of tilebase's own searches, which gives up when `budget` is due.
inline Judged judge_algorithm(const Context& context, const Oracle& oracle,
                              const CheckOptions& options, const Stop& budget) {
  SearchOptions own = with_patterns(SearchRequest(context.arguments).search, oracle);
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
  return {judge_solver(oracle, consult, options)};
}

}  // namespace tilebase::cli
