// An answer is sought in three places in turn: the last line, a part that the text marks as its
// answer, and all its lines.

#include <algorithm>
#include <utility>

#include "tilebase/check/claims.hpp"
#include "tilebase/check/marked_answers.hpp"
#include "tilebase/check/printed_text.hpp"
#include "tilebase/check/trail.hpp"
#include "tilebase/notation/cells.hpp"
#include "tilebase/store/store.hpp"

namespace tilebase {
namespace {

/// Reads text that is nothing but plain moves or a length.
std::optional<Claim> read_plain(const Task& task, std::string_view text) {
  if (const auto number = whole_number(text); number && means_length(*number, task.format)) {
    return Claim{.kind = Claim::Kind::length, .length = *number, .answer = std::string(text)};
  }
  // A rule or a prompt is no answer, but the goal needs none.
  const bool is_solved = task.start == task.goal;
  const bool is_prompt = is_solved && text.find_first_not_of("> ,'\"[]") == std::string_view::npos;
  const WrittenMoves moves =
      scan_moves(folded_output(is_prompt ? "" : text), task.start.shape(), task.format.notation);
  const bool is_wanted = task.format.kind != AnswerKind::length || text.empty();
  return !moves.fault && moves.is_plain && is_wanted &&
                 (moves.count > 0 || is_solved || text == "[]")
             ? std::optional(path_claim(moves.steps, task.start, text))
             : std::nullopt;
}

/// Reads the answer where a program that was written for this check puts it.
std::optional<Claim> read_usual_place(const Task& task, std::string_view text) {
  if (task.format.kind != AnswerKind::boards || trimmed(text).empty()) {
    return read_plain(
        task, takes_many_lines(task.format.kind) ? trimmed(text) : last_nonempty_line(text));
  }
  auto trails = read_trails(task.start, task.goal, text, task.format.boards);
  // Echoes come last, so any second trail that is more than one would stand next to the first.
  if (trails.empty() || !trails.front().reaches_goal || (trails.size() > 1 && !trails[1].is_echo)) {
    return std::nullopt;
  }
  trails.front().claim.answer = trimmed(text);
  return std::move(trails.front().claim);
}

/// The answer after a mark may go on over several lines, or be followed by lines that explain it.
Claim read_marked_part(const Task& task, std::string_view part) {
  const std::string text = without_markup(trimmed(part));
  const std::string_view line = std::string_view(text).substr(0, text.find('\n'));
  const bool is_one_block = line.size() == text.size() || part.starts_with('\n');
  if (auto plain = is_one_block ? read_plain(task, text) : std::nullopt;
      plain && plain->kind == Claim::Kind::moves) {
    return *std::move(plain);
  }
  const Claim first_line = choose_reading(task, "answer: " + std::string(line));
  if (line.size() == text.size() ||
      (first_line.kind == Claim::Kind::moves && first_line.length > 1)) {
    const bool goes_on = read_plain(task, last_nonempty_line(text)) && line.size() < text.size();
    return goes_on ? choose_reading(task, text) : first_line;
  }
  const Claim all = choose_reading(task, text);
  return all.fault && !first_line.fault && first_line.kind != Claim::Kind::moves ? first_line : all;
}

/// An earlier mark that holds no answer only speaks of one, as in "use <answer>...</answer>".
Claim read_marked(const Task& task, std::span<const std::string_view> parts) {
  Claim last = read_marked_part(task, parts.back());
  parts = parts.first(last.fault ? 0 : parts.size() - 1);
  for (const std::string_view part : parts.last(std::min(parts.size(), most_readings))) {
    if (const Claim other = read_marked_part(task, part);
        !other.fault && std::ranges::any_of(part, is_alphanumeric) && !task.agree(other, last)) {
      return ambiguous_claim({other, AnswerKind::any}, {last, AnswerKind::any});
    }
  }
  return last;
}

/// "Answer: 4 moves" sums up a path of that length which stands before it, and must not hide it.
std::optional<Claim> path_behind_length(const Task& task, std::string_view text,
                                        std::string_view part) {
  const AnswerFormat as_length{.kind = AnswerKind::length, .notation = task.format.notation};
  const Claim length = read_marked_part({task.start, task.goal, as_length}, part);
  if (length.kind != Claim::Kind::length) {
    return std::nullopt;
  }
  Claim path = choose_reading(task, text);
  return path.kind == Claim::Kind::moves && path.length == length.length
             ? std::optional(std::move(path))
             : std::nullopt;
}

Claim read_marked_text(const Task& task, std::string_view text,
                       std::span<const std::string_view> parts) {
  const Claim claim = read_marked(task, parts);
  if (const auto correction = claim.fault ? std::nullopt : correction_after(parts.back(), text)) {
    return ambiguous_claim({claim, AnswerKind::any},
                           {{.answer = std::string(*correction)}, AnswerKind::any});
  }
  const bool may_sum_up =
      claim.kind == Claim::Kind::length || (claim.fault && task.format.kind == AnswerKind::moves);
  return may_sum_up ? path_behind_length(task, text, parts.back()).value_or(claim) : claim;
}

Claim read_anywhere(const Task& task, std::string_view printed) {
  const std::string text =
      with_json_as_lines(std::string(without_thoughts(folded_output(printed))));
  const auto marked = marked_answers(text);
  if (task.format.kind == AnswerKind::solvable) {
    const std::string_view part = marked.empty() ? "" : trimmed(marked.back());
    return read_solvability(marked.empty() ? last_nonempty_line(text)
                                           : part.substr(0, part.find('\n')));
  }
  if (!marked.empty() && task.format.kind != AnswerKind::boards) {
    return read_marked_text(task, text, marked);
  }
  if (const auto fenced = closing_code_fence(text)) {
    if (trimmed(*fenced).empty() && task.start == task.goal) {
      return {.kind = Claim::Kind::moves};
    }
    if (Claim claim = choose_reading(task, *fenced); claim.kind == Claim::Kind::moves) {
      return claim;
    }
  }
  return choose_reading(task, text);
}

/// Says what is wrong with text that is one line, or that ends in a line of numbers.
Claim with_fault_of_last_line(const Task& task, std::string_view text, Claim claim) {
  const std::string_view line = last_nonempty_line(text);
  const bool is_the_answer =
      line.size() == trimmed(text).size() || std::ranges::none_of(line, is_letter);
  if (is_the_answer && claim.fault->code() == ErrorCode::bad_move &&
      task.allows(AnswerKind::moves)) {
    const auto fault =
        scan_moves(folded_output(line), task.start.shape(), task.format.notation).fault;
    if (fault && fault->code != ErrorCode::bad_move) {
      claim = unreadable_claim(error_for(*fault, task.start.shape(), task.format.notation));
    }
  }
  constexpr std::size_t longest_shown = 200;
  claim.answer = line.substr(0, longest_shown);
  return claim;
}

Claim find_answer(const Oracle& oracle, const Task& task, std::string_view text) {
  if (says_unsolvable(text, task.format)) {
    return {.kind = Claim::Kind::unsolvable, .answer = std::string(last_nonempty_line(text))};
  }
  auto usual =
      task.format.kind == AnswerKind::solvable ? std::nullopt : read_usual_place(task, text);
  const bool is_length = usual && usual->kind == Claim::Kind::length;
  // A long number may be a board.
  const bool is_all = usual && usual->answer == trimmed(text) &&
                      (!is_length || usual->answer.size() < fewest_cells);
  if (usual && (is_all || task.format.kind != AnswerKind::any || task.is_solved_by(*usual))) {
    return *std::move(usual);
  }
  Claim claim = read_anywhere(task, text);
  if (is_length && !task.agree(*usual, claim)) {
    const auto [outcome, distance] = oracle.measure(
        task.start,
        is_always_proved(task.goal.shape()) ? Effort() : Effort::brief_for(task.goal.shape()));
    if (outcome == Outcome::solved && std::cmp_equal(distance, usual->length)) {
      usual->hides_wrong_path = claim.kind == Claim::Kind::moves && !task.is_solved_by(claim);
      return *std::move(usual);
    }
  }
  return claim.fault ? with_fault_of_last_line(task, text, std::move(claim)) : claim;
}

}  // namespace

Claim find_claim(const Oracle& oracle, const Board& start, std::string_view text,
                 const AnswerFormat& format) {
  Claim claim =
      find_answer(oracle, {.start = start, .goal = oracle.goal(), .format = format}, text);
  constexpr std::size_t longest_kept = 1U << 16U;
  claim.text = text.size() <= longest_kept ? text : "";
  return claim;
}

}  // namespace tilebase
