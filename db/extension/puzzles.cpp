#include "puzzles.hpp"

#include <future>

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::sql {
namespace {

/// Returns 100 million, or fewer on a board whose long lines make each node slow.
std::uint64_t max_nodes_for(Shape shape) { return 5 * Effort::brief_for(shape).max_nodes; }

}  // namespace

void Puzzles::set_metric(std::string_view text) {
  if (text != metric_text_) {
    metric_ = Metric::parse(text);
    metric_text_ = text;
    oracle_.reset();
  }
}

const Puzzles::Goal& Puzzles::read_goal(Value goal) {
  if (goal != std::visit([](const auto& kept) { return Value(kept); }, goal_value_)) {
    const auto* text = std::get_if<std::string_view>(&goal);
    const GoalChoice choice = text != nullptr
                                  ? GoalChoice::parse(*text)
                                  : GoalChoice(board_from_digits(std::get<std::int64_t>(goal), {}));
    const bool is_name = text != nullptr && GoalChoice::is_a_name(*text);
    goal_value_ = text != nullptr ? KeptValue(std::string(*text)) : std::get<std::int64_t>(goal);
    goal_ = is_name ? Goal{choice} : Goal{choice, {.size = choice.alone(std::nullopt).shape()}};
  }
  return goal_;
}

Puzzle Puzzles::read(Value board, const std::optional<Value>& goal) {
  const auto& [choice, reading] = goal ? read_goal(*goal) : usual_goal_;
  if (const auto* number = std::get_if<std::int64_t>(&board)) {
    const Board start = board_from_digits(*number, reading);
    return {start, choice.for_shape(start.shape())};
  }
  const InputBoard input = parse_start(std::get<std::string_view>(board), reading);
  return {input.board, input.goal ? *input.goal : choice.for_shape(input.board.shape())};
}

void Puzzles::choose_oracle(const Board& goal) {
  // The tables of a larger board would take each connection long to compute.
  oracle_ = capabilities(goal.shape()).is_packed ? tablebase_.oracle(goal, metric_)
                                                 : Oracle::live(goal, metric_);
  std::stop_source due;  // NOLINT(misc-const-correctness): only libstdc++ allows it.
  due.request_stop();
  hurried_ = oracle_->with_stop({.token = due.get_token()});
  effort_.max_nodes =
      is_always_proved(goal.shape(), metric_) ? no_node_limit : max_nodes_for(goal.shape());
}

// Only the caller's thread may ask SQLite about an interrupt, so whatever takes more than a look-up
// is done on another.
Answer Puzzles::ask(Question question, const Puzzle& puzzle) {
  if (!oracle_ || oracle_->goal() != puzzle.goal) {
    choose_oracle(puzzle.goal);
  }
  const auto& quick = capabilities(puzzle.goal.shape()).is_listable ? oracle_ : hurried_;
  if (Answer answer = std::invoke(question, quick.value(), puzzle.start, effort_);
      answer.outcome != Outcome::limit) {
    return answer;
  }
  std::stop_source source;  // NOLINT(misc-const-correctness): only libstdc++ allows it.
  const Oracle stoppable = oracle_->with_stop({.token = source.get_token()});
  auto work = std::async(question, &stoppable, puzzle.start, effort_);
  while (work.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
    if (is_interrupted_()) {
      source.request_stop();
    }
  }
  stoppable.stop().throw_if_due();
  Answer answer = work.get();
  if (answer.outcome == Outcome::limit) {
    throw Stopped(
        ErrorCode::search_limit,
        fmt::format("the search of {} reached its limit of {}; it needs at least {}",
                    short_form(puzzle.start), counted(max_nodes_for(puzzle.goal.shape()), "node"),
                    describe_length(answer.lower_bound, metric_)));
  }
  return answer;
}

}  // namespace tilebase::sql
