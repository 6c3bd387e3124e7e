#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "cli/exit.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase::cli {

/// An Option defines an option once, for parsing, --help, the man page and completion alike.
///
/// Every value is checked as it is parsed, whether or not the command will use it: an N against
/// `least` and `most`, a NAME against any `choices`, SECONDS as a time, and any other by `check`.
struct Option {
  std::string_view name;
  std::string_view value;  ///< This names the value, as in "FILE", and is empty for a flag.
  std::string_view help;
  std::span<const std::string_view> choices = {};
  std::string_view letter = {};  ///< This is the short form, as "f" is for --file.
  std::uint64_t least = 0;
  std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  void (*check)(std::string_view) = nullptr;  ///< This throws InputError for a bad value.
  bool repeats = false;     ///< If this is set, every value counts, and not only the last.
  bool takes_many = false;  ///< If this is set, the words after its value are more of its values.
};

using Options = std::vector<const Option*>;

class Arguments;

struct Command {
  std::string_view name;
  std::string_view operands;  ///< The usage line shows these. They are empty if it takes none.
  std::string_view summary;
  std::string_view description;
  Options options;
  std::array<std::string_view, 2> examples;
  Exit (*run)(const Arguments&);
  /// The command accepts these options, but they can never have an effect on it.
  Options unused = {};

  [[nodiscard]] bool uses(const Option* option) const {
    return std::ranges::count(unused, option) == 0;
  }

  /// An option of the command's own takes the place of a common one of the same name.
  [[nodiscard]] bool has_own(std::string_view option) const {
    return std::ranges::count(options, option, &Option::name) > 0;
  }

  [[nodiscard]] bool runs_a_program() const {
    return operands.find("--") != std::string_view::npos;
  }
};

/// A program with one command of its own name has no subcommands.
struct Program {
  std::string_view name;
  std::string_view summary;
  std::vector<Command> commands;
  Options common;  ///< Every command takes these.

  [[nodiscard]] bool has_subcommands() const { return commands.front().name != name; }

  /// Returns the command's own options, followed by the common ones, --help and --version.
  [[nodiscard]] Options options_of(const Command& command) const;
};

inline constexpr Option help_option{"help", "", "Show this help.", {}, "h"};
inline constexpr Option version_option{"version", "", "Show the version."};

inline Options Program::options_of(const Command& command) const {
  Options all = command.options;
  std::ranges::copy_if(common, std::back_inserter(all),
                       [&](const Option* option) { return !command.has_own(option->name); });
  all.insert(all.end(), {&help_option, &version_option});
  return all;
}

}  // namespace tilebase::cli
