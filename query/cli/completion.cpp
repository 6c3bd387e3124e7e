#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/help.hpp"

namespace tilebase::cli {
namespace {

/// The body of the `case` on the word before the cursor. Files are left to bash's own default.
std::string command_case(const Program& program, const Command& command) {
  std::string cases;
  std::string names;
  for (const Option* option : program.options_of(command)) {
    names += fmt::format(" --{}", option->name);
    if (!option->value.empty()) {
      cases += fmt::format("        --{}) words='{}' ;;\n", option->name,
                           fmt::join(option->choices, " "));
    }
  }
  return fmt::format(
      "    {})\n      case $previous in\n{}        *) [[ $current == -* ]] && words='{}' ;;\n      "
      "esac ;;\n",
      program.has_subcommands() ? command.name : "*", cases, names.substr(1));
}

}  // namespace

std::string bash_completion(const Program& program) {
  std::string cases;
  std::string names = "--help --version";
  for (const Command& command : program.commands) {
    cases += command_case(program, command);
    names += fmt::format(" {}", command.name);
  }
  const std::string first_word =
      program.has_subcommands() ? fmt::format("  ((COMP_CWORD == 1)) && words='{}'\n", names) : "";
  return fmt::format(R"(_{0}() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words=
  case ${{COMP_WORDS[1]}} in
{1}  esac
{2}  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _{0} {0}
)",
                     program.name, cases, first_word);
}

}  // namespace tilebase::cli
