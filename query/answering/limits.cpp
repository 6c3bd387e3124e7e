#include "answering/limits.hpp"

#include <fmt/format.h>

#include "cli/terminal.hpp"

namespace tilebase::cli {

Limits::Limits(const Arguments& arguments)
    : given_{.max_nodes = arguments.number(effort_option).value_or(Effort{}.max_nodes),
             .on_bound =
                 [](int bound) { show_status(fmt::format("searching: at least {} moves", bound)); },
             .timeout = arguments.seconds(search_timeout_option)} {}

Effort Limits::for_board(Shape shape, int threads) const {
  Effort effort = given_;
  effort.threads = threads;
  effort.timeout = are_given() ? given_.timeout : Effort::usual_for(shape).timeout;
  return effort;
}

std::string Limits::name() const {
  if (given_.max_nodes == Effort{}.max_nodes) {
    return given_.timeout ? "--timeout" : "the default --timeout";
  }
  return given_.timeout ? "--timeout or --max-nodes" : "--max-nodes";
}

void note_unused_limits(const Arguments& arguments, Latency longest) {
  if (longest != Latency::unbounded) {
    arguments.note_ignored({&effort_option}, "on boards of up to 12 cells, which are looked up");
  }
  if (longest == Latency::instant) {
    arguments.note_ignored({&search_timeout_option}, "on boards that are looked up in a table");
  }
}

}  // namespace tilebase::cli
