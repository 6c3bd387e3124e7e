#pragma once

// The English words that solvers print, each list as `contains_any` takes it. All text is in lower
// case.

#include <algorithm>
#include <string_view>
#include <vector>

#include "tilebase/claim/printed_text.hpp"
#include "tilebase/notation/labels.hpp"
#include "tilebase/notation/written_moves.hpp"
#include "tilebase/puzzle/board.hpp"

namespace tilebase {

inline constexpr std::string_view path_words =
    "path|moves|solution|actions|steps|sequence|route|plan|directions|answer";

inline constexpr std::string_view move_words = "move|action|direction|operator|turn |step";
/// The number after one of these is no tile.
inline constexpr std::string_view count_words = "number|len|count|total|cost|depth";

/// A label such as "enter a board:" says nothing of the number on the next line.
inline constexpr std::string_view prompt_words =
    "enter|input|type|result|output|board|puzzle|state|solv|start|goal";

inline constexpr std::string_view limit_words = "depth|limit|bound|threshold|within|cutoff";

/// Words that explain a notation.
inline constexpr std::string_view legend_words =
    "u = up|u=up|d = down|d=down|l = left|l=left|r = right|r=right";

/// The search ended without a path, for whatever reason.
inline constexpr std::string_view failure_words =
    "fail|error|not found|not find|n't find|unable|could not|cannot|exceed|gave up|give up|"
    "giving up|timed out|no solution|no path|cutoff|limit reached|impossible|solved: false";

/// Tells whether the moves after this label are no answer, as after "legal moves".
inline bool names_options(std::string_view label) {
  return contains_any(
             label,
             "possible move|possible action|legal|valid move|available|option|tried|"
             "explored|wrong|incorrect|successor|children|can move|can go|neighbo|operators") ||
         (contains_any(label, "order") && !contains_any(label, "in order"));
}

/// Tells whether the number after this label describes the search, and not its path.
inline bool names_a_statistic(std::string_view label) {
  label = trimmed(label);
  return contains_any(
             label,
             "node|expan|explor|generat|visit|queue|time|second|max|fringe|frontier|memory|"
             "states|limit|estimate|iteration|bound|solutions|paths|averag|mean |scrambl|"
             "shuffl|remaining|moves left|threshold|search cost|search step|so "
             "far|evaluat|consider|checked|closed|open list|step cost|per move|per step|side "
             "len|board len") ||
         (contains_any(label, "heuristic|manhattan|hamming|euclid|misplaced|conflict") &&
          !contains_any(label, "moves|length|steps")) ||
         (label.size() > 1 && is_one_of(label[0], "fgh") && !is_letter(label[1]));
}

inline bool names_a_length(std::string_view label) {
  return (contains_any(label, path_words) ||
          contains_any(label,
                       "length|cost|depth|distance|move_count|move "
                       "count|movecount|slides|turns|solved in|goal at level") ||
          is_any(bare(label), "len|optimal|shortest|minimum|the optimal is|the minimum is")) &&
         !names_a_statistic(label) && !names_options(label);
}

/// Tells whether the last sentence of the text reports on a search that is still going on.
inline bool is_work_in_progress(std::string_view text) {
  text = bare(text);
  return contains_any(text.substr(text.find_last_of(".!") + 1),
                      "expanding|current|trying|searching|exploring|visiting|iteration "
                      "|h(n)|searched|exhausted|reached depth|finished depth") &&
         !contains_any(text, "found|solved|goal reached");
}

/// Tells whether the words lead to a second answer, as "or else" does.
inline bool offers_another(std::string_view words) {
  std::string_view rest = words = words.substr(words.find_last_of(".!") + 1);
  return take_word(rest) == "or" || contains_any(words, "alternativ|another ") ||
         ends_in_any(words, "wrong |incorrect |other | or ");
}

inline bool speaks_of_another_goal(std::string_view line, const Board& goal) {
  const auto names = [&](bool ours) {
    return std::ranges::any_of(named_goals, [&](const NamedGoal& named) {
      return contains_any(line, named.name) && (named.board(goal.shape()) == goal) == ours;
    });
  };
  return (names(false) || contains_any(line, "other goal|different goal")) && !names(true);
}

/// Tells whether a sentence of the line has one of the phrases, and nothing that weakens it.
inline bool asserts(std::string_view line, std::string_view phrases) {
  return std::ranges::any_of(split(line, '.'), [&](std::string_view sentence) {
    const bool is_bounded =
        contains_any(sentence, limit_words) ||
        (different_digits(sentence) > 0 &&
         contains_any(sentence, "solution in |solution of |solution with |-move"));
    return contains_any(sentence, phrases) && !is_bounded &&
           !contains_any(sentence,
                         "if |whether|unless|when |?| or |would|may|might|could be|shorter|fewer|"
                         "than|for me|needed|already|to tell|to determine|better|trivial|easy");
  });
}

inline bool states_unsolvable(std::string_view line) {
  line = bare(line);
  std::string letters(line.substr(line.size() - std::min(line.size(), longest_label)));
  std::erase_if(letters, [](char c) { return !is_alphanumeric(c); });
  if (ends_in_any(letters, "solvableno|solvablefalse|solvable0|existsfalse|solutionfoundfalse")) {
    return !contains_any(letters, "unsolvable");
  }
  // One move may be impossible, where the puzzle is not.
  return is_any(line, "-1|none|null") ||
         (asserts(line,
                  "unsolvable|unsolveable|insolvable|insoluble|not solvable|n't solvable|"
                  "solvable: no|solvable: false|no solution|no path|no feasible|no valid solution|"
                  "no possible solution|no sequence|no way to|solution not found|t have a solution|"
                  "t be solved|t be reached|t reachable|unreachable|cannot reach|can't reach|"
                  "not possible to|impossible") &&
          !contains_any(line, "not unsolv|not impossible") &&
          (!contains_any(line, "possible") || contains_any(line, "solv") ||
           !mentions_a_move(line)));
}

/// Each tells whether a line says that there is a solution or none, and does not just wonder.
inline bool states_solvable(std::string_view line) {
  return bare(line) == "solvable" ||
         (asserts(line, "is solvable|solvable: yes|solvable: true|solution found") &&
          !states_unsolvable(line) && !contains_any(line, failure_words));
}

/// Tells whether a line says that the whole search failed, and not just one of its passes.
inline bool gives_up(std::string_view line) {
  return asserts(line, "t find a solution|unable to solve|goal not found|solved: false");
}

/// Tells whether a line withdraws or corrects what was said before it.
inline bool takes_back(std::string_view line) {
  return contains_any(line,
                      "s wrong|s incorrect|mistake|wait, no|scratch that|ignore that|not sure|take "
                      "that back|never mind|s not right|s not correct|is does not reach|at does "
                      "not reach|it does not reach|hmm") ||
         (contains_any(line, "actually|correction|wait,|revised|should be") &&
          (mentions_a_move(line) || std::ranges::any_of(line, is_digit)));
}

/// Turns "four moves" into "4 moves".
inline std::string with_numbers_as_digits(std::string_view line) {
  static const auto words =
      split("two three four five six seven eight nine ten eleven twelve", ' ');
  std::string text(line);
  for (std::size_t i = 0; i < words.size() && contains_any(text, " moves") &&
                          !contains_any(text, "the f|last|ty-|ty ");
       ++i) {
    text = replaced(text, std::string(words[i]) + " moves", std::to_string(i + 2) + " moves");
  }
  return text;
}

/// Returns the label of a number that stands between these words, if they make it a length.
inline std::optional<std::string_view> length_label(std::string_view before,
                                                    std::string_view after) {
  // In "nodes=12 moves=4" the second word is a label, and in "5 moves left" the number is a tile.
  std::string_view rest = after_any_of(after, " -");
  const std::string_view unit = rest.empty() || !is_letter(rest.front()) ? "" : take_word(rest);
  const bool is_label = rest.starts_with('=') || (rest.starts_with(':') && is_one_of(':', before));
  const std::string_view next =
      rest.starts_with(' ') && !rest.starts_with(" (") ? take_word(rest) : "";
  const std::string_view words = trimmed(nearest_words(trimmed(before)));
  if (!is_label && is_any(unit, "move|moves|step|steps") && !direction_named(next) &&
      !is_any(next, "away|into|the|blank|tile|closer") &&
      !ends_in_any(words, "tile|step|turn|move")) {
    const bool is_other = contains_any(words, "each") ||
                          contains_any(after.substr(0, 24), "are possible|are available|from home");
    return is_other || names_a_statistic(words) || names_options(words) ? std::nullopt
                                                                        : std::optional("moves");
  }
  const std::string_view more = after_any_of(after, " ,/-");
  const bool is_other =
      (!more.empty() && is_digit(more.front())) || contains_any(after.substr(0, 5), "or ") ||
      before.ends_with('-') || (unit == "heuristic" && different_digits(after) > 0) ||
      (!is_label &&
       (is_any(unit, "s|ms|sec|secs|seconds|nodes|states|boards|complete|done|finished") ||
        mentions_a_move(unit)));
  const std::string_view label = words.substr(0, words.find_last_not_of(" :='\"|>-") + 1);
  const std::string_view own = label.substr(label.find_last_of(":=|") + 1);
  const bool is_labelled =
      contains_any(words.substr(label.size()), ":|=|-") || words.ends_with('|') ||
      ends_in_any(
          own,
          " is| was| are|length|depth|cost|distance|length of|depth of|cost of|solved in|at level");
  return is_labelled && !is_other && names_a_length(own) ? std::optional(own) : std::nullopt;
}

/// Returns as statements the lengths in "cost: 4", "solved in 4 moves" and "at depth 4", but not in
/// "at least 4 moves" or "solution: 4 ms".
inline std::vector<Statement> lengths_in(std::string_view line) {
  constexpr std::size_t longest_context = 200;
  std::vector<Statement> found;
  for (std::size_t end = 0, at = 0; (at = line.find_first_of("0123456789", end)) < line.size();) {
    const std::string_view before = line.substr(end, at - end);
    std::string_view figure = line.substr(at, line.find_first_not_of("0123456789.", at) - at);
    figure = line.substr(at + figure.size()).starts_with("e+")
                 ? line.substr(at, figure.size() + 4)
                 : figure.substr(0, figure.find_last_not_of('.') + 1);
    end = at + figure.size();
    const bool is_apart = before.empty() || !(is_letter(before.back()) || before == ",");
    const auto label =
        is_apart ? length_label(before, line.substr(end, longest_context)) : std::nullopt;
    // In "7 + 8 = 15" the number is the sum.
    if (const auto rest = after_any_of(line.substr(end, longest_context), "0123456789 +");
        label && rest.starts_with('=') && after_any_of(line.substr(end), " ").starts_with('+')) {
      figure = after_any_of(rest, "= ");
      figure = figure.substr(0, figure.find_first_not_of("0123456789"));
      end = figure.data() + figure.size() - line.data();
    }
    if (label &&
        !is_work_in_progress(line.substr(0, at).substr(at - std::min(at, longest_context))) &&
        !contains_any(nearest_words(before),
                      "than |at least|at most|within|about |up to | or |maybe|perhaps")) {
      found.push_back({.label = *label, .value = figure});
    }
  }
  return found;
}

}  // namespace tilebase
