#pragma once

#include "arguments.hpp"
#include "waiting.hpp"

namespace tilebase::python {

/// Limits bound the search for one board.
class Limits {
 public:
  /// With neither keyword, only a size that has no table is limited, since its search may take
  /// years.
  Limits(const Oracle& oracle, py::handle timeout, py::handle max_nodes)
      : timeout_(Argument("timeout", timeout).seconds()),
        max_nodes_(Argument("max_nodes", max_nodes).number()) {
    if (!timeout_ && !max_nodes_ && !has_table(oracle.goal().shape())) {
      timeout_ = std::chrono::seconds(10);
    }
  }

  /// Returns `ask(oracle, effort)`, whose outcome is `limit` only if one of these limits was
  /// reached. Throws Stopped if the oracle's own stop cut it short.
  template <typename Ask>
  [[nodiscard]] auto applied_to(const Oracle& oracle, const Ask& ask) const {
    const Effort effort{.max_nodes = max_nodes_.value_or(Effort().max_nodes),
                        .threads = is_searched(oracle) ? available_cores() : 1};
    return unless_stopped(oracle.stop(),
                          timeout_ ? ask(timed(oracle), effort) : ask(oracle, effort));
  }

  /// Returns the oracle with a stop that is due when the time for one board is up.
  [[nodiscard]] Oracle timed(const Oracle& oracle) const {
    return timeout_ ? oracle.with_stop(oracle.stop().within(*timeout_)) : oracle;
  }

 private:
  static bool is_searched(const Oracle& oracle) {
    return latency_of(oracle.goal().shape()) == Latency::unbounded;
  }

  std::optional<Seconds> timeout_;
  std::optional<std::uint64_t> max_nodes_;
};

}  // namespace tilebase::python
