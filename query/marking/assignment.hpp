#pragma once

#include "marking/part.hpp"

namespace tilebase::cli {

inline constexpr Option build_timeout_key{"build-timeout", "SECONDS", ""};
inline constexpr Option part_key{"part", "TABLE", ""};

/// An Assignment is its file, and the options of `mark`, which override those at the top of it.
struct Assignment {
  /// Throws InputError for any fault in the file, with its line. Runs no program.
  Assignment(const CommandLine& arguments, std::span<const std::string> folders)
      : settings{{{{as_toml, " and ", false}, note_once}, arguments.command}} {
    const std::string& file = arguments.operands.front();
    toml::table top = read_toml(file, file, std::size_t{1} << 20U);
    toml::array* listed = top["part"].as_array();
    const toml::source_region place = top.contains("part") ? top.at("part").source() : top.source();
    const toml::array tables = listed != nullptr ? std::move(*listed) : toml::array();
    top.erase("part");
    read_top(top, arguments);
    if (!tables.is_array_of_tables()) {
      throw BadSetting(place, "an assignment needs a table [[part]] for each check");
    }
    settings.blaming({&goal_option}, [&] { context_.emplace(settings); });
    std::set<std::string> columns{"name", "score", "max_score", "seed", "note"};
    for (const toml::node& table : tables) {
      const Part& part = parts.emplace_back(*table.as_table(), settings, context_->tablebase());
      if (!columns.insert(part.name).second) {
        throw BadSetting(part.settings.places.at(name_key.name),
                         fmt::format("the name {} is taken", echo(part.name)));
      }
      cores = std::max(cores, part.exam ? part.exam->options().jobs : 1);
    }
    at_once = std::clamp<std::size_t>(std::min(context_->threads, available_cores()) / cores, 1,
                                      folders.size());
    confinement = Confinement::of(settings, folders, at_once);
    for (Part& part : parts) {
      part.confinement = Confinement::of(part.settings, folders, at_once);
    }
  }

  Settings settings;  ///< Those of all parts. Its `program` builds a submission.
  std::optional<Confinement> confinement;  ///< For the build.
  std::vector<Part> parts;
  int cores = 1;            ///< A submission gets so many.
  std::size_t at_once = 1;  ///< So many are marked together.

 private:
  /// Every part would say the same of a key at the top.
  static void note_once(std::string_view message) {
    static std::set<std::string> noted;
    noted.emplace(message).second ? note(message) : void();
  }

  void read_top(const toml::table& top, const CommandLine& arguments) {
    settings.placeholders["{here}"] = fs::absolute(arguments.operands.front()).parent_path();
    const Options of_the_run{&build_key, &build_timeout_key, &db_option, &threads_option,
                             &part_key};
    settings.read(top, Part::solver_keys() + of_the_run, "in an assignment");
    for (const auto& each : arguments.given) {
      each.option->name != format_option.name ? settings.given.push_back(each) : void();
      settings.places.erase(each.option->name);
    }
    settings.add(seed_option, seed_of_class(settings));
    settings.choose_installed(build_key);
  }

  std::optional<Context> context_;  ///< The parts' oracles call on it when they compute a table.
};

}  // namespace tilebase::cli
