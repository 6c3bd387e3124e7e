#pragma once
#include <pybind11/stl.h>

#include "interpreter.hpp"
#include "tilebase/operations/fields.hpp"
#include "tilebase/support/ranges.hpp"
#include "values.hpp"

namespace tilebase::python {

/// Attributes is the visitor that makes a report one of the classes of _reports.py.
struct Attributes {
  static constexpr Medium medium = Medium::python;
  Notation notation;
  py::dict all = {};

  // NOLINTBEGIN(misc-no-recursion): as deep as a report.
  void operator()(std::string_view key, const auto& value) {
    all[py::str(key.data(), key.size())] = object_of(value);
  }

  /// Calls the class, which refuses a key that it lacks and misses one that it has.
  py::object as(const char* name, const auto& report) {
    report.fields(*this);
    const py::tuple none;
    const py::object type = name != nullptr ? package_class(name).object : py::object();
    return type ? result_of([&] { return PyObject_Call(type.ptr(), none.ptr(), all.ptr()); })
                : py::object(all);
  }

  template <typename Value>
  [[nodiscard]] py::object object_of(const Value& value) const {
    if constexpr (Nullable<Value>) {
      return value ? object_of(*value) : py::none();
    } else if constexpr (std::is_arithmetic_v<Value>) {
      return py::cast(value);
    } else if constexpr (Text<Value>) {
      return python_text(value);
    } else if constexpr (std::same_as<Value, Board>) {
      return python_board(value);
    } else if constexpr (std::same_as<Value, Moves>) {
      return python_moves(value, notation);
    } else if constexpr (std::ranges::range<Value>) {
      return py::cast(each_of(value, [&](const auto& item) { return object_of(item); }));
    } else {
      return Attributes{notation}.as(value.python_name, value);
    }
  }
  // NOLINTEND(misc-no-recursion)
};

/// Makes a whole report, as the class of this name. One that judges also has the command's text.
py::object python_report(const char* name, const auto& report, const Oracle& oracle,
                         Notation notation = Notation::blank, std::string_view text = "") {
  Attributes attributes{notation};
  add_metric(attributes, oracle.metric());
  if (!text.empty()) {
    attributes("text", text);
  }
  return attributes.as(name, report);
}

}  // namespace tilebase::python
