// This call draws boards.

#include <fmt/format.h>

#include "limits.hpp"
#include "module.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::python {
namespace {

/// A list of this many Boards takes at most about 600 MB. It holds all those of a goal of 10 cells.
std::uint64_t most_sampled(Shape shape) {
  return std::min(2'000'000, 32'000'000 / shape.cell_count());
}

DistanceRange range_of(const Argument& argument) {
  const py::handle value = argument.value();
  if (!PyRange_Check(value.ptr())) {
    if (value.is_none()) {
      argument.refuse("numbers or ranges");
    }
    const int only = argument.distance().value();
    return {only, only};
  }
  if (!argument.flag() || !py::int_(1).equal(py::object(value.attr("step")))) {
    argument.refuse("a number, a range that has some and skips none, or a list of those");
  }
  return {Argument("distance", value[py::int_(0)]).distance().value(),
          Argument("distance", value[py::int_(-1)]).distance().value()};
}

std::vector<DistanceRange> ranges_of(const Argument& argument) {
  const py::handle value = argument.value();
  if (!py::isinstance<py::list>(value) && !py::isinstance<py::tuple>(value)) {
    return value.is_none() ? std::vector<DistanceRange>() : std::vector{range_of(argument)};
  }
  std::vector<DistanceRange> ranges;
  for (const py::handle item : py::tuple(py::reinterpret_borrow<py::object>(value))) {
    ranges.push_back(range_of({"distance", item}));
  }
  if (ranges.empty() || first_shared_distance(ranges)) {
    argument.refuse("a list of different distances");
  }
  return ranges;
}

/// A Sample is the boards that were drawn, and what the caller should be warned of.
struct Sample {
  std::vector<Board> boards;
  std::vector<std::string> warnings;
};

/// A Draw is what `sample` is asked for.
struct Draw {
  DrawOptions options;
  bool all;
  std::vector<DistanceRange> ranges;
  bool unsolvable;
  std::optional<std::uint64_t> walk;

  [[nodiscard]] Sample from(const Oracle& oracle) const {
    Sample sample;
    const Board& goal = oracle.goal();
    if (walk) {
      const auto keep = [&](const Board& board, const Path&) { sample.boards.push_back(board); };
      if (const auto different = draw_scrambles(goal, *walk, options, keep, oracle.stop());
          different < options.count) {
        sample.warnings.push_back(fmt::format("such scrambles gave only {}, so some repeat",
                                              counted(different, "different board")));
      }
    } else if (ranges.empty()) {
      add((unsolvable ? Population::unsolvable : Population::solvable)(goal, oracle.stop()),
          goal.shape(), sample);
    }
    for (const DistanceRange range : ranges) {
      all ? add(Population::at_distances(oracle, range), goal.shape(), sample)
          : add_at(oracle, range, sample);
    }
    return sample;
  }

  void add(const Population& population, Shape shape, Sample& sample) const {
    const auto keep = [&](const Board& board) { sample.boards.push_back(board); };
    if (all && population.size() > most_sampled(shape) - sample.boards.size()) {
      throw InputError(ErrorCode::too_many,
                       fmt::format("there are too many such boards: the limit of a list is {}",
                                   with_commas(most_sampled(shape))));
    }
    all ? population.for_each(keep) : population.draw(options.count, options.seed, keep);
    warn_of_shortage({population.size(), true}, sample);
  }

  void add_at(const Oracle& oracle, DistanceRange range, Sample& sample) const {
    bool is_uniform = true;
    const DrawCount drawn = draw_at_distances(oracle, range, options, [&](const DrawnBoard& next) {
      is_uniform = next.is_uniform;
      sample.boards.push_back(next.board);
    });
    if (!is_uniform) {
      sample.warnings.emplace_back(
          "boards so far away are too costly to draw uniformly; these favour the ones that are "
          "easy to prove");
    }
    warn_of_shortage(drawn, sample);
  }

  void warn_of_shortage(DrawCount drawn, Sample& sample) const {
    if (!all && drawn.boards < options.count) {
      sample.warnings.push_back(fmt::format("only {} such boards {}", with_commas(drawn.boards),
                                            drawn.is_every_one ? "exist" : "could be found"));
    }
  }
};

void forbid_contradictions(const Arguments& arguments, const Draw& draw) {
  if (draw.all) {
    arguments.forbid({"count", "seed", "walk", "timeout", "max_nodes"}, "with all=True");
  }
  if (draw.unsolvable) {
    arguments.forbid({"distance", "walk"}, "with unsolvable=True");
  }
  draw.ranges.empty() ? arguments.forbid({"timeout", "max_nodes"}, "without distance=")
                      : arguments.forbid({"walk"}, "with distance=");
}

py::tuple sample(const Oracle& oracle, const py::kwargs& keywords) {
  const Arguments arguments(keywords);
  const auto ranges = ranges_of(arguments["distance"]);
  const std::uint64_t most =
      most_sampled(oracle.goal().shape()) / std::max<std::size_t>(ranges.size(), 1);
  const Limits limits(oracle, arguments["timeout"].value(), arguments["max_nodes"].value());
  const Draw draw{
      .options = {.count = arguments["count"].number(0, most).value_or(DrawOptions().count),
                  .seed = arguments["seed"].seed(),
                  .effort = limits.effort()},
      .all = arguments["all"].flag(),
      .ranges = ranges,
      .unsolvable = arguments["unsolvable"].flag(),
      .walk = arguments["walk"].number(0, max_moves)};
  forbid_contradictions(arguments, draw);
  const Sample drawn =
      interruptibly([&](Caller& caller) { return draw.from(oracle.with_stop(caller.stop())); });
  return py::make_tuple(python_boards(drawn.boards), python_texts(drawn.warnings));
}

}  // namespace

void bind_sample(py::module_& module) { module.def("sample", sample); }

}  // namespace tilebase::python
