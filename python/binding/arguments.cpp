#include "arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/support/text.hpp"

namespace tilebase::python {
namespace {

/// Takes an int or one of numpy's integers, but no bool, which is seldom meant as a number.
std::optional<py::int_> integer_of(py::handle value) {
  const auto integer = py::reinterpret_steal<py::int_>(
      PyBool_Check(value.ptr()) ? nullptr : PyNumber_Index(value.ptr()));
  PyErr_Clear();
  return integer ? std::optional(integer) : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> Argument::number(std::uint64_t least, std::uint64_t most) const {
  if (value_.is_none()) {
    return std::nullopt;
  }
  const auto integer = integer_of(value_);
  if (!integer || *integer < py::int_(least)) {
    refuse(fmt::format("a whole number from {}", least));
  }
  if (*integer > py::int_(most)) {
    refuse("a whole number up to " + with_commas(most));
  }
  return integer->cast<std::uint64_t>();
}

std::optional<int> Argument::distance() const {
  const auto moves = number(0, max_moves);
  return moves ? std::optional(static_cast<int>(*moves)) : std::nullopt;
}

std::optional<double> Argument::real() const {
  if (value_.is_none()) {
    return std::nullopt;
  }
  const double real = PyFloat_AsDouble(value_.ptr());
  if (PyErr_Occurred() != nullptr || PyBool_Check(value_.ptr())) {
    PyErr_Clear();
    refuse("a number");
  }
  return real;
}

std::optional<Seconds> Argument::seconds() const {
  const auto time = real();
  if (const bool is_positive = time.value_or(1) > 0; !is_positive) {
    refuse("a number of seconds above 0");
  }
  return time ? std::optional(Seconds(*time)) : std::nullopt;
}

std::optional<std::string> Argument::text() const {
  if (!value_.is_none() && !py::isinstance<py::str>(value_)) {
    refuse("a str");
  }
  return value_.is_none() ? std::nullopt : std::optional(utf8_of(value_));
}

std::optional<Shape> Argument::size() const {
  if (value_.is_none()) {
    return std::nullopt;
  }
  std::string written;
  if (py::isinstance<py::str>(value_)) {
    written = utf8_of(value_);
  } else if (py::isinstance<py::sequence>(value_) && py::len(value_) == 2) {
    written = utf8_of(py::str("{}x{}").format(*value_));
  } else {
    refuse("rows and columns, as in '3x4' or (3, 4)");
  }
  return Shape::parse(written);
}

bool Argument::flag() const { return py::bool_(py::reinterpret_borrow<py::object>(value_)); }

std::uint64_t Argument::seed() const {
  const auto integer = integer_of(value_);
  if (!integer && !value_.is_none() && !py::isinstance<py::str>(value_)) {
    refuse("a whole number or a str");
  }
  return seed_from(integer ? utf8_of(py::str(py::handle(*integer))) : text().value_or("1"));
}

std::size_t Argument::place_among(std::span<const std::string_view> names) const {
  const std::string name =
      py::isinstance<py::str>(value_) ? replaced(lowercase(utf8_of(value_)), "_", "-") : "";
  const auto found = std::ranges::find(names, usual_name(name));
  if (found == names.end()) {
    refuse(fmt::format("one of '{}'", fmt::join(names, "', '")));
  }
  return found - names.begin();
}

void Argument::refuse(std::string_view wanted) const {
  throw InputError(ErrorCode::bad_option,
                   fmt::format("{}= takes {}, not {}", name_, wanted, short_repr(value_)));
}

void Arguments::forbid(std::initializer_list<const char*> names, std::string_view where) const {
  for (const char* name : names) {
    if ((*this)[name].is_given()) {
      throw InputError(ErrorCode::bad_option, fmt::format("{}= has no effect {}", name, where));
    }
  }
}

}  // namespace tilebase::python
