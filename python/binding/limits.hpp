#pragma once

#include "arguments.hpp"
#include "waiting.hpp"

namespace tilebase::python {

/// Limits bound the search for one board.
class Limits {
 public:
  Limits(const Oracle& oracle, py::handle timeout, py::handle max_nodes)
      : Limits(oracle.goal().shape(),
               {.max_nodes = Argument("max_nodes", max_nodes).number().value_or(Effort().max_nodes),
                .timeout = Argument("timeout", timeout).seconds()}) {}

  /// Returns what the keywords say, with no default.
  [[nodiscard]] const Effort& given() const { return given_; }

  /// With neither keyword, this has the usual limit of the size.
  [[nodiscard]] const Effort& effort() const { return usual_ ? *usual_ : given_; }

  /// Returns the oracle with a stop that is due when the time for one board is up.
  [[nodiscard]] Oracle timed(const Oracle& oracle) const {
    return effort().timeout ? oracle.with_stop(oracle.stop().within(*effort().timeout)) : oracle;
  }

 private:
  Limits(Shape shape, Effort given) : given_(std::move(given)) {
    if (latency_of(shape) == Latency::unbounded) {
      given_.threads = available_cores();
      if (!given_.is_limited() && !is_always_proved(shape)) {
        usual_ = Effort::usual_for(shape);
      }
    }
  }

  Effort given_;
  std::optional<Effort> usual_;
};

/// Works like `promptly`, for work whose result depends on how near its deadline is. Where that may
/// take a search, it is never first tried for a moment.
template <typename Question>
auto unhurriedly(const Oracle& oracle, const Question& question) {
  if (latency_of(oracle.goal().shape()) == Latency::instant) {
    return promptly(oracle, question);
  }
  return interruptibly([&](Caller& caller) { return question(oracle.with_stop(caller.stop())); });
}

}  // namespace tilebase::python
