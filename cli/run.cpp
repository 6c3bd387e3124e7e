#include <algorithm>
#include <csignal>
#include <map>
#include <new>

#include <fmt/format.h>

#include "cli/advice.hpp"
#include "cli/command.hpp"
#include "cli/completion.hpp"
#include "cli/help.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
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

/// Tells the user of each value that has no effect because a later one overrides it.
void note_overridden(const Arguments& arguments) {
  std::map<const Option*, std::string> last;
  for (const auto& [option, text, number, real] : arguments.given) {
    if (!option->repeats && last.contains(option) && last[option] != text) {
      note(fmt::format("--{0} {1} has no effect, since --{0} {2} follows it", option->name,
                       echo(last[option]), echo(text)));
    }
    last[option] = text;
  }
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
  const CommandLine arguments = parse(program, *command, words);
  if (arguments.has(help_option)) {
    return print(help(program, *command));
  }
  if (arguments.has(version_option)) {
    return print(version(program) + '\n');
  }
  Options unused = command->unused;
  if (notation_shapes_metric(arguments) && command->uses(&metric_option)) {
    std::erase(unused, &notation_option);
  }
  arguments.note_unused(unused, fmt::format("on {}", command->name));
  note_overridden(arguments);
  return command->run(arguments);
}

struct Ending {
  Exit exit;
  std::string message = {};
};

Ending ending_of(const auto& action) try { return {.exit = action()}; } catch (const ClosedPipe&) {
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

}  // namespace

int run(const Program& program, std::span<char*> argv) {
  program_name = std::filesystem::path(argv.front()).filename().string();
  // With these ignored, a closed pipe or a file size limit is a failed write that we can handle.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  os::spare_address_space();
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
