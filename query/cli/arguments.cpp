#include "cli/arguments.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#define CXXOPTS_NO_REGEX  // With std::regex, a long argument overflows the stack.
#include <cxxopts.hpp>

#include "cli/suggestion.hpp"
#include "cli/terminal.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

/// An option has a letter after its dashes, unlike a board that starts with a blank such as "-1".
bool is_option(std::string_view word) {
  const std::size_t dashes = word.find_first_not_of('-');
  return (dashes == 1 || dashes == 2) && is_letter(word[dashes]);
}

// cxxopts takes any word that starts with a dash for an option, so we put this mark before every
// word that is not one.
constexpr char mark = '\1';

std::string unmarked(const std::string& word) {
  return word.starts_with(mark) ? word.substr(1) : word;
}

cxxopts::Options parser_for(const Options& options) {
  cxxopts::Options parser("");
  parser.allow_unrecognised_options();
  for (const Option* option : options) {
    // Every value is a string: cxxopts splits lists at commas, and lets numbers wrap round.
    const auto value = cxxopts::value<std::string>();
    parser.add_option("", std::string(option->letter), {std::string(option->name)}, "",
                      option->value.empty() ? value->implicit_value("") : value, "");
  }
  return parser;
}

[[noreturn]] void refuse_unknown(const Options& options, std::string_view word) {
  const auto names = each_of(options, &Option::name);
  word = word.substr(0, word.find('='));
  throw InputError(fmt::format("there is no option {}{}", echo(word),
                               suggestion(word.substr(word.find_first_not_of('-')), names, "--")));
}

const Option* with_letter(const Options& options, std::string_view word) {
  const auto found = std::ranges::find(options, word.substr(1, 1), &Option::letter);
  return found == options.end() ? nullptr : *found;
}

/// Turns "-fFILE" into "--file=FILE", and refuses "-goal". cxxopts would take either for a run of
/// one-letter options.
std::string spelled_out(const Options& options, const std::string& word) {
  const Option* option = with_letter(options, word);
  const std::string name = word.substr(1, word.find('=') - 1);
  if (option == nullptr || option->value.empty() ||
      std::ranges::count(options, name, &Option::name) > 0) {
    refuse_unknown(options, word);
  }
  return fmt::format("--{}={}", option->name, word.substr(2));
}

const Option* taking_many(const Options& options, std::string_view word) {
  const auto found =
      std::ranges::find(options, word.substr(0, word.find('=')).substr(2), &Option::name);
  return found != options.end() && (*found)->takes_many ? *found : nullptr;
}

/// Takes the words up to "--" off the front, and returns them in a form that cxxopts reads rightly.
std::vector<std::string> take_for_parser(const Options& options,
                                         std::span<const std::string>& words) {
  std::vector<std::string> texts{""};
  const Option* open_list = nullptr;
  for (; !words.empty() && words.front() != "--"; words = words.subspan(1)) {
    const std::string& word = words.front();
    open_list = is_option(word) ? taking_many(options, word) : open_list;
    if (!is_option(word)) {
      texts.push_back(open_list == nullptr ? mark + word
                                           : fmt::format("--{}={}{}", open_list->name, mark, word));
    } else if (!takes_next_word(options, word)) {
      texts.push_back(word[1] != '-' && word.size() > 2 ? spelled_out(options, word) : word);
    } else if (words.size() > 1) {
      words = words.subspan(1);
      texts.insert(texts.end(), {word, mark + words.front()});
    } else {
      throw InputError(fmt::format("{} needs a value", word));
    }
  }
  words = words.subspan(words.empty() ? 0 : 1);
  return texts;
}

}  // namespace

bool takes_next_word(const Options& options, std::string_view word) {
  return is_option(word) && std::ranges::any_of(options, [&](const Option* option) {
           return !option->value.empty() && (word[1] == '-' ? word.substr(2) == option->name
                                                            : word.substr(1) == option->letter);
         });
}

Arguments::Arguments(const Program& program, const Command& command,
                     std::span<const std::string> words) {
  const Options options = program.options_of(command);
  parse(options, take_for_parser(options, words));
  auto& rest = command.runs_a_program() ? program_ : operands_;
  rest.insert(rest.end(), words.begin(), words.end());
  if (has(help_option)) {
    return;
  }
  if (!operands_.empty() && (command.operands.empty() || command.runs_a_program())) {
    throw InputError(
        fmt::format("{} takes no argument such as {}{}", command.name, echo(operands_.front()),
                    command.runs_a_program() ? "; put -- before the command to run" : ""));
  }
  for (const auto& [option, value] : given_) {
    check_value(*option, value);
  }
}

void Arguments::parse(const Options& options, const std::vector<std::string>& texts) {
  const auto argv = each_of(texts, [](const std::string& text) { return text.c_str(); });
  const auto result = parser_for(options).parse(static_cast<int>(argv.size()), argv.data());
  for (const std::string& word : result.unmatched()) {
    if (!word.starts_with(mark)) {
      refuse_unknown(options, word);
    }
    operands_.push_back(unmarked(word));
  }
  for (const auto& argument : result.arguments()) {
    const Option* option = *std::ranges::find(options, argument.key(), &Option::name);
    if (option->value.empty() && !argument.value().empty()) {
      throw InputError(fmt::format("--{} takes no value", option->name));
    }
    given_.push_back({.option = option, .value = unmarked(argument.value())});
  }
}

std::vector<std::string> Arguments::all(const Option& option) const {
  std::vector<std::string> values;
  for (const Given& given : given_) {
    if (given.option->name == option.name) {
      values.push_back(given.value);
    }
  }
  return values;
}

std::optional<std::string> Arguments::text(const Option& option) const {
  const auto values = all(option);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<std::uint64_t> Arguments::number(const Option& option) const {
  const auto given = text(option);
  return given ? std::optional(number_in(option, *given)) : std::nullopt;
}

std::optional<std::chrono::duration<double>> Arguments::seconds(const Option& option) const {
  const auto given = text(option);
  return given ? std::optional(seconds_in(option, *given)) : std::nullopt;
}

void Arguments::forbid_together(const Option& a, const Option& b) const {
  if (has(a) && has(b)) {
    throw InputError(fmt::format("--{} and --{} cannot be given together", a.name, b.name));
  }
}

void Arguments::note_ignored(const Options& options, std::string_view when) const {
  for (const Option* option : options) {
    if (has(*option)) {
      note(fmt::format("--{} has no effect {}", option->name, when));
    }
  }
}

void Arguments::note_overridden() const {
  std::map<const Option*, std::string> last;
  for (const auto& [option, value] : given_) {
    if (!option->repeats && last.contains(option) && last[option] != value) {
      note(fmt::format("--{0} {1} has no effect, since --{0} {2} follows it", option->name,
                       echo(last[option]), echo(value)));
    }
    last[option] = value;
  }
}

}  // namespace tilebase::cli
