#pragma once

// Before 3.14, a Python that is exiting ends a daemon thread by unwinding its stack, wherever it
// next asks for the GIL. Our destructors would then run without the GIL, and crash. So each call
// that may run Python code goes through here, and such a thread waits for the process to end
// instead.

#include <chrono>
#include <thread>
#include <type_traits>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace tilebase::python {

namespace py = pybind11;

/// Returns the result of `call`, which is one function of Python's C interface, and so never
/// throws.
template <typename Call>
auto unless_exiting(const Call& call) {
  try {
    return call();
  } catch (...) {
    while (true) {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }
}

/// Works like `unless_exiting`, for a function that returns a new object, or null with an
/// exception.
template <typename Call>
py::object result_of(const Call& call) {
  auto result = py::reinterpret_steal<py::object>(unless_exiting(call));
  if (!result && PyErr_Occurred() != nullptr) {
    throw py::error_already_set();
  }
  return result;
}

/// A Callable is a function or a class of Python's.
struct Callable {
  py::object object;

  template <typename... Values>
  py::object operator()(Values&&... values) const {
    const py::tuple arguments = py::make_tuple(std::forward<Values>(values)...);
    return result_of([&] { return PyObject_CallObject(object.ptr(), arguments.ptr()); });
  }
};

/// Returns what `from module import name` does.
inline Callable imported(const char* module, const char* name) {
  const py::object found = result_of([&] { return PyImport_ImportModule(module); });
  return {result_of([&] { return PyObject_GetAttrString(found.ptr(), name); })};
}

/// Returns a class that the package defines in Python, such as "Board" or "Grade".
inline Callable package_class(const char* name) {
  static PyObject* package =
      nullptr;  // The GIL guards this, and an import takes half a microsecond.
  package = package != nullptr ? package : py::module_::import("tilebase").release().ptr();
  return {result_of([&] { return PyObject_GetAttrString(package, name); })};
}

}  // namespace tilebase::python
