// Reads an assignment, and does once all that its submissions share.
#pragma once

#include <list>

#include "external/heuristic_program.hpp"
#include "marking/settings.hpp"
#include "tilebase/operations/check_heuristic.hpp"
#include "tilebase/operations/plain_reports.hpp"

namespace tilebase::cli {

inline constexpr std::array<std::string_view, 2> check_names{"solver", "heuristic"};
inline constexpr Option check_key{"check", "NAME", "", check_names};
inline constexpr Option name_key{"name", "TEXT", ""};
inline constexpr Option points_key{
    .name = "points", .value = "W", .help = "", .check = [](std::string_view text) {
      std::islessequal(0, finite_number(text)) ? void() : throw Unfit("a number from 0");
    }};
inline constexpr Option build_timeout_key{"build-timeout", "SECONDS", ""};

/// A Part is one check of an assignment. Its `settings.program` is the teacher's command.
struct Part {
  Settings settings;
  std::string name = settings.text(name_key).value_or("");
  double points = settings.real(points_key).value_or(0);
  bool is_heuristic = settings.number(check_key) == 1U;
  std::optional<Confinement> confinement = {};
  std::optional<Oracle> oracle = {};
  std::optional<Exam> exam = {};  ///< A solver's.
  HeuristicOptions heuristic = {};
};

class Assignment {
 public:
  /// Throws InputError for any fault in the file, with its line. Runs no program.
  Assignment(const CommandLine& arguments, const std::string& file,
             std::span<const std::string> folders)
      : settings{{{{as_toml, " and ", false}, std::bind_front(&Assignment::warn_once, this)},
                  arguments.command}},
        here_(fs::absolute(file).parent_path()) {
    toml::table top = read_toml(file, file, std::size_t{1} << 20U);
    const toml::array* listed = top["part"].as_array();
    if (top.contains("part") && (listed == nullptr || !listed->is_array_of_tables())) {
      throw BadSetting(top["part"].node()->source(), "each part begins with [[part]]");
    }
    const toml::array tables =
        listed != nullptr ? std::move(*top["part"].as_array()) : toml::array();
    top.erase("part");
    constexpr Option part_key{"part", "TABLE", ""};
    settings.read(top,
                  solver_keys() + Options{&build_key, &build_timeout_key, &db_option,
                                          &threads_option, &part_key},
                  here_, "in an assignment");
    for (const auto& each : arguments.given) {
      each.option->name != format_option.name ? settings.given.push_back(each) : void();
      settings.places.erase(each.option->name);
    }
    settings.add(seed_option, seed = seed_of_class(settings));
    Context context = settings.blaming({&goal_option}, [&] { return Context(settings); });
    for (const toml::node& table : tables) {
      prepare(parts.emplace_back(Part{settings_of(*table.as_table())}), context.tablebase());
    }
    if (parts.empty()) {
      throw BadSetting(top.source(), "an assignment needs at least one [[part]]");
    }
    settings.program = installed(settings, build_key, "");
    at_once = std::clamp<std::size_t>(std::min(context.threads, available_cores()) / cores, 1,
                                      folders.size());
    confinement = Confinement::of(settings, folders, at_once);
    for (Part& part : parts) {
      part.confinement = Confinement::of(part.settings, folders, at_once);
    }
  }

  /// Returns the words of `build` or `run`. A heuristic gets its boards on standard input alone.
  [[nodiscard]] std::vector<std::string> command(const Settings& from, const Option& key,
                                                 const std::string& part) const {
    std::vector<std::string> words;
    for (const std::string& word : from.all(key)) {
      std::string filled = replaced(replaced(word, "{part}", part), "{here}", here_.string());
      filled = from.number(check_key) == 1U
                   ? replaced(replaced(filled, "{board}", ""), "{file}", "")
                   : filled;
      filled.empty() && !word.empty() && !words.empty() ? void() : words.push_back(filled);
    }
    return words;
  }

  Settings settings;  ///< Those of all parts. Its `program` builds a submission.
  std::string seed;
  std::optional<Confinement> confinement;  ///< For the build.
  std::list<Part> parts;
  int cores = 1;            ///< A submission gets so many.
  std::size_t at_once = 1;  ///< So many are marked together.

 private:
  static Options shared_keys() {
    return Options{&run_key,       &goal_option,         &size_option,
                   &blank_option,  &column_major_option, &notation_option,
                   &metric_option, &board_format_option, &seed_option} +
           Confinement::options();
  }

  static Options solver_keys() {
    return shared_keys() + SolverRequest::options() + SolverRequest::standards() +
           SolverCommand::options() + layout_options() +
           Options{&file_option, &board_option, &jobs_option};
  }

  /// A heuristic takes no choice of boards from the top, since one that suits a solver is far too
  /// small for it.
  Settings settings_of(const toml::table& table) {
    Settings part = settings;
    Options keys = solver_keys();
    const bool is_heuristic = lowercase(table["check"].value_or("")) == check_names[1];
    if (is_heuristic) {
      keys = shared_keys();
      std::erase_if(part.given, [&](auto& each) {
        return std::ranges::count(keys, each.option->name, &Option::name) == 0;
      });
      keys =
          keys + layout_options() +
          Options{&file_option, &heuristic_count_option, &heuristic_timeout_option, &budget_option};
    }
    part.read(table, keys + Options{&name_key, &points_key, &check_key}, here_,
              is_heuristic ? "for a heuristic" : "in a part");
    for (const Option* key : {&name_key, &points_key, &run_key}) {
      if (part.text(*key).value_or("").empty() && (key != &run_key || !part.has(run_key))) {
        throw BadSetting(part.place, fmt::format("this part has no {}", key->name));
      }
    }
    // A part's name heads its column of CSV.
    if (const std::string name = *part.text(name_key);
        is_any(name, "name|score|max_score|seed|note") ||
        std::ranges::count(parts, name, &Part::name) > 0) {
      throw BadSetting(part.places[name_key.name], fmt::format("the name {} is taken", echo(name)));
    }
    return part;
  }

  /// Works like `command`, and refuses a program that no submission could start.
  [[nodiscard]] std::vector<std::string> installed(const Settings& from, const Option& key,
                                                   const std::string& part) const {
    const auto words = command(from, key, part);
    const auto can_run = [](const fs::path& file) {
      return file.is_relative() ? file.has_parent_path() : access(file.c_str(), X_OK) == 0;
    };
    return words.empty() || std::ranges::any_of(files_named(words.front()), can_run)
               ? words
               : throw BadSetting(
                     from.places.at(key.name),
                     fmt::format("there is no program {}; one in a submission is written ./NAME",
                                 echo(words.front(), 200)));
  }

  void prepare(Part& part, const Tablebase& tablebase) {
    Settings& given = part.settings;
    given.program = installed(given, run_key, part.name);
    Context context = given.blaming({&goal_option}, [&] { return Context(given, tablebase); });
    Printer printer(context, Applied{blank_last()});  // It prints nothing, and keeps no fields.
    const GoalGroup group = given.blaming({&board_option, &file_option, &goal_option}, [&] {
      const auto groups = read_goal_groups(context, given.all(board_option), printer);
      return groups.size() == 1 ? groups[0]
                                : throw InputError("the boards of a part must have one goal");
    });
    const Shape shape = group.goal.shape();
    given.blaming({&board_format_option}, [&] { check_board_formats(given, shape); });
    given.blaming({&metric_option}, [&] { context.metric.require_fit(shape); });
    if (part.is_heuristic) {
      part.oracle = context.oracle(group.goal);
      part.heuristic =
          given.blaming({}, [&] { return HeuristicRequest(given, file_option, shape).check; });
      part.heuristic.boards = group.boards();
      part.heuristic.threads = 1;
      // A fault in the choice of boards would otherwise look like every student's.
      given.blaming({&file_option, &heuristic_count_option}, [&] {
        check_heuristic(*part.oracle, [](const Board&) { return 0; }, part.heuristic);
      });
      return;
    }
    CheckOptions options = given.blaming({}, [&] { return SolverRequest(given).check; });
    options.jobs = static_cast<int>(given.number(jobs_option).value_or(1));
    cores = std::max(cores, options.jobs);
    given.blaming({}, [&] { SolverCommand(context, shape, options.jobs); });
    part.oracle = prepare_check(context, group, options);
    const Option* chooser =
        options.nodes && !capabilities(shape).is_listable ? &nodes_option : &file_option;
    part.exam = given.blaming(
        {chooser, &min_distance_option, &every_board_option, &board_count_option}, [&] {
          return group.inputs.empty() || !options.boards.empty()
                     ? Exam(*part.oracle, options)
                     : throw InputError("none of the boards is within the limits that were given");
        });
    for (const Option* key : group.inputs.empty()
                                 ? layout_options()
                                 : Options{&board_count_option, &every_board_option}) {
      given.note_unused({key}, fmt::format("on the part {}", echo(part.name)));
    }
  }

  void warn_once(std::string_view message) {
    warned_.emplace(message).second ? note(message) : void();
  }

  fs::path here_;
  std::set<std::string> warned_;
};

}  // namespace tilebase::cli
