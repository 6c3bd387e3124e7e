#pragma once

#include <map>

#include "answering/goal_groups.hpp"
#include "answering/junit.hpp"
#include "answering/outputs.hpp"
#include "cli/output.hpp"

namespace tilebase::cli {

inline constexpr Option details_option{"details", "FILE",
                                       "Write a line of JSON for each board that is checked."};

/// SolverResults prints the reports of `check-solver` as they come, in any format. A report belongs
/// to a goal, and with --in to a folder, which is its name.
class SolverResults {
 public:
  using Name = std::optional<std::string>;

  SolverResults(const Context& context, std::span<const std::string> folders);

  [[nodiscard]] KeptColumns& kept() { return kept_; }

  /// Opens the file of --details, if there is one. Throws OutputError or InputError.
  void open_details();

  /// Gives the seed that chose a class's boards, which every report then names.
  void set_seed(const std::string& seed) { seed_ = seed; }

  void add_trial(const Name& name, const Trial& trial);
  void add_report(const Name& name, const GoalGroup& group, const SolverReport& report);

  /// Ends the output, and returns the exit code of all the reports.
  Exit finish();

 private:
  [[nodiscard]] std::string prose(const Name& name, const SolverReport& report) const;
  [[nodiscard]] std::string class_row(const Name& name, const SolverReport& report) const;
  [[nodiscard]] std::string test_case(const Name& name, const SolverReport& report);

  const Context& context_;
  std::string columns_;
  KeptColumns kept_;
  bool is_class_;  ///< A class gets a row of text for each report, in place of all of it.
  std::size_t name_width_ = 0;
  std::optional<JunitSuite> junit_;
  std::optional<OutputFile> details_;
  std::optional<std::string> seed_;
  std::uint64_t reports_ = 0;
  std::map<Name, bool> passed_;  ///< A folder has passed if it has for every goal.
  Exit exit_ = Exit::ok;
};

}  // namespace tilebase::cli
