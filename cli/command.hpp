#pragma once

#include <filesystem>

#include "tilebase/operations/options.hpp"

namespace tilebase::cli {

enum class Exit : std::uint8_t {
  ok = 0,
  check_failed = 1,
  bad_input = 2,
  storage = 3,
  limit = 4,
  system = 5
};

/// Returns the more serious of two exit codes, which is the one to report if both things happened.
constexpr Exit worse(Exit a, Exit b) {
  constexpr std::array rising{Exit::ok,        Exit::limit,   Exit::check_failed,
                              Exit::bad_input, Exit::storage, Exit::system};
  return std::ranges::find(rising, a) < std::ranges::find(rising, b) ? b : a;
}

struct CommandLine;

struct Command {
  std::string_view name;
  std::string_view operands = {};  ///< The usage line shows these. They are empty if it takes none.
  std::string_view summary;
  std::string_view description;
  Options options;
  std::array<std::string_view, 2> examples;
  Exit (*run)(const CommandLine&);
  /// The command accepts these options, but they can never have an effect on it.
  Options unused = {};

  [[nodiscard]] bool uses(const Option* option) const {
    return std::ranges::count(unused, option) == 0;
  }

  /// Returns those of the options that can have an effect on it.
  [[nodiscard]] Options used_of(Options all) const {
    std::erase_if(all, [&](const Option* option) { return !uses(option); });
    return all;
  }

  [[nodiscard]] bool runs_a_program() const {
    return operands.find("--") != std::string_view::npos;
  }
};

inline constexpr Option help_option{"help", "", "Show this help.", {}, "h"};
inline constexpr Option version_option{"version", "", "Show the version."};

/// A program with one command of its own name has no subcommands.
struct Program {
  std::string_view name;
  std::string_view summary;
  std::vector<Command> commands;
  Options common;  ///< Every command takes these.

  [[nodiscard]] bool has_subcommands() const { return commands.front().name != name; }

  /// Returns the common options, --help and --version. An option of the command's own takes the
  /// place of a common one of the same name.
  [[nodiscard]] Options common_to(const Command& command) const {
    Options shared = common;
    std::erase_if(shared, [&](const Option* option) {
      return std::ranges::count(command.options, option->name, &Option::name) > 0;
    });
    return shared + Options{&help_option, &version_option};
  }

  [[nodiscard]] Options options_of(const Command& command) const {
    return command.options + common_to(command);
  }
};

/// A CommandLine is the words of one run, parsed.
struct CommandLine : Arguments {
  const Command& command;
  std::vector<std::string> operands = {};
  /// The words after "--", if the command runs someone else's program.
  std::vector<std::string> program = {};
};

/// Takes the command's name out of the words, if they have one. Options may come before it.
const Command* take_command(const Program& program, std::vector<std::string>& words);

/// Reads the rest of the words. Any fault in them is an InputError that names the option.
CommandLine parse(const Program& program, const Command& command,
                  std::span<const std::string> words);

/// Does all that `main` must: it runs the command, and turns errors into messages and exit codes.
int run(const Program& program, std::span<char*> argv);

}  // namespace tilebase::cli
