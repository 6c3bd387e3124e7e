#include "waiting.hpp"

#include <thread>

namespace tilebase::python {
namespace {

void check_signals() {
  if (PyErr_CheckSignals() != 0) {
    throw py::error_already_set();
  }
}

/// Any code will do. Running it also raises the exception that ends a solver which has timed out.
void let_python_run() {
  const py::dict names;
  result_of([&] { return PyRun_String("None", Py_eval_input, names.ptr(), names.ptr()); });
}

}  // namespace

void let_python_run_at_times() {
  constexpr unsigned steps_between_turns = 2048;
  static unsigned steps = 0;  // The GIL guards this.
  check_signals();
  if (++steps % steps_between_turns == 0) {
    let_python_run();
  }
}

WithoutGil::WithoutGil() : thread_(PyEval_SaveThread()) {}

WithoutGil::~WithoutGil() {
  unless_exiting([&] { PyEval_RestoreThread(thread_); });
}

void Caller::wait_for(const std::function<void(Caller&)>& work) {
  Caller caller;
  std::exception_ptr failure;
  {
    // However this block is left, the thread's destructor requests its stop and joins it.
    const std::jthread worker([&](const std::stop_token& token) {
      caller.stop_.token = token;
      try {
        work(caller);
      } catch (...) {
        failure = std::current_exception();
      }
      const std::scoped_lock lock(caller.mutex_);
      caller.is_done_ = true;
      caller.changed_.notify_all();
    });
    caller.serve();
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void Caller::run(const std::function<void()>& task) {
  std::unique_lock lock(mutex_);
  task_ = &task;
  changed_.notify_all();
  changed_.wait(lock, stop_.token, [&] { return task_ == nullptr; });
  stop_.throw_if_due();
}

void Caller::serve() {
  constexpr std::chrono::milliseconds between_looks(20);
  while (true) {
    const auto [task, is_done] = [&] {
      const WithoutGil unlocked;
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, between_looks, [&] { return task_ != nullptr || is_done_; });
      return std::pair(task_, is_done_);
    }();
    if (is_done) {
      return;
    }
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

}  // namespace tilebase::python
