// Turns the tables of a TOML file into the options of a command.
#pragma once

#define TOML_ENABLE_FORMATTERS 0  // They take long to compile, and nothing here writes TOML.

#include <map>

#include <toml++/toml.h>

#include "answering/input_file.hpp"
#include "judging/remedies.hpp"
#include "tilebase/os/paths.hpp"

namespace tilebase::cli {

inline constexpr Option run_key{.name = "run", .value = "WORD", .help = "", .takes_many = true};
inline constexpr Option build_key{.name = "build", .value = "WORD", .help = "", .takes_many = true};

inline constexpr std::string_view own_file = "tilebase.toml";

/// Lists all that a submission's own file may set: how it is run and read, and not what is asked.
inline Options own_keys() {
  return Options{&build_key,           &run_key,      &notation_option,
                 &board_format_option, &stdin_option, &stream_option} +
         Options{&output_file_option, &extract_option, &extract_nodes_option,
                 &unsolvable_text_option};
}

inline std::string as_toml(const Option& option, std::string_view value) {
  return fmt::format("{}{}", option.name, value.empty() ? "" : " = " + json_string(value));
}

/// An error of TOML's, or of a key or value in it. Its message begins with the file and line.
class BadSetting : public InputError {
 public:
  BadSetting(const toml::source_region& place, std::string_view message)
      : InputError(fmt::format("{}:{}: {}", printable(place.path ? *place.path : ""),
                               std::max(place.begin.line, 1U), message)) {}
};

/// Reads a file of up to `limit` bytes, which messages call `name`. Throws InputError.
inline toml::table read_toml(const std::string& path, const std::string& name,
                             std::size_t limit) try {
  InputFile file(path);
  std::string text;
  for (std::string_view block; text.size() <= limit && !(block = file.next_block()).empty();) {
    text += block;
  }
  return text.size() <= limit ? toml::parse(text, name)
                              : throw InputFile::Unreadable(
                                    fmt::format("is longer than {}", counted(limit, "byte")));
} catch (const toml::parse_error& error) {
  throw BadSetting(error.source(), printable(error.description()));
} catch (const InputFile::Unreadable& error) {
  throw InputError(fmt::format("{} {}", printable(name), error.what()));
}

/// Settings are options from one table after another, each of which overrides those before it.
struct Settings : CommandLine {
  /// Adds the keys of a table. Throws BadSetting.
  void read(const toml::table& table, const Options& keys, std::string_view where) {
    for (const auto& [key, node] : table) {
      const auto known = std::ranges::find(keys, key.str(), &Option::name);
      if (known == keys.end()) {
        const std::string nearest = suggestion(key.str(), each_of(keys, &Option::name));
        throw BadSetting(key.source(),
                         fmt::format("there is no key {} {}{}", echo(key.str()), where, nearest));
      }
      if (!adds_up(**known)) {
        std::erase_if(given, [&](const Given& each) { return each.option->name == key.str(); });
      }
      place = places[(*known)->name] = key.source();
      blaming({}, [&] { add_node(**known, node); });
    }
    place = table.source();
  }

  /// Does the work, and gives an InputError the line of the first of the keys that has one, or else
  /// that of the last table.
  // NOLINTNEXTLINE(modernize-use-nodiscard): some work gives nothing.
  auto blaming(const Options& keys, const auto& work) const -> decltype(work()) try {
    return work();
  } catch (const InputError& error) {
    const auto key = std::ranges::find_if(
        keys, [&](auto each) { return has(*each) && places.contains(each->name); });
    throw BadSetting(key == keys.end() ? place : places.at((*key)->name), with_advice(error));
  }

  /// Makes `program` the words of `build` or `run`. A placeholder that becomes nothing takes its
  /// word along.
  void choose(const Option& key) {
    program.clear();
    for (const std::string& word : all(key)) {
      std::string filled = word;
      for (const auto& [name, value] : placeholders) {
        filled = replaced(filled, name, value);
      }
      filled.empty() && !word.empty() && !program.empty() ? void() : program.push_back(filled);
    }
  }

  /// Works like `choose`, and throws BadSetting for a program that no submission could start.
  void choose_installed(const Option& key) {
    choose(key);
    const auto may_run = [](const fs::path& file) {
      return file.is_relative() ? file.has_parent_path() : access(file.c_str(), X_OK) == 0;
    };
    if (!program.empty() && std::ranges::none_of(files_named(program[0]), may_run)) {
      throw BadSetting(places.at(key.name),
                       fmt::format("there is no program {}; one in a submission is written ./NAME",
                                   echo(program[0], 200)));
    }
  }

  /// {here} is the assignment's folder, from which the names of files are taken too.
  std::map<std::string, std::string> placeholders = {};
  toml::source_region place = {};
  std::map<std::string_view, toml::source_region> places = {};

 private:
  static bool adds_up(const Option& key) { return &key == &allow_option || &key == &env_option; }

  /// With `false`, a key that an earlier table gave is left out.
  void add_node(const Option& option, const toml::node& node) {
    if (node.value_exact<bool>() == false && !adds_up(option)) {
      return;
    }
    const toml::array* list = node.as_array();
    if (option.takes_many && (list == nullptr || list->empty())) {
      throw InputError(
          fmt::format(R"({} takes a list of words, as in ["python3", "solver.py"])", option.name));
    }
    if (list != nullptr && (option.takes_many || option.repeats) && !list->empty()) {
      std::ranges::for_each(*list, [&](const toml::node& each) { add_value(option, each); });
    } else if (list == nullptr || !adds_up(option)) {
      add_value(option, node);
    }
  }

  void add_value(const Option& option, const toml::node& node) {
    if (option.value.empty() ? !node.is_boolean() : !node.is_string() && !node.is_number()) {
      throw InputError(
          fmt::format("{} takes {}", option.name,
                      option.value.empty() ? "true or false" : "a number, or text in quotes"));
    }
    std::string text = node.value_or("");
    if (node.is_number()) {
      text = node.is_integer() ? std::to_string(node.value_or(std::int64_t{}))
                               : fmt::format("{}", node.value_or(0.0));
    }
    if (is_any(option.name, "file|allow|db") && !text.empty()) {
      text = fs::path(placeholders["{here}"]) / text;
    }
    add(option, text);
  }
};

}  // namespace tilebase::cli
