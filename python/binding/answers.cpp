// These calls ask an oracle about one board, or for boards.

#include <fmt/format.h>

#include "errors.hpp"
#include "limits.hpp"
#include "module.hpp"
#include "tilebase/support/text.hpp"
#include "waiting.hpp"

namespace tilebase::python {
namespace {

/// A list of this many Boards takes about 600 MB. It holds all those of a goal of 10 cells.
constexpr std::uint64_t most_sampled = 2'000'000;

/// Returns `ask(oracle, effort)` with its distance proved, or raises LimitReached.
template <typename Ask>
auto proved(const Oracle& oracle, const Board& board, const Limits& limits, const Ask& ask) {
  auto result =
      promptly(oracle, [&](const Oracle& stoppable) { return limits.applied_to(stoppable, ask); });
  if (result.outcome == Outcome::limit) {
    raise_limit(board, {result.outcome, result.distance});
  }
  return result;
}

py::object distance(const Oracle& oracle, py::handle start, py::handle timeout,
                    py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  const Measure result =
      proved(oracle, board, {oracle, timeout, max_nodes},
             [&](const Oracle& each, const Effort& effort) { return each.measure(board, effort); });
  return result.outcome == Outcome::solved ? py::object(py::int_(result.distance)) : py::none();
}

py::object solve(const Oracle& oracle, py::handle start, py::handle written_as, py::handle timeout,
                 py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  const Notation notation = Argument("notation", written_as).notation();
  const Answer answer =
      proved(oracle, board, {oracle, timeout, max_nodes},
             [&](const Oracle& each, const Effort& effort) { return each.solve(board, effort); });
  return answer.outcome == Outcome::solved ? python_moves(board, answer.moves, notation)
                                           : py::none();
}

py::object hint(const Oracle& oracle, py::handle start, py::handle written_as, py::handle timeout,
                py::handle max_nodes) {
  const Board board = board_for(oracle, start);
  const Notation notation = Argument("notation", written_as).notation();
  const Analysis analysis = proved(
      oracle, board, {oracle, timeout, max_nodes},
      [&](const Oracle& each, const Effort& effort) { return each.analyse(board, 0, effort); });
  py::list options;
  for (const Option& option : analysis.options) {
    options.append(package_class("Option")(
        "move"_a = format_moves(board, {&option.move, 1}, notation), "tile"_a = number(option.tile),
        "board"_a = python_board(option.board), "distance"_a = or_none(option.distance)));
  }
  const bool is_solved = analysis.outcome == Outcome::solved;
  return package_class("Hint")(
      "board"_a = python_board(board), "goal"_a = python_board(oracle.goal()),
      "solvable"_a = is_solved,
      "distance"_a = or_none(is_solved ? std::optional(analysis.distance) : std::nullopt),
      "solution_count"_a = analysis.solution_count, "options"_a = options);
}

py::list histogram(const Oracle& oracle) {
  py::list counts;
  for (const auto count : promptly(oracle, [](const Oracle& each) { return each.histogram(); })) {
    counts.append(count);
  }
  return counts;
}

std::optional<DistanceRange> distances_of(const Argument& argument) {
  const py::handle value = argument.value();
  if (!PyRange_Check(value.ptr())) {
    const auto only = argument.distance();
    return only ? std::optional(DistanceRange{*only, *only}) : std::nullopt;
  }
  if (!argument.flag() || !py::int_(1).equal(py::object(value.attr("step")))) {
    argument.refuse("a number, or a range that has some and skips none");
  }
  return DistanceRange{Argument("distance", value[py::int_(0)]).distance().value(),
                       Argument("distance", value[py::int_(-1)]).distance().value()};
}

/// A Draw is what `sample` is asked for. Without a count it is every such board.
struct Draw {
  std::optional<std::uint64_t> count;
  std::optional<DistanceRange> distances;
  bool unsolvable;
  std::uint64_t seed;

  [[nodiscard]] std::vector<Board> from(const Oracle& oracle) const {
    const auto without_distances = unsolvable ? Population::unsolvable : Population::solvable;
    const Population population = distances ? Population::at_distances(oracle, *distances)
                                            : without_distances(oracle.goal(), oracle.stop());
    if (count) {
      return population.draw(*count, seed);
    }
    if (population.size() > most_sampled) {
      throw InputError(ErrorCode::too_many,
                       fmt::format("there are {} such boards, and the limit of a list is {}",
                                   with_commas(population.size()), with_commas(most_sampled)));
    }
    std::vector<Board> boards;
    population.for_each([&](const Board& board) { boards.push_back(board); });
    return boards;
  }
};

py::list sample(const Oracle& oracle, const py::kwargs& keywords) {
  constexpr std::uint64_t usual_count = 10;
  const Arguments arguments(keywords);
  Draw draw{.count = arguments["count"].number(0, most_sampled).value_or(usual_count),
            .distances = distances_of(arguments["distance"]),
            .unsolvable = arguments["unsolvable"].flag(),
            .seed = arguments["seed"].seed()};
  if (arguments["all"].flag()) {
    arguments.forbid({"count", "seed"}, "with all=True");
    draw.count.reset();
  }
  if (draw.unsolvable) {
    arguments.forbid({"distance"}, "with unsolvable=True");
  }
  return python_boards(
      interruptibly([&](Caller& caller) { return draw.from(oracle.with_stop(caller.stop())); }));
}

}  // namespace

void bind_answers(py::module_& module) {
  module.def("distance", distance);
  module.def("solve", solve);
  module.def("hint", hint);
  module.def("histogram", histogram);
  module.def("sample", sample);
}

}  // namespace tilebase::python
