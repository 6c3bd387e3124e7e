#include "cli/run.hpp"

#include <algorithm>
#include <csignal>
#include <new>

#include <fmt/format.h>

#include "cli/advice.hpp"
#include "cli/arguments.hpp"
#include "cli/help.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/suggestion.hpp"
#include "cli/terminal.hpp"
#include "tilebase/os/os.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

using Words = std::vector<std::string>;

Exit print(std::string_view text) {
  out() += text;
  return Exit::ok;
}

/// Takes the command's name out of the words. Options may come before it.
const Command* take_command(const Program& program, Words& words) {
  if (!program.has_subcommands()) {
    return &program.commands.front();
  }
  Options of_any_command = program.common;
  for (const Command& command : program.commands) {
    of_any_command.insert(of_any_command.end(), command.options.begin(), command.options.end());
  }
  for (std::size_t i = 0; i < words.size();
       i += takes_next_word(of_any_command, words[i]) ? 2 : 1) {
    if (const auto found = std::ranges::find(program.commands, words[i], &Command::name);
        found != program.commands.end()) {
      words.erase(words.begin() + static_cast<std::ptrdiff_t>(i));
      return &*found;
    }
    if (!words.front().starts_with('-')) {
      break;
    }
  }
  return nullptr;
}

Exit without_command(const Program& program, const Words& words) {
  if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0) {
    return print(overview(program));
  }
  if (std::ranges::count(words, "--version") > 0) {
    return print(version(program) + '\n');
  }
  if (words.empty()) {
    throw InputError("a command is needed\n\n" + std::string(trimmed(overview(program))));
  }
  auto names = each_of(program.commands, &Command::name);
  names.insert(names.begin(), {"--help", "--version"});
  const std::string nearest = suggestion(words.front(), names);
  throw InputError(
      fmt::format("{} is not a command{}", echo(words.front()),
                  nearest.empty() ? fmt::format("; see {} --help", program.name) : nearest));
}

Exit dispatch(const Program& program, Words words) {
  // The build runs the program with these two options to make the files that it installs.
  if (words == Words{"--man-page"}) {
    return print(man_page(program));
  }
  if (words == Words{"--bash-completion"}) {
    return print(bash_completion(program));
  }
  if (!words.empty() && words.front() == "help") {
    words.front() = "--help";
  }
  const Command* command = take_command(program, words);
  if (command == nullptr) {
    return without_command(program, words);
  }
  const Arguments arguments(program, *command, words);
  if (arguments.has(help_option)) {
    return print(help(program, *command));
  }
  if (arguments.has(version_option)) {
    return print(version(program) + '\n');
  }
  arguments.note_ignored(command->unused, fmt::format("on {}", command->name));
  arguments.note_overridden();
  return command->run(arguments);
}

struct Ending {
  Exit exit;
  std::string message = {};
};

template <typename Action>
Ending ending_of(Action action) {
  try {
    return {.exit = action()};
  } catch (const ClosedPipe&) {
    return {.exit = Exit::ok};
  } catch (const InputError& error) {
    return {.exit = Exit::bad_input, .message = with_advice(error)};
  } catch (const DatabaseError& error) {
    return {.exit = Exit::storage, .message = with_advice(error)};
  } catch (const Stopped& stop) {
    return {.exit = Exit::limit, .message = stop.what()};
  } catch (const std::bad_alloc&) {
    return {.exit = Exit::limit, .message = "there is not enough memory"};
  } catch (const OutputError& error) {
    return {.exit = Exit::storage, .message = error.what()};
  } catch (const std::exception& error) {
    return {.exit = Exit::system, .message = error.what()};
  }
}

}  // namespace

int run(const Program& program, std::span<char*> argv) {
  program_name() = std::filesystem::path(argv.front()).filename().string();
  // With these ignored, a closed pipe or a file size limit is a failed write that we can handle.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  os::spare_address_space();
  clear_status();
  const Ending work = ending_of([&] { return dispatch(program, {argv.begin() + 1, argv.end()}); });
  const Ending output = ending_of([] {
    flush();
    return Exit::ok;
  });
  end_if_interrupted();
  clear_status();
  for (const Ending& ending : {work, output}) {
    if (!ending.message.empty()) {
      note(ending.message);
    }
  }
  return static_cast<int>(worse(work.exit, output.exit));
}

}  // namespace tilebase::cli
