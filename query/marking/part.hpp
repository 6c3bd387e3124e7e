// One check of an assignment, with all that its submissions share.
#pragma once

#include "external/heuristic_program.hpp"
#include "marking/settings.hpp"
#include "tilebase/operations/check_heuristic.hpp"
#include "tilebase/operations/plain_reports.hpp"

namespace tilebase::cli {

inline void check_points(std::string_view text) {
  constexpr double most = 1e6;
  if (const double points = finite_number(text); !std::islessequal(0, points) || points > most) {
    throw Unfit("a number from 0 to 1000000");
  }
}

inline constexpr std::array<std::string_view, 2> check_names{"solver", "heuristic"};
inline constexpr Option check_key{"check", "NAME", "", check_names};
inline constexpr Option name_key{"name", "TEXT", ""};
inline constexpr Option points_key{
    .name = "points", .value = "W", .help = "", .check = check_points};

class Part {
 public:
  /// Lists what a heuristic takes from the top of the assignment. A choice of boards that suits a
  /// solver is far too small for it.
  static Options shared_keys() {
    return Options{&run_key,         &goal_option,         &size_option,
                   &blank_option,    &column_major_option, &notation_option,
                   &metric_option,   &board_format_option, &seed_option,
                   &patience_option, &budget_option} +
           Confinement::options();
  }

  static Options solver_keys() {
    return shared_keys() + SolverRequest::options() + SolverRequest::standards() +
           SolverCommand::options() + layout_options() +
           Options{&file_option, &board_option, &jobs_option};
  }

  /// Reads the table, and chooses the boards. Throws BadSetting.
  Part(const toml::table& table, Settings top, const Tablebase& tablebase)
      : settings(std::move(top)) {
    const bool is_heuristic = lowercase(table["check"].value_or("")) == check_names[1];
    Options keys = is_heuristic ? shared_keys() : solver_keys();
    std::erase_if(settings.given, [&](auto& each) {
      return std::ranges::count(keys, each.option->name, &Option::name) == 0;
    });
    const Options of_heuristic{&file_option, &heuristic_count_option};
    keys = keys + Options{&name_key, &points_key, &check_key} +
           (is_heuristic ? of_heuristic + layout_options() : Options());
    settings.read(table, keys, is_heuristic ? "for a heuristic" : "in a part");
    for (const Option* key : {&name_key, &points_key, &run_key}) {
      if (std::ranges::all_of(settings.all(*key), std::ranges::empty)) {
        throw BadSetting(table.source(), fmt::format("this part has no {}", key->name));
      }
    }
    name = *settings.text(name_key);
    points = *settings.real(points_key);
    settings.placeholders["{part}"] = name;
    if (is_heuristic) {  // Its boards come on standard input.
      settings.placeholders["{board}"] = settings.placeholders["{file}"] = "";
    }
    settings.choose_installed(run_key);
    Context context =
        settings.blaming({&goal_option}, [&] { return Context(settings, tablebase); });
    is_heuristic ? prepare_heuristic(context, group_of(context))
                 : prepare_solver(context, group_of(context));
  }

  Settings settings;  ///< Its `program` is the teacher's command.
  std::string name;
  double points;
  std::optional<Confinement> confinement;
  std::optional<Oracle> oracle;
  std::optional<Exam> exam;  ///< A heuristic has none.
  HeuristicOptions sample;   ///< A heuristic's boards.

 private:
  [[nodiscard]] GoalGroup group_of(const Context& context) const {
    Printer printer(context, Applied{blank_last()});  // It prints nothing, and keeps no fields.
    const GoalGroup group = settings.blaming({&board_option, &file_option, &goal_option}, [&] {
      const auto groups = read_goal_groups(context, settings.all(board_option), printer);
      return groups.size() == 1 ? groups[0] : throw InputError("a part can have only one goal");
    });
    settings.blaming({&board_format_option},
                     [&] { check_board_formats(settings, group.goal.shape()); });
    settings.blaming({&metric_option}, [&] { context.metric.require_fit(group.goal.shape()); });
    const Options of_a_draw{&board_count_option, &every_board_option};
    settings.note_unused(group.inputs.empty() ? layout_options() : of_a_draw,
                         "on the part " + echo(name));
    return group;
  }

  // A trial run finds any fault in the choice of boards, which would look like every student's.
  void prepare_heuristic(Context& context, const GoalGroup& group) {
    oracle = context.oracle(group.goal);
    sample = {settings.number(heuristic_count_option), seed_of(settings), group.boards()};
    settings.blaming({&file_option, &heuristic_count_option},
                     [&] { check_heuristic(*oracle, [](const Board&) { return 0; }, sample); });
  }

  void prepare_solver(Context& context, const GoalGroup& group) {
    const Shape shape = group.goal.shape();
    CheckOptions options = settings.blaming({}, [&] { return SolverRequest(settings).check; });
    options.jobs = static_cast<int>(settings.number(jobs_option).value_or(1));
    settings.blaming({}, [&] { SolverCommand(context, shape, options.jobs); });
    oracle = prepare_check(context, group, options);
    const Option* first = capabilities(shape).is_listable ? &file_option : &nodes_option;
    exam = settings.blaming({first, &min_distance_option, &every_board_option, &board_count_option},
                            [&] {
                              return group.inputs.empty() || !options.boards.empty()
                                         ? Exam(*oracle, options)
                                         : throw InputError(no_board_is_left);
                            });
  }
};

}  // namespace tilebase::cli
