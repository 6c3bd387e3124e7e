#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

#include "tilebase/error.hpp"

namespace tilebase {

using Seconds = std::chrono::duration<double>;

/// A Stop says when long work must end: once another thread asks through the token, or at the
/// deadline. The work notices within 0.2 s. A call whose result can say that it was cut short
/// returns such a result, and any other call throws Stopped. The default is never to stop.
struct Stop {
  using Clock = std::chrono::steady_clock;

  std::stop_token token = {};
  Clock::time_point deadline = Clock::time_point::max();

  /// Returns a Stop whose deadline is this long from now.
  static Stop after(Seconds time) { return Stop().within(time); }

  /// Returns this Stop, with its deadline brought forward if that is more than `time` from now.
  [[nodiscard]] Stop within(Seconds time) const {
    const auto now = Clock::now();
    // The comparison is made in floating point, where a very long time cannot overflow.
    if (deadline <= now || !(time < deadline - now)) {
      return *this;
    }
    const Seconds wait(time.count() > 0 ? time.count() : 0);
    return {.token = token, .deadline = now + std::chrono::duration_cast<Clock::duration>(wait)};
  }

  [[nodiscard]] bool can_come_due() const {
    return token.stop_possible() || deadline != Clock::time_point::max();
  }
  [[nodiscard]] bool is_requested() const { return token.stop_requested(); }

  [[nodiscard]] bool is_due() const {
    return is_requested() || (deadline != Clock::time_point::max() && Clock::now() >= deadline);
  }

  void throw_if_due() const {
    if (is_due()) {
      throw is_requested()
          ? Stopped(ErrorCode::stop_requested, "the work was stopped on request")
          : Stopped(ErrorCode::out_of_time, "the time ran out before the work was done");
    }
  }
};

/// Returns the number of cores that this process may run on, within any quota of its container.
int available_cores();

/// Long work tells a Progress what fraction of it is done, never from two threads at once. The
/// function may throw to end the work.
using Progress = std::function<void(double)>;

/// An OnWait is told what is in the way, once for each wait that a person would notice.
using OnWait = std::function<void(std::string_view)>;

/// WorkOptions say how long work is run. None of them changes its result.
struct WorkOptions {
  int threads = available_cores();
  Progress progress = {};
  Stop stop = {};  ///< When this is due, the work throws Stopped.

  void report(double fraction) const { progress ? progress(fraction) : void(); }
};

}  // namespace tilebase
