#include "answering/receiver.hpp"

#include <fmt/format.h>

namespace tilebase::cli {

void Receiver::begin_source(std::size_t first_line, std::string name, bool has_lines) {
  origins_.erase(origins_.lower_bound(first_line), origins_.end());
  origins_[first_line] = {.name = std::move(name), .has_lines = has_lines};
}

std::string Receiver::place(std::size_t line) const {
  const auto& [first_line, origin] = *std::prev(origins_.upper_bound(line));
  return origin.has_lines ? fmt::format("{}:{}", origin.name, line - first_line + 1) : origin.name;
}

const Board& Receiver::goal_for(const InputBoard& input) {
  if (input.goal) {
    if (may_override_goal_ && !context_.goal.is(*input.goal)) {
      context_.arguments.note_ignored({&goal_option}, "on a board that has a goal of its own");
      may_override_goal_ = false;
    }
    return *input.goal;
  }
  if (!usual_goal_ || usual_goal_->shape() != input.board.shape()) {
    usual_goal_ = context_.goal.for_shape(input.board.shape());
  }
  return *usual_goal_;
}

}  // namespace tilebase::cli
