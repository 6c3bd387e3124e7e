#include <algorithm>

#include "tilebase/claim/marked_answers.hpp"
#include "tilebase/claim/printed_text.hpp"
#include "tilebase/claim/readings.hpp"
#include "tilebase/claim/stated_count.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

Readings readings_of(const Task& task, std::string_view text) {
  Readings found;
  found.add(task, text);
  // "1 up" slides tile 1. If the tiles cannot be slid so, numbers that count up are the steps'.
  const auto is_void = [&](const WrittenPath& path) {
    return path.moves.fault || (path.moves.count < most_claims && !task.can_slide(path.moves));
  };
  if (const auto list = with_step_numbers_marked(text);
      list && (found.paths.empty() || std::ranges::any_of(found.paths, is_void))) {
    found = {};
    found.add(task, *list);
  }
  return found;
}

/// A single line of a marked answer is read as a label's value, so that a remark may follow it.
/// Bare letters of moves need no label, and are read far sooner without one.
Readings readings_of_answer(const Task& task, std::string_view text) {
  const bool is_value = !is_one_of('\n', trimmed(text)) &&
                        (bare(text).empty() || !after_any_of(text, "udlr, \n").empty());
  return readings_of(task, (is_value ? "answer: " : "") + std::string(trimmed(text)));
}

/// The answer after a label is the rest of its line, unless that is none, or is the first of some
/// moves that stand one to a line.
std::size_t length_of_answer(const Task& task, std::string_view text) {
  std::string_view rest = text;
  const std::string_view line = take_line(rest);
  const auto first = settle(task, readings_of_answer(task, line));
  const WrittenMoves next = task.scan(list_item(take_line(rest)).text);
  const bool goes_on = !first || list_item(line).number ||
                       (first->moves.size() == 1 && !next.fault && next.count == 1);
  return goes_on ? text.size() : line.size();
}

Claim answer_in(const Task& task, const Readings& found) {
  auto claim = settle(task, found);
  return claim ? *std::move(claim) : without_claims(task, found);
}

/// "Answer: 4 moves" sums up the last path of the working, and must not hide it.
void add_last_paths(Readings working, Readings& found) {
  std::erase_if(working.paths, [](const WrittenPath& path) {
    return path.form >= WrittenPath::Form::mention || path.moves.steps.empty();
  });
  std::erase_if(working.trails,
                [](const Trail& trail) { return trail.form == Trail::Form::aside; });
  found.paths.insert(found.paths.end(), working.paths.end() - (working.paths.empty() ? 0 : 1),
                     working.paths.end());
  found.trails.insert(found.trails.end(), working.trails.end() - (working.trails.empty() ? 0 : 1),
                      working.trails.end());
}

/// What follows the answer is no working, so its claims count.
Claim read_marked(const Task& task, std::string_view whole, const MarkedText& marked) {
  const std::string text = without_markup(marked.answer);
  const bool is_open = marked.form == MarkedText::Form::label && is_one_of('\n', trimmed(text));
  const std::size_t length = is_open ? length_of_answer(task, text) : text.size();
  Readings found = readings_of_answer(task, std::string_view(text).substr(0, length));
  if (!found.lengths.empty() && found.lengths[0].value > 0 && found.paths.empty() &&
      std::ranges::count(found.trails, Trail::Form::list, &Trail::form) == 0) {
    add_last_paths(readings_of(task, {whole.begin(), marked.answer.begin()}), found);
  }
  if (Claim own = answer_in(task, found); own.fault) {
    return own;
  }
  for (const std::string_view earlier : marked.earlier) {
    found.add(task, "answer: " + without_markup(earlier));
  }
  found.add(task, text.substr(length) + without_markup(marked.after));
  return answer_in(task, found);
}

/// A line that holds the solver's own words for "unsolvable" says that and no more.
std::string with_own_words_replaced(std::string_view text, const std::string& words) {
  std::string plain;
  for (std::size_t at = 0; !text.empty() && (at = text.find(words)) != std::string_view::npos;) {
    plain.append(text.substr(0, text.substr(0, at).rfind('\n') + 1)).append("unsolvable");
    text.remove_prefix(
        std::min(text.find('\n', at + std::max<std::size_t>(words.size(), 1)), text.size()));
  }
  return plain.append(text);
}

Claim read_text(const Task& task) {
  const auto& words = task.format.unsolvable_text;
  const std::string folded = words ? folded_output(with_own_words_replaced(task.printed, *words))
                                   : folded_output(task.printed);
  // Nearly every answer of a large run is one line of plain moves, which needs none of the rest.
  if (const std::string_view line = trimmed(folded);
      task.allows(AnswerKind::moves) && !is_one_of('\n', line) && !whole_value(line)) {
    const WrittenMoves written = task.scan(line);
    if (!written.fault && written.is_plain && written.count > 0 &&
        (written.steps[0].direction || !may_hold_a_board(line, task.start.shape()))) {
      auto [moves, length] = make_moves(written.steps, task.start, task.metric);
      return {.moves = std::move(moves), .length = length};
    }
  }
  const std::string text = with_json_as_lines(std::string(without_thoughts(folded)));
  const auto marked = task.format.kind == AnswerKind::boards ? std::nullopt : marked_answer(text);
  if (task.format.kind == AnswerKind::solvable) {
    std::string_view answer = marked ? trimmed(marked->answer) : last_nonempty_line(text);
    const Claim last = read_solvability(take_line(answer));
    const auto contradicts = [&](std::string_view line) {
      return is_any(bare(line), "solvable|unsolvable|not solvable") &&
             read_solvability(line).kind != last.kind;
    };
    return marked || last.fault || std::ranges::none_of(split(text, '\n'), contradicts)
               ? last
               : unreadable_claim({ErrorCode::bad_move, "it says both solvable and unsolvable"});
  }
  // A closing code fence may hold something else, such as the board that has been reached.
  const bool is_marked =
      marked && (marked->form != MarkedText::Form::fence ||
                 (trimmed(marked->answer).empty()
                      ? task.start == task.goal
                      : settle(task, readings_of(task, marked->answer)).has_value()));
  return is_marked ? read_marked(task, text, *marked) : answer_in(task, readings_of(task, text));
}

/// A count of nodes is no claim, but hides moves that are on its line, as in "ULDR expanded=4".
Claim read_beside_count(const Task& task) try {
  Claim claim = read_text(task);
  const std::string lower = claim.fault ? lowercase(task.printed) : "";
  const auto count = stated_count(lower);
  if (!count) {
    return claim;
  }
  const std::size_t at = count->phrase.data() - lower.data();
  const std::string apart =
      std::string(task.printed).insert(at + count->phrase.size(), "\n").insert(at, "\n");
  const Claim again = read_text({task.start, task.goal, task.format, apart, task.metric});
  return again.fault ? claim : again;
} catch (const InputError& too_large) {
  return unreadable_claim(too_large);
}

}  // namespace

std::optional<std::uint64_t> find_expanded(std::string_view text) {
  const auto count = stated_count(folded_output(text));
  return count ? std::optional(count->value) : std::nullopt;
}

Claim find_claim(const Board& goal, const Board& start, std::string_view text,
                 const AnswerFormat& format, const Metric& metric) {
  const Task task{start, goal, format, text, metric};
  Claim claim = read_beside_count(task);
  if (format.needs_path && claim.kind == Claim::Kind::length && start != goal) {
    claim = unreadable_claim({ErrorCode::bad_move, "it gives a length, and a path is asked for"});
  }
  constexpr std::size_t longest_shown = 200;
  if (claim.fault) {
    claim.answer = last_nonempty_line(text).substr(0, longest_shown);
  } else if (claim.answer.empty() || !is_one_of('\n', trimmed(text))) {
    claim.answer = trimmed(text);
  } else {
    claim.answer = task.as_printed(claim.answer);
  }
  constexpr std::size_t longest_kept = 1U << 16U;
  claim.text = text.size() <= longest_kept ? text : "";
  return claim;
}

bool says_unsolvable(std::string_view text, const AnswerFormat& format) {
  constexpr std::string_view word = "unsolvable";
  return lowercase(last_nonempty_line(text).substr(0, word.size() + 1)) == word ||
         (format.unsolvable_text && text.find(*format.unsolvable_text) != std::string_view::npos);
}

Claim trail_claim(const Board& start, std::span<const Board> boards, const Board& goal,
                  const Metric& metric) {
  std::ranges::for_each(boards, [&](const Board& board) { require_same_shape(board, start); });
  const Task task{start, goal, {}, "", metric};
  Claim forwards = path_through(task, {boards.begin(), boards.end()});
  if (task.is_solved_by(forwards)) {
    return forwards;
  }
  const Claim backwards = path_through(task, {boards.rbegin(), boards.rend()});
  return task.is_solved_by(backwards) ? backwards : forwards;
}

}  // namespace tilebase
