#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <type_traits>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "tilebase/tilebase.hpp"

namespace tilebase::python {

// Before 3.14, a Python that is exiting ends a daemon thread by unwinding its stack, wherever it
// next asks for the GIL. Our destructors would then run without the GIL, and crash. So each call
// that may run Python code goes through here, and such a thread waits for the process to end
// instead.

namespace py = pybind11;

/// Returns the result of `call`, which is one function of Python's C interface, and so never
/// throws.
auto unless_exiting(const auto& call) {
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
py::object result_of(const auto& call) {
  auto result = py::reinterpret_steal<py::object>(unless_exiting(call));
  if (!result && PyErr_Occurred() != nullptr) {
    throw py::error_already_set();
  }
  return result;
}

/// A Callable is a function or a class of Python's.
struct Callable {
  py::object object;

  py::object operator()(const auto&... values) const {
    const py::tuple arguments = py::make_tuple(values...);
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
  // An import takes half a microsecond, so the package is kept. The GIL guards this.
  static PyObject* package = nullptr;
  package = package != nullptr ? package : py::module_::import("tilebase").release().ptr();
  return {result_of([&] { return PyObject_GetAttrString(package, name); })};
}

// Python notices Ctrl-C only when its main thread looks, and the library's loops never look. So
// long work runs on a thread of its own, while the caller waits without the GIL, wakes now and then
// to look, and passes an interrupt on through the work's Stop. The work itself never takes the GIL.

/// Other Python threads run while a WithoutGil lives.
class WithoutGil {
 public:
  WithoutGil() : thread_(PyEval_SaveThread()) {}

  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    unless_exiting([&] { PyEval_RestoreThread(thread_); });
  }

 private:
  PyThreadState* thread_;
};

inline void check_signals() {
  if (PyErr_CheckSignals() != 0) {
    throw py::error_already_set();
  }
}

/// Any code will do. Running it also raises the exception that ends a solver which has timed out.
inline void let_python_run() {
  const py::dict names;
  result_of([&] { return PyRun_String("None", Py_eval_input, names.ptr(), names.ptr()); });
}

/// Python handles signals and switches threads only while it runs Python code. So a long loop that
/// holds the GIL calls this at each step. It throws KeyboardInterrupt, or whatever else is pending.
inline void let_python_run_at_times() {
  constexpr unsigned steps_between_turns = 2048;
  static unsigned steps = 0;  // The GIL guards this.
  check_signals();
  if (++steps % steps_between_turns == 0) {
    let_python_run();
  }
}

/// A Caller is what long work knows of the Python thread that waits for it.
class Caller {
 public:
  /// Does the work, which must not throw, on a new thread. If Python raises an exception meanwhile,
  /// the work is stopped first.
  void wait_for(const std::function<void()>& work) {
    // However this function is left, the thread's destructor requests its stop and joins it.
    const std::jthread worker([&](const std::stop_token& token) {
      stop_.token = token;
      work();
      const std::scoped_lock lock(mutex_);
      is_done_ = true;
      changed_.notify_all();
    });
    for (const std::function<void()>* task = nullptr; is_running(task);) {
      check_signals();
      if (task == nullptr) {
        let_python_run();
        continue;
      }
      (*task)();
      const std::scoped_lock lock(mutex_);
      task_ = nullptr;
      changed_.notify_all();
    }
  }

  /// Due once the caller has been interrupted.
  [[nodiscard]] const Stop& stop() const { return stop_; }

  /// Has the caller run the task with the GIL. A user's function thus runs where the user called
  /// from, and its exception keeps its traceback. Throws Stopped if the task throws.
  void run(const std::function<void()>& task) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    changed_.notify_all();
    changed_.wait(lock, stop_.token, [&] { return task_ == nullptr; });
    stop_.throw_if_due();
  }

 private:
  /// Waits a moment without the GIL. Tells whether the work goes on, and gives any task of its.
  bool is_running(const std::function<void()>*& task) {
    constexpr std::chrono::milliseconds between_looks(20);
    const WithoutGil unlocked;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, between_looks, [&] { return task_ != nullptr || is_done_; });
    task = task_;
    return !is_done_;
  }

  Stop stop_;
  std::mutex mutex_;  ///< Guards the last two members.
  std::condition_variable_any changed_;
  const std::function<void()>* task_ = nullptr;
  bool is_done_ = false;
};

/// Returns `work(caller)`, which Ctrl-C can end, or passes on what it throws.
auto interruptibly(const auto& work) {
  Caller caller;
  std::packaged_task task([&] { return work(caller); });
  caller.wait_for(std::ref(task));
  return task.get_future().get();
}

/// Throws Stopped if a search ended at a limit, and the oracle's stop is due.
inline void throw_if_stopped(const Oracle& oracle, Outcome outcome) {
  if (outcome == Outcome::limit) {
    oracle.stop().throw_if_due();
  }
}

/// Returns `question(oracle)`, which Ctrl-C can end. The oracle that the question gets has a stop,
/// and the question must throw Stopped if that cuts it short.
auto on_a_thread(const Oracle& oracle, const auto& question) {
  return interruptibly([&](Caller& caller) { return question(oracle.with_stop(caller.stop())); });
}

/// Works like `on_a_thread`, but most answers take less time than starting a thread does. So the
/// question is first asked right here for a moment, and only if that is too short is it asked
/// again.
auto promptly(const Oracle& oracle, const auto& question) {
  constexpr std::chrono::milliseconds moment(10);
  const Oracle hurried = oracle.with_stop(Stop::after(moment));
  try {
    // A look-up keeps the GIL, since getting it back from a busy thread can take 5 ms.
    std::optional<WithoutGil> unlocked;
    if (capabilities(oracle.goal().shape()).is_searched) {
      unlocked.emplace();
    }
    return question(hurried);
  } catch (const Stopped&) {
    if (!hurried.stop().is_due()) {
      throw;
    }
  }
  return on_a_thread(oracle, question);
}

/// Works like `promptly`, for work whose result depends on how near its deadline is. Where that may
/// take a search, it is never first tried for a moment.
auto unhurriedly(const Oracle& oracle, const auto& question) {
  return capabilities(oracle.goal().shape()).is_listable ? promptly(oracle, question)
                                                         : on_a_thread(oracle, question);
}

}  // namespace tilebase::python
