// These calls find, open and build databases. Paths are bytes, since not every name is text.

#include "arguments.hpp"
#include "module.hpp"
#include "tilebase/support/ranges.hpp"
#include "waiting.hpp"

namespace tilebase::python {
namespace {

py::object python_path(const std::optional<std::filesystem::path>& path) {
  return path ? py::object(py::bytes(path->string())) : py::none();
}

Tablebase open_tablebase(py::handle database) {
  if (database.is_none()) {
    return Tablebase();
  }
  const std::filesystem::path path = utf8_of(database);
  return interruptibly([&](Caller& caller) {
    return Tablebase({.database = path, .work = {.stop = caller.stop()}});
  });
}

Oracle oracle_for(const Tablebase& tablebase, py::handle goal) {
  const Board board = read_goal(goal, std::nullopt);
  const WithoutGil unlocked;  // A small table is computed now, which takes up to 10 ms.
  return tablebase.oracle(board);
}

/// Returns the name of the damaged file if a repair kept it, and the user's objects left in it.
py::tuple build(py::handle database, const Arguments& arguments) {
  constexpr std::uint64_t most_threads = 1024;
  BuildOptions options{.force = arguments["force"].flag(), .repair = arguments["repair"].flag()};
  options.threads =
      static_cast<int>(arguments["threads"].number(1, most_threads).value_or(options.threads));
  const auto size = arguments["size"].size();
  if (arguments["goal"].is_given()) {
    options.goals = {read_goal(arguments["goal"].value(), size)};
  } else if (size) {
    options.goals = {blank_last(*size)};
  } else if (!options.repair) {
    options.goals = default_goals();
  }
  const std::filesystem::path path = utf8_of(database);
  const BuildResult result = interruptibly([&](Caller& caller) {
    options.stop = caller.stop();
    return build_database(path, options);
  });
  return py::make_tuple(python_path(result.old_file), each_of(result.left_behind, python_text));
}

}  // namespace

void bind_database(py::module_& module) {
  // The classes are local, so that another module may bind the library in its own way.
  const py::class_<Oracle> oracle(module, "Oracle", py::module_local());
  py::class_<Tablebase>(module, "Tablebase", py::module_local())
      .def(py::init(&open_tablebase))
      .def("oracle", oracle_for);
  module.def("find_database", [] { return python_path(find_database()); });
  module.def("default_database", [] { return python_path(default_database()); });
  module.def("build", build);
}

}  // namespace tilebase::python
