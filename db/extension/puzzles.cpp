#include "puzzles.hpp"

#include <future>

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::sql {
namespace {

/// Returns 100 million, or fewer on a board whose long lines make each node slow.
std::uint64_t max_nodes_for(Shape shape) { return 5 * Effort::brief_for(shape).max_nodes; }

/// Throws Stopped if the search could not tell how far the board is.
Answer proved(Answer answer, const Board& board, const Metric& metric) {
  if (answer.outcome == Outcome::limit) {
    throw Stopped(ErrorCode::search_limit,
                  fmt::format("the search of {} reached its limit of {}; it needs at least {}",
                              short_form(board), counted(max_nodes_for(board.shape()), "node"),
                              describe_length(answer.lower_bound, metric)));
  }
  return answer;
}

}  // namespace

/// Only the caller's thread may ask SQLite about an interrupt, so whatever takes more than a
/// look-up is done on another.
template <typename Question>
auto Puzzles::ask(const Board& goal, const Question& question) {
  const Oracle& oracle = oracle_for(goal);
  if (capabilities(goal.shape()).is_listable) {
    return question(oracle);
  }
  auto answer = question(hurried_.value());
  if (answer.outcome != Outcome::limit) {
    return answer;
  }
  std::stop_source source;  // NOLINT(misc-const-correctness): only libstdc++ allows it.
  const Oracle stoppable = oracle.with_stop({.token = source.get_token()});
  auto work = std::async([&] { answer = question(stoppable); });
  while (work.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
    if (is_interrupted_()) {
      source.request_stop();
    }
  }
  stoppable.stop().throw_if_due();
  work.get();
  return answer;
}

std::optional<int> Puzzles::distance(Value board, const std::optional<Value>& goal) {
  const Puzzle puzzle = read(board, goal);
  const auto measure = [&](const Oracle& oracle) { return oracle.measure(puzzle.start, effort_); };
  return proved(ask(puzzle.goal, measure), puzzle.start, metric_).distance;
}

std::optional<std::string> Puzzles::solve(Value board, const std::optional<Value>& goal) {
  const Puzzle puzzle = read(board, goal);
  const Answer answer = ask(puzzle.goal, [&](const Oracle& oracle) {
    return oracle.first_solution(puzzle.start, effort_);
  });
  return proved(answer, puzzle.start, metric_).distance
             ? std::optional(to_string(answer.found_moves))
             : std::nullopt;
}

void Puzzles::set_metric(std::string_view text) {
  if (text != metric_text_) {
    metric_ = Metric::parse(text);
    metric_text_ = text;
    last_oracle_.reset();
  }
}

std::string Puzzles::printed_form(Value board, const std::optional<Value>& goal) {
  return to_string(read(board, goal).start);
}

Puzzles::Puzzle Puzzles::read(Value board, const std::optional<Value>& goal) {
  const Goal& given = read_goal(goal);
  if (const auto* number = std::get_if<std::int64_t>(&board)) {
    const Board start = board_from_digits(*number, given.reading);
    return {start, given.choice.for_shape(start.shape())};
  }
  const InputBoard input = parse_start(std::get<std::string_view>(board), given.reading);
  return {input.board, input.goal ? *input.goal : given.choice.for_shape(input.board.shape())};
}

const Puzzles::Goal& Puzzles::read_goal(const std::optional<Value>& goal) {
  if (!goal) {
    return usual_goal_;
  }
  const auto as_value = [](const auto& kept) { return Value(kept); };
  if (last_argument_ && std::visit(as_value, *last_argument_) == *goal) {
    return last_goal_;
  }
  const auto goal_of = [](const Board& board) {
    return Goal{.choice = GoalChoice(board), .reading = {.size = board.shape()}};
  };
  last_argument_.reset();
  if (const auto* number = std::get_if<std::int64_t>(&*goal)) {
    last_goal_ = goal_of(board_from_digits(*number, {}));
    last_argument_ = *number;
  } else {
    const auto text = std::get<std::string_view>(*goal);
    const GoalChoice choice = GoalChoice::parse(text);
    last_goal_ =
        GoalChoice::is_a_name(text) ? Goal{.choice = choice} : goal_of(choice.alone(std::nullopt));
    last_argument_ = std::string(text);
  }
  return last_goal_;
}

const Oracle& Puzzles::oracle_for(const Board& goal) {
  if (!last_oracle_ || last_oracle_->goal() != goal) {
    // The tables of a larger board would take each connection long to compute.
    last_oracle_ = capabilities(goal.shape()).is_packed ? tablebase_.oracle(goal, metric_)
                                                        : Oracle::live(goal, metric_);
    std::stop_source due;  // NOLINT(misc-const-correctness): only libstdc++ allows it.
    due.request_stop();
    hurried_ = last_oracle_->with_stop({.token = due.get_token()});
    effort_.max_nodes =
        is_always_proved(goal.shape(), metric_) ? no_node_limit : max_nodes_for(goal.shape());
  }
  return *last_oracle_;
}

}  // namespace tilebase::sql
