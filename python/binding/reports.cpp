#include "reports.hpp"

#include "tilebase/support/text.hpp"

namespace tilebase::python {
namespace {

/// The class of a record inside a report is told by a key that only it has, or else is a Tally.
constexpr auto classes =
    std::to_array<std::pair<const char*, const char*>>({{"tile", "Option"},
                                                        {"estimate", "Estimate"},
                                                        {"before", "Drop"},
                                                        {"mean", "Layer"},
                                                        {"rerun", "Counterexample"},
                                                        {"distance", "DistanceTally"}});

Board board_in(const Json& text) { return Board::parse(text.get<std::string>()); }

// NOLINTBEGIN(misc-no-recursion): as deep as a record.
py::object python_value(std::string_view key, const Json& value, const Json& owner,
                        Notation notation) {
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    if (key == "moves" || key == "found_moves") {
      return python_moves(board_in(owner["board"]), text, notation);
    }
    return key.ends_with("board") || key == "goal" ? python_board(board_in(value))
                                                   : python_text(text);
  }
  if (value.is_array()) {
    py::list items;
    for (const Json& item : value) {
      items.append(python_value(key, item, owner, notation));
    }
    return items;
  }
  if (value.is_object()) {
    const auto* found =
        std::ranges::find_if(classes, [&](auto each) { return value.contains(each.first); });
    return key == "verdicts"
               ? py::cast(value.get<std::map<std::string, std::uint64_t>>())
               : python_report(found == classes.end() ? "Tally" : found->second, value, notation);
  }
  if (value.is_number()) {
    const bool is_real =
        value.is_number_float() || (key == "estimate" && !owner.contains("algorithm"));
    return is_real ? py::cast(value.get<double>()) : py::cast(value.get<std::int64_t>());
  }
  return value.is_null() ? py::none() : py::cast(value.get<bool>());
}

}  // namespace

py::object python_report(const char* name, const Json& record, Notation notation) {
  const py::dict attributes;
  for (const auto& [key, value] : record.items()) {
    attributes[key.c_str()] = python_value(key, value, record, notation);
  }
  const Callable type = package_class(name);
  const py::tuple none;
  return result_of([&] { return PyObject_Call(type.object.ptr(), none.ptr(), attributes.ptr()); });
}
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase::python
