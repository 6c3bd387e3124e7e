#include "answering/lookup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/terminal.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

using namespace std::string_view_literals;

std::string_view source_of(const Question& question) {
  return question.oracle.source() == Source::database ? "database"sv : "memory"sv;
}

/// Appends all the parts at the cost of growing the text once.
void append(std::string& text, const auto&... parts) {
  const std::size_t start = text.size();
  text.resize(start + (parts.size() + ...));
  char* end = text.data() + start;
  ((end = std::char_traits<char>::copy(end, parts.data(), parts.size()) + parts.size()), ...);
}

std::string goals_reached(Context& context, const Board& board) {
  std::vector<std::string> reached;
  for (const NamedGoal& named : named_goals) {
    const Board goal = named.board(board.shape());
    if (!is_solvable(board, goal)) {
      continue;
    }
    // A large table is not worth computing for a remark.
    const auto distance = board.shape().cell_count() <= eight_puzzle.cell_count()
                              ? context.tablebase().oracle(goal).distance(board)
                              : std::nullopt;
    reached.push_back(distance ? fmt::format("{} in {}", named.name, counted(*distance, "move"))
                               : std::string(named.name));
  }
  return reached.empty() ? "It reaches none of the named goals."
                         : fmt::format("It does reach {}.", fmt::join(reached, ", and "));
}

}  // namespace

Effort effort_of(const Arguments& arguments) {
  return {.max_nodes = arguments.number(effort_option).value_or(Effort{}.max_nodes),
          .on_bound = [](int bound) {
            show_status(fmt::format("searching: at least {} moves", bound));
          }};
}

Answer look_up(const Question& question, const Effort& effort, Wanted wanted) {
  // Copying the effort for each of a million quick boards would cost as much as their answers.
  const auto shared =
      question.threads > 1
          ? std::optional(Effort{effort.max_nodes, effort.on_bound, question.threads})
          : std::nullopt;
  if (wanted == Wanted::path) {
    return question.oracle.solve(question.board, shared ? *shared : effort);
  }
  const auto [outcome, distance] =
      question.oracle.measure(question.board, shared ? *shared : effort);
  return {.outcome = outcome, .distance = distance};
}

Record distance_record(const Context& context, const Question& question, const Answer& answer) {
  Record record{
      {"board", context.text(question.board)},
      {"goal", context.text(question.goal)},
      {"solvable", answer.outcome != Outcome::unsolvable},
      {"distance", answer.outcome == Outcome::solved ? Record(answer.distance) : Record()}};
  if (answer.outcome == Outcome::limit) {
    record["lower_bound"] = answer.distance;
  }
  return record;
}

Record solve_record(const Context& context, const Question& question, const Answer& answer) {
  Record record = distance_record(context, question, answer);
  record["moves"] = answer.outcome == Outcome::solved
                        ? Record(context.text(question.board, answer.moves))
                        : Record();
  record["source"] = source_of(question);
  return record;
}

// A batch may have a million lines, so they are written directly, which is faster than building a
// Record for each. None of their fields needs escaping.
Exit answer_with_record(const Context& context, const Effort& effort, Wanted wanted,
                        const Question& question, std::string& text) {
  const Answer answer = look_up(question, effort, wanted);
  if (answer.outcome == Outcome::limit) {
    text +=
        wanted == Wanted::path
            ? record_line(context, solve_record(context, question, answer), solve_columns)
            : record_line(context, distance_record(context, question, answer), distance_columns);
    return exit_for(question, answer);
  }
  const bool json = context.format == Format::json;
  const bool solved = answer.outcome == Outcome::solved;
  const std::string board = context.text(question.board);
  const std::string goal = context.text(question.goal);
  const std::string distance =
      solved ? std::to_string(answer.distance) : std::string(json ? "null" : "");
  const std::string_view solvable = solved ? "true"sv : "false"sv;
  json ? append(text, R"({"board":")"sv, board, R"(","goal":")"sv, goal, R"(","solvable":)"sv,
                solvable, R"(,"distance":)"sv, distance)
       : append(text, board, ","sv, goal, ","sv, solvable, ","sv, distance);
  if (wanted == Wanted::path) {
    const std::string moves = context.text(question.board, answer.moves);
    const std::string_view quote = solved ? "\""sv : ""sv;
    json ? append(text, R"(,"moves":)"sv, solved ? quote : "null"sv, moves, quote,
                  R"(,"source":")"sv, source_of(question), "\""sv)
         : append(text, ","sv, moves, ","sv, source_of(question));
  }
  text += json ? "}\n"sv : "\n"sv;
  return Exit::ok;
}

Exit exit_for(const Question& question, const Answer& answer) {
  if (answer.outcome != Outcome::limit) {
    return Exit::ok;
  }
  note(fmt::format("--max-nodes ended the search for {}; its distance is at least {}",
                   to_string(question.board), answer.distance));
  return Exit::limit;
}

std::string describe(Context& context, const Question& question, const Answer& answer) {
  const std::string ends =
      fmt::format("from {} to {}", to_string(question.board), goal_name(question.goal));
  if (answer.outcome != Outcome::unsolvable) {
    return fmt::format("{}{} {}", answer.outcome == Outcome::limit ? "at least " : "",
                       counted(answer.distance, "move"), ends);
  }
  return fmt::format(
      "unsolvable: no moves lead {}.\n"
      "  Their tiles differ in parity, as if two had been swapped, and no move changes that.\n  {}",
      ends, goals_reached(context, question.board));
}

void note_unused_steps(const Context& context) {
  if (context.format != Format::text) {
    context.arguments.note_ignored({&steps_option}, "on JSON and CSV");
  }
}

std::string draw_steps(const Context& context, const Board& start, const Path& path) {
  constexpr std::size_t most_moves = 200;
  constexpr std::size_t end = 12;
  const auto boards = replay(start, path);
  const auto strip = [&](std::size_t first, std::size_t last) {
    std::vector<Captioned> steps;
    for (std::size_t i = first; i <= last; ++i) {
      steps.push_back(
          {.caption = i == 0 ? "start"
                             : fmt::format("{}: {}", i, context.text(boards[i - 1], {path[i - 1]})),
           .board = boards[i]});
    }
    return draw_strip(steps);
  };
  if (path.size() <= most_moves) {
    return fmt::format("\n{}", strip(0, path.size()));
  }
  return fmt::format("\n{}\n  ({} left out)\n\n{}", strip(0, end - 1),
                     counted(boards.size() - (2 * end), "board"),
                     strip(boards.size() - end, path.size()));
}

}  // namespace tilebase::cli
