#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t help_column = 26;

/// Continues a line that is `indent` long, and indents the later lines as far.
std::string wrapped(std::string_view text, std::size_t indent) {
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split(text, ' ')) {
    if (column > indent) {
      const bool fits = column + 1 + word.size() <= page_width;
      lines += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    lines += word;
    column += word.size();
  }
  return lines + '\n';
}

std::string entry(std::string_view term, std::string_view text, std::size_t column) {
  std::string line = fmt::format("  {}  ", term);
  if (line.size() > column) {
    line = fmt::format("  {}\n{:{}}", term, "", column);
  }
  return fmt::format("{:<{}}{}", line, column, wrapped(text, column));
}

std::string entries(std::span<const Option* const> options) {
  std::string text;
  for (const Option* option : options) {
    text += entry(synopsis(*option), option->help, help_column);
  }
  return text;
}

}  // namespace

std::string version(const Program& program) {
  return fmt::format("{} {}", program.name, TILEBASE_VERSION);
}

std::string synopsis(const Option& option) {
  std::string text = option.letter.empty() ? "" : fmt::format("-{}, ", option.letter);
  text += fmt::format("--{}", option.name);
  if (!option.choices.empty() && option.value == "NAME") {
    return fmt::format("{} {}", text, fmt::join(option.choices, "|"));
  }
  return option.value.empty() ? text : fmt::format("{} {}", text, option.value);
}

std::string synopsis(const Program& program, const Command& command) {
  const std::string name = program.has_subcommands() ? fmt::format(" {}", command.name) : "";
  return std::string(
      trimmed(fmt::format("{}{} [OPTION]... {}", program.name, name, command.operands)));
}

std::string overview(const Program& program) {
  constexpr std::size_t summary_column = 19;
  std::string text =
      fmt::format("{}: {}\n\nUsage: {} COMMAND [OPTION]... [BOARD]...\n\nCommands:\n", program.name,
                  program.summary, program.name);
  for (const Command& command : program.commands) {
    text += entry(command.name, command.summary, summary_column);
  }
  return text + fmt::format(
                    "\nExamples:\n  {}\n  {}\n\n`{} COMMAND --help` lists a command's options.\n",
                    program.commands[0].examples[0], program.commands[1].examples[0], program.name);
}

std::string help(const Program& program, const Command& command) {
  const Options all = program.options_of(command);
  const std::size_t own = program.has_subcommands() ? command.options.size() : all.size();
  std::string text =
      fmt::format("Usage: {}\n\n{}", synopsis(program, command),
                  wrapped(fmt::format("{} {}", command.summary, command.description), 0));
  if (own > 0) {
    text += "\nOptions:\n" + entries(std::span(all).first(own));
  }
  if (own < all.size()) {
    text += "\nOptions of every command:\n" + entries(std::span(all).subspan(own));
  }
  return text + fmt::format("\nExamples:\n  {}\n", fmt::join(command.examples, "\n  "));
}

}  // namespace tilebase::cli
