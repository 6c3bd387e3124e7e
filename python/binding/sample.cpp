// This call draws boards.

#include "tilebase/report/sample.hpp"

#include <fmt/format.h>

#include "limits.hpp"
#include "module.hpp"
#include "tilebase/support/ranges.hpp"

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
  auto ranges = each_of(py::tuple(py::reinterpret_borrow<py::object>(value)),
                        [](py::handle item) { return range_of({"distance", item}); });
  if (ranges.empty() || first_shared_distance(ranges)) {
    argument.refuse("a list of different distances");
  }
  return ranges;
}

void forbid_contradictions(const Arguments& arguments) {
  if (arguments["all"].flag()) {
    arguments.forbid({"count", "seed", "walk", "timeout", "max_nodes"}, "with all=True");
  }
  if (arguments["unsolvable"].flag()) {
    arguments.forbid({"distance", "walk"}, "with unsolvable=True");
  }
  arguments["distance"].is_given()
      ? arguments.forbid({"walk"}, "with distance=")
      : arguments.forbid({"timeout", "max_nodes"}, "without distance=");
}

/// Returns the boards, and what the caller should be warned of.
py::tuple draw_boards(const Oracle& oracle, const Arguments& arguments) {
  const Shape shape = oracle.goal().shape();
  const auto ranges = ranges_of(arguments["distance"]);
  const auto count =
      arguments["count"].number(0, most_sampled(shape) / std::max<std::size_t>(ranges.size(), 1));
  const auto walk = arguments["walk"].number(0, max_moves);
  const Effort effort =
      effort_of(oracle, arguments["timeout"].value(), arguments["max_nodes"].value());
  std::vector<std::string> warnings;
  Sample sample{
      {count.value_or(DrawOptions().count), arguments["seed"].seed(), effort.or_usual_for(shape)},
      arguments["all"].flag(),
      arguments["unsolvable"].flag(),
      [&](const std::string& warning) { warnings.push_back(warning); },
      most_sampled(shape)};
  forbid_contradictions(arguments);
  std::vector<Board> boards;
  const auto keep = [&](const DrawnBoard& next) { boards.push_back(next.board); };
  Caller::wait_for([&](Caller& caller) {
    const Oracle stoppable = oracle.with_stop(caller.stop());
    if (walk) {
      sample.scramble(stoppable, *walk, [&](const Board& board, const Path&) { keep({board}); });
    } else if (ranges.empty()) {
      sample.draw(stoppable, std::nullopt, keep);
    }
    for (const DistanceRange range : ranges) {
      sample.most = most_sampled(shape) - boards.size();
      sample.draw(stoppable, range, keep);
    }
  });
  return py::make_tuple(python_boards(boards), warnings);
}

}  // namespace

void bind_sample(py::module_& module) { module.def("sample", draw_boards); }

}  // namespace tilebase::python
