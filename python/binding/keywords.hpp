#pragma once

#include "tilebase/operations/check_solver.hpp"
#include "tilebase/operations/solve.hpp"
#include "values.hpp"

namespace tilebase::python {

/// Returns the keyword for an option, which is its name with underscores.
inline std::string keyword_of(const Option& option) {
  return option.name == answer_option.name ? "form" : replaced(option.name, "-", "_");
}

inline std::string spell_keyword(const Option& option, std::string_view value) {
  if (option.name == near_optimal_option.name) {
    return "near_optimal()";
  }
  const std::string text = replaced(replaced(value, "\\", "\\\\"), "'", "\\'");
  const std::string unsaid = option.value.empty() ? "True" : "";
  const bool is_the_oracles = is_any(option.name, "goal|metric");
  return fmt::format("{}{}={}", is_the_oracles ? "the Oracle " : "", keyword_of(option),
                     value.empty() ? unsaid : '\'' + text + '\'');
}

/// Takes an int or one of numpy's integers, but no bool, which is seldom meant as a number.
inline std::optional<std::string> digits_of(py::handle value) {
  const auto integer = py::reinterpret_steal<py::object>(
      PyBool_Check(value.ptr()) ? nullptr : PyNumber_Index(value.ptr()));
  PyErr_Clear();
  return integer ? std::optional(utf8_of(py::str(integer))) : std::nullopt;
}

/// Keywords give an operation the arguments of a Python call. The library checks the values, and
/// this only their types.
struct Keywords : Arguments {
  Keywords() : Arguments{{spell_keyword, " and ", true}} {}

  Keywords(const Option& option, py::handle value) : Keywords() { take(option, value); }

  /// Takes those of the options that the call has, from its `locals()`.
  Keywords(const py::dict& locals, const Options& options) : Keywords() {
    for (const Option* option : options) {
      take(*option, PyDict_GetItemString(locals.ptr(), keyword_of(*option).c_str()));
    }
  }

  /// None stands for a keyword that was left out, and so does any false value for a flag.
  void take(const Option& option, py::handle value) {
    if (!value || value.is_none()) {
      return;
    }
    const auto shown = [&] { return short_repr(value); };
    const bool is_number = option.value == "N";
    if (option.value.empty()) {
      py::bool_(py::reinterpret_borrow<py::object>(value)) ? add(option, "") : void();
    } else if (option.value == "SECONDS" || option.value == "W") {
      const double real = PyFloat_AsDouble(value.ptr());
      const bool is_real = PyErr_Occurred() == nullptr && !PyBool_Check(value.ptr());
      PyErr_Clear();
      add(option, is_real ? fmt::format("{}", std::min(real, max_seconds)) : "", shown);
    } else if (!is_number && py::isinstance<py::str>(value)) {
      add(option, option.value == "NAME" ? replaced(utf8_of(value), "_", "-") : utf8_of(value),
          shown);
    } else if (const auto digits = digits_of(value);
               is_number || (digits && option.name == seed_option.name)) {
      add(option, digits.value_or(""), shown);
    } else {
      refuse(option, option.name == seed_option.name ? "a whole number or a str" : "a str",
             shown());
    }
  }

  /// Notes a keyword whose value is no text, such as a function, for the rules that name it.
  void mention(const Option& option) { given.push_back({&option, ""}); }
};

/// Only Python has heuristics that take arrays.
inline constexpr Option batch_option = number_option("batch", "", 1);

inline std::optional<Shape> shape_from(py::handle size) {
  if (size.is_none() || py::isinstance<py::str>(size)) {
    return size.is_none() ? std::nullopt : std::optional(Shape::parse(utf8_of(size)));
  }
  if (!py::isinstance<py::sequence>(size) || py::len(size) != 2) {
    Keywords().refuse(size_option, "rows and columns, as in '3x4' or (3, 4)", short_repr(size));
  }
  return Shape::parse(utf8_of(py::str("{}x{}").format(*size)));
}

}  // namespace tilebase::python
