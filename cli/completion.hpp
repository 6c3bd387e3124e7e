#pragma once

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "cli/help.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase::cli {

/// The script finds the command as the program does, passing over the values of options. It offers
/// nothing after "--", where words are boards or another program's. Bash completes files itself.
inline constexpr std::string_view completion_script = R"(_{name}() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}}
  local command={only_command} words= i
  COMPREPLY=()
  for ((i = 1; i < COMP_CWORD; ++i)); do
    case ${{COMP_WORDS[i]}} in
      --) return ;;
      {valued}) [[ ${{COMP_WORDS[++i]}} == = ]] && ((++i)) ;;
      {commands}) command=${{command:-${{COMP_WORDS[i]}}}} ;;
    esac
  done
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD-2]}}
  [[ $current == = ]] && current=
  case $command in
{cases}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _{name} {name}
)";

/// Returns the option's spellings as a pattern for bash's `case`, such as "--file|-f".
inline std::string spellings(const Option& option) {
  return fmt::format("--{}{}{}", option.name, option.letter.empty() ? "" : "|-", option.letter);
}

/// Returns the script's branch for one command. It offers an option's choices after that option,
/// the options for a word that starts with a dash, and otherwise `operands`.
inline std::string completion_case(const Program& program, const Command& command,
                                   std::string_view operands) {
  std::string cases;
  std::vector<std::string> names;
  for (const Option* option : program.options_of(command)) {
    if (command.uses(option)) {
      names.push_back(fmt::format("--{}", option->name));
    }
    if (!option->value.empty()) {
      cases += fmt::format("        {}) words='{}' ;;\n", spellings(*option),
                           fmt::join(option->choices, " "));
    }
  }
  return fmt::format(
      "    '{}')\n      case $previous in\n{}"
      "        *) [[ $current == -* ]] && words='{}' || words='{}' ;;\n      esac ;;\n",
      command.name, cases, fmt::join(names, " "), operands);
}

/// Returns a script for bash, which is made from the same definitions as the help.
inline std::string bash_completion(const Program& program) {
  std::string cases;
  const auto commands = each_of(program.commands, &Command::name);
  std::set<std::string> valued;
  for (const Command& command : program.commands) {
    cases += completion_case(program, command, "");
    for (const Option* option : program.options_of(command)) {
      if (!option->value.empty()) {
        valued.insert(spellings(*option));
      }
    }
  }
  if (program.has_subcommands()) {
    cases += completion_case(program, {}, fmt::format("{}", fmt::join(commands, " ")));
  }
  return fmt::format(completion_script, fmt::arg("name", program.name),
                     fmt::arg("only_command", program.has_subcommands() ? "" : program.name),
                     fmt::arg("valued", fmt::format("{}", fmt::join(valued, "|"))),
                     fmt::arg("commands", fmt::format("{}", fmt::join(commands, "|"))),
                     fmt::arg("cases", cases));
}

}  // namespace tilebase::cli
