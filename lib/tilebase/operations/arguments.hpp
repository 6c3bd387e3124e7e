#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/search/heuristic.hpp"
#include "tilebase/stop.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// An Option is declared once, for every client's parser and for the programs' help.
///
/// Each value is checked as it is given, whether or not it will be used: an N against `least` and
/// `most`, SECONDS as a time, a W as a number, and any by `check`, or else a NAME by its `choices`.
struct Option {
  std::string_view name;
  std::string_view value;  ///< Names the value, as in "FILE". A flag has none.
  std::string_view help;
  std::span<const std::string_view> choices = {};
  std::string_view letter = {};  ///< The short form, as "f" is for "file".
  std::uint64_t least = 0;
  std::uint64_t most = UINT64_MAX;
  void (*check)(std::string_view) = nullptr;  ///< Throws Unfit or InputError for a bad value.
  bool repeats = false;                       ///< Every value counts, and not only the last.
  bool takes_many = false;                    ///< The words after its value are more of its values.
};

/// Declares an option that takes a whole number from `least` to `most`.
constexpr Option number_option(std::string_view name, std::string_view help, std::uint64_t least,
                               std::uint64_t most = UINT64_MAX) {
  return {.name = name, .value = "N", .help = help, .least = least, .most = most};
}

/// Declares an option whose values are checked by the function that will read them.
template <auto Parse>
constexpr Option read_by(Option option) {
  option.check = [](std::string_view text) { std::ignore = Parse(text); };
  return option;
}

constexpr Option repeatable(Option option) {
  option.repeats = true;
  return option;
}

template <typename... Values>
InputError option_error(fmt::format_string<Values...> format, Values&&... values) {
  return {ErrorCode::bad_option, fmt::format(format, std::forward<Values>(values)...)};
}

/// Unfit says what an option takes, as in "a number from 0 to 1000". `Arguments::add` names the
/// option.
struct Unfit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Options = std::vector<const Option*>;

inline Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Returns "; did you mean X?" for the nearest name, or an empty string if none is near.
inline std::string suggestion(std::string_view typed, std::span<const std::string_view> names,
                              std::string_view prefix = "") {
  constexpr std::size_t longest = 40;
  const std::string word = lowercase(typed.substr(0, longest));
  const auto distance = [&](std::string_view name) {
    return word.size() > 1 && name.starts_with(word) ? 0 : edit_distance(word, name);
  };
  const auto nearest = std::ranges::min_element(
      names, {}, [&](std::string_view name) { return std::pair(distance(name), name != word); });
  if (nearest == names.end() || 2 * distance(*nearest) > std::max(word.size(), nearest->size())) {
    return "";
  }
  return fmt::format("; did you mean {}{}?", prefix, *nearest);
}

/// Returns the place of a name among the choices, in any letter case. Throws Unfit.
inline std::size_t choice_index(std::span<const std::string_view> choices, std::string_view text) {
  const auto found = std::ranges::find(choices, usual_name(lowercase(text)));
  return found != choices.end() ? found - choices.begin()
                                : throw Unfit(fmt::format("{}", fmt::join(choices, "|")));
}

/// Returns NaN unless all the text is a finite decimal number.
inline double finite_number(std::string_view text) {
  const double value = real_number(text).value_or(NAN);
  return std::isfinite(value) && !contains_any(text, "x|X") ? value : NAN;
}

inline constexpr double max_seconds = 1e7;

/// A Dialect is all that the operations know of a client: how its users write things.
struct Dialect {
  /// Writes an option, with the value if there is one: `--notation tile` or `notation='tile'`.
  std::string (*spell)(const Option& option, std::string_view value);
  std::string_view joint;  ///< Stands between two options.

  bool refuses_unused;  ///< An option that would have no effect is an error, and not a warning.
};

/// Arguments are the options that a user gave, from a command line or from the keywords of a call.
/// Any fault in them is an InputError that names the option in the user's dialect.
class Arguments {
 public:
  struct Given {
    const Option* option;
    std::string text;
    std::uint64_t number = 0;  ///< The value of an N, or the place of a NAME.
    double real = 0;
  };

  /// Checks the value, and adds it. A flag has none. `shown()` writes it as the user did.
  void add(const Option& option, std::string text, const auto& shown) {
    Given& last = given.emplace_back(Given{&option, std::move(text)});
    try {
      read(last);
    } catch (const Unfit& wanted) {
      refuse(option, wanted.what(), shown() + suggestion(last.text, option.choices));
    }
  }

  void add(const Option& option, const std::string& text) {
    add(option, text, [&] { return echo(text); });
  }

  /// Returns the last value that was given for the option, or null. An option is known by its name,
  /// so a command may declare it again with help of its own.
  [[nodiscard]] const Given* find(const Option& option) const {
    const auto last = std::ranges::find(given.rbegin(), given.rend(), option.name,
                                        [](const Given& each) { return each.option->name; });
    return last == given.rend() ? nullptr : &*last;
  }
  [[nodiscard]] bool has(const Option& option) const { return find(option) != nullptr; }
  [[nodiscard]] auto text(const Option& option) const { return last(option, &Given::text); }
  [[nodiscard]] auto number(const Option& option) const { return last(option, &Given::number); }
  [[nodiscard]] auto real(const Option& option) const { return last(option, &Given::real); }
  [[nodiscard]] std::optional<Seconds> seconds(const Option& option) const {
    return std::optional<Seconds>(real(option));
  }
  /// Returns what the function reads in the last value, if there is one.
  [[nodiscard]] auto parsed(const Option& option, const auto& parse) const {
    return has(option) ? std::optional(parse(find(option)->text)) : std::nullopt;
  }
  /// The Enum must list its values in the order of the choices.
  template <typename Enum>
  [[nodiscard]] Enum choice(const Option& option, Enum otherwise) const {
    return static_cast<Enum>(number(option).value_or(static_cast<std::uint64_t>(otherwise)));
  }
  [[nodiscard]] std::vector<std::string> all(const Option& option) const {
    std::vector<std::string> texts;
    for (const Given& each : given) {
      if (each.option->name == option.name) {
        texts.push_back(each.text);
      }
    }
    return texts;
  }

  [[nodiscard]] std::string spell(const Option& option, std::string_view value = "") const {
    return dialect.spell(option, value);
  }

  [[noreturn]] void refuse(const Option& option, std::string_view wanted,
                           std::string_view shown) const {
    throw option_error("{} takes {}, not {}", spell(option), wanted, shown);
  }

  void forbid_together(const Option& option, const Options& others) const {
    for (const Option* other : others) {
      if (has(option) && has(*other)) {
        throw option_error("{} and {} cannot be given together", spell(option), spell(*other));
      }
    }
  }

  /// Tells the user of each of these options that was given, so that none is ignored in silence.
  /// `when` ends the message, as in "on bfs".
  void note_unused(const Options& options, std::string_view when) const {
    for (const Option* option : options) {
      if (has(*option)) {
        const std::string message = fmt::format("{} has no effect {}", spell(*option), when);
        dialect.refuses_unused ? throw InputError(ErrorCode::bad_option, message) : warn(message);
      }
    }
  }

  Dialect dialect;
  /// Gets each way in which a result falls short of the request. Any thread may call it.
  std::function<void(std::string_view)> warn = {};
  std::vector<Given> given = {};

 private:
  template <typename Value>
  [[nodiscard]] std::optional<Value> last(const Option& option, Value Given::* part) const {
    const Given* found = find(option);
    return found != nullptr ? std::optional(found->*part) : std::nullopt;
  }

  static void read(Given& each) {
    const Option& option = *each.option;
    if (option.value == "N") {
      const auto number = whole_number(each.text);
      if (!number || *number < option.least || *number > option.most) {
        const bool has_top = option.most < UINT64_MAX || each.text.size() > 19;
        throw Unfit(fmt::format("a whole number from {}{}", option.least,
                                has_top ? fmt::format(" to {}", option.most) : ""));
      }
      each.number = *number;
    } else if (option.value == "NAME" && !option.choices.empty() && option.check == nullptr) {
      each.number = choice_index(option.choices, each.text);
    } else if (option.value == "SECONDS" || option.value == "W") {
      each.real = finite_number(each.text);
    }
    if (const bool in_range = each.real > 0 && each.real <= max_seconds;
        option.value == "SECONDS" && !in_range) {
      throw Unfit(fmt::format("a number of seconds above 0 and up to {:.0f}", max_seconds));
    }
    if (option.check != nullptr) {
      option.check(each.text);
    }
  }
};

/// An Advice goes after the message of an error that has this code and this fact.
struct Advice {
  ErrorCode code;
  std::string_view text;  ///< The fact stands in for {0}.
  std::string_view fact = {};
};

/// Returns the first advice that suits the error, if any does. `quoted` writes the fact.
inline std::string advice_on(const Error& error, std::span<const Advice> table,
                             std::string (*quoted)(std::string_view)) {
  const Error::Facts facts = error.facts();
  for (const auto& [code, text, fact] : table) {
    if (code == error.code() && (fact.empty() || facts.contains(std::string(fact)))) {
      return fmt::format(fmt::runtime(text),
                         fact.empty() ? "" : quoted(facts.at(std::string(fact))));
    }
  }
  return "";
}

}  // namespace tilebase
