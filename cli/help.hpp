#pragma once

#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {

inline std::string entry(std::string_view term, std::string_view text, std::size_t column) {
  std::string line = fmt::format("  {}  ", term);
  if (line.size() > column) {
    line = fmt::format("  {}\n{:{}}", term, "", column);
  }
  return fmt::format("{:<{}}{}", line, column, wrapped(text, column, column));
}

// The help, the man page and the completion script are all made from the same definitions.

inline std::string overview(const Program& program) {
  constexpr std::size_t summary_column = 19;
  std::string text =
      fmt::format("{}: {}\n\nUsage: {} COMMAND [OPTION]... [BOARD]...\n\nCommands:\n", program.name,
                  program.summary, program.name);
  for (const Command& command : program.commands) {
    text += entry(command.name, command.summary, summary_column);
  }
  return text +
         fmt::format(
             "\nExamples:\n  {}\n  {}\n\nA board is its tiles row by row, with 0 for the blank.\n"
             "`{} COMMAND --help` lists a command's options.\n",
             program.commands[0].examples[0], program.commands[1].examples[0], program.name);
}

/// Returns the option as the help lists it, as in "-f, --file FILE".
inline std::string synopsis(const Option& option) {
  std::string text = option.letter.empty() ? "" : fmt::format("-{}, ", option.letter);
  text += fmt::format("--{}", option.name);
  if (!option.choices.empty() && option.value == "NAME") {
    return fmt::format("{} {}", text, fmt::join(option.choices, "|"));
  }
  return option.value.empty() ? text : fmt::format("{} {}", text, option.value);
}

/// Returns the usage line, as in "tilebase solve [OPTION]... [BOARD]...".
inline std::string synopsis(const Program& program, const Command& command) {
  const std::string name = program.has_subcommands() ? fmt::format(" {}", command.name) : "";
  return std::string(
      trimmed(fmt::format("{}{} [OPTION]... {}", program.name, name, command.operands)));
}

inline std::string section(std::string_view title, const Options& options) {
  constexpr std::size_t help_column = 26;
  std::string text = options.empty() ? "" : fmt::format("\n{}:\n", title);
  for (const Option* option : options) {
    text += entry(synopsis(*option), option->help, help_column);
  }
  return text;
}

inline std::string help(const Program& program, const Command& command) {
  std::string text =
      fmt::format("Usage: {}\n\n{}", synopsis(program, command),
                  wrapped(fmt::format("{} {}", command.summary, command.description), 0, 0));
  if (program.has_subcommands()) {
    text += section("Options", command.used_of(command.options));
    text += section("Common options", command.used_of(program.common_to(command)));
  } else {
    text += section("Options", command.used_of(program.options_of(command)));
  }
  text += command.unused.empty() ? "" : "\nAccepted, with no effect on this command:\n";
  for (const Option* option : command.unused) {
    text += fmt::format("  --{}\n", option->name);
  }
  return text + fmt::format("\nExamples:\n  {}\n", fmt::join(command.examples, "\n  "));
}

/// Returns the name and the version, as in "tilebase 2.0.0".
inline std::string version(const Program& program) {
  return fmt::format("{} {}", program.name, TILEBASE_VERSION);
}

inline constexpr std::string_view closing_sections = R"(.SH BOARDS AND MOVES
A board is its tiles row by row, with 0 for the blank, as in 283104765 or \(aq1 2 3/4 0 5\(aq.
Files may hold grids, lists in source code, CSV or JSON.
A board has up to 128 rows and 128 columns.
U, D, L and R are the directions in which the blank goes.
The distance of a board is the fewest moves that lead from it to the goal.
.SH ENVIRONMENT
.TP
.B TILEBASE_DB
The database, unless \-\-db names one.
.TP
.B XDG_DATA_HOME
Otherwise the database is tilebase/tilebase.db under this folder (~/.local/share).
.TP
.B NO_COLOR
Turns colour off.
.SH EXIT STATUS
.IP 0
Success, including the answer "unsolvable".
.IP 1
A check found something wrong.
.IP 2
Bad usage or bad input.
.IP 3
The database is missing, damaged, not tilebase's, too new or not writable; or output cannot be written.
.IP 4
A limit, or a lack of memory, ended a search or a check before it had the answer.
.IP 5
An internal error or a failure of the system, such as a process that could not be started.
.SH SEE ALSO
tilebase(1), tilebase\-build(1)
.PP
The manual is installed under share/doc/tilebase, and begins at README.md.
It also covers the Python package, the C++ library and the SQL functions.
)";

inline std::string roff(std::string_view text) {
  return replaced(replaced(replaced(text, R"(\)", R"(\e)"), "-", R"(\-)"), "'", R"(\(aq)");
}

inline std::string option_list(const Options& options) {
  std::string text;
  for (const Option* option : options) {
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(synopsis(*option)), roff(option->help));
  }
  return text;
}

/// Returns the man page as roff source.
inline std::string man_page(const Program& program) {
  std::string page =
      fmt::format(".TH {0} 1 \"\" \"{1}\"\n.nh\n.ad l\n.SH NAME\n{0} \\- {2}\n.SH USAGE\n",
                  roff(program.name), roff(version(program)), roff(program.summary));
  for (const Command& command : program.commands) {
    page += fmt::format(".SS {}\n{} {}\n{}.PP\n.EX\n{}\n{}\n.EE\n",
                        roff(synopsis(program, command)), roff(command.summary),
                        roff(command.description), option_list(command.used_of(command.options)),
                        roff(command.examples[0]), roff(command.examples[1]));
  }
  return fmt::format("{}.SH COMMON OPTIONS\n{}{}", page, option_list(program.common_to({})),
                     closing_sections);
}

}  // namespace tilebase::cli
