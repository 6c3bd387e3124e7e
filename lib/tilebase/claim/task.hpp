#pragma once

// An answer is read in three steps. `marked_answers.hpp` sets aside the working, `readings.hpp`
// lists every claim in the rest, and `settle` holds them all to each other. None of the three is
// given a distance, and none prefers a claim for being right: a judge that did would pass any
// output that mentions enough paths.

#include <fmt/format.h>

#include "tilebase/claim/claim.hpp"
#include "tilebase/claim/printed_text.hpp"
#include "tilebase/claim/vocabulary.hpp"
#include "tilebase/notation/written_moves.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {

/// A Task is what a solver was asked, all that it printed, and how its answer is written.
struct Task {
  const Board& start;
  const Board& goal;
  const AnswerFormat& format;
  std::string_view printed;
  const Metric& metric;

  [[nodiscard]] bool allows(AnswerKind kind) const {
    return format.kind == AnswerKind::any || format.kind == kind;
  }

  /// Tells whether a lone number is a length, and not a tile. No tile is 0.
  [[nodiscard]] bool means_length(std::uint64_t number) const {
    return format.notation != Notation::number || format.kind == AnswerKind::length || number == 0;
  }

  [[nodiscard]] WrittenMoves scan(std::string_view text) const {
    return scan_moves(text, start.shape(), format.notation);
  }

  /// Tells whether the moves have been read, and each numbered tile can slide in its turn.
  [[nodiscard]] bool can_slide(const WrittenMoves& written) const {
    return !written.fault && make_moves(written.steps, start, metric).moves.size() >= written.count;
  }

  /// Tells whether the claim is a legal path to the goal.
  [[nodiscard]] bool is_solved_by(const Claim& claim) const {
    return claim.kind == Claim::Kind::moves && claim.moves.size() == claim.length &&
           leads_to(start, claim.moves, goal);
  }

  /// Two claims agree if both can be true, whatever the distance is.
  [[nodiscard]] bool agree(const Claim& a, const Claim& b) const {
    const bool are_paths = a.kind == Claim::Kind::moves && b.kind == Claim::Kind::moves;
    return (a.kind == Claim::Kind::unsolvable) == (b.kind == Claim::Kind::unsolvable) &&
           a.length_in(metric, start) == b.length_in(metric, start) &&
           (!are_paths || a.moves == b.moves || (is_solved_by(a) && is_solved_by(b)));
  }

  /// Returns a part of the folded text in the letters in which it was printed, if it can be found.
  [[nodiscard]] std::string as_printed(std::string_view folded) const {
    constexpr std::size_t longest_sought = 1000;
    const std::size_t at =
        folded.size() <= longest_sought ? lowercase(printed).rfind(folded) : std::string::npos;
    return std::string(at == std::string::npos ? folded : printed.substr(at, folded.size()));
  }
};

/// A Candidate is one claim of a text, with the kind of answer that would pick it out.
struct Candidate {
  Claim claim;
  AnswerKind kind = AnswerKind::any;
};

inline Claim unreadable_claim(const InputError& fault) {
  return {.kind = Claim::Kind::unreadable, .detail = fault.what(), .fault = fault};
}

/// Makes the unreadable claim that shows both.
inline Claim contradiction(const Task& task, const Candidate& first, const Candidate& second) {
  const auto shown = [&](const Candidate& each) {
    return each.kind == AnswerKind::boards
               ? "boards that make " +
                     describe_length(each.claim.length_in(task.metric, task.start), task.metric)
               : (each.kind == AnswerKind::length ? "the length " : "") +
                     echo(replaced(task.as_printed(each.claim.answer.substr(0, 100)), "\n", " "));
  };
  const auto name = [](const Candidate& each) {
    return std::string(answer_kind_names.at(static_cast<std::size_t>(each.kind)));
  };
  return unreadable_claim({ErrorCode::ambiguous_answer,
                           fmt::format("it has both {} and {}", shown(first), shown(second)),
                           {{"first", name(first)}, {"second", name(second)}}});
}

/// Reads the yes or no of a test for solvability from a line of `folded_output`.
inline Claim read_solvability(std::string_view line) {
  const auto statements = statements_in(line);
  const Statement last = statements.empty() ? Statement{"", line} : statements.back();
  const std::string_view value = bare(last.value);
  // "unsolvable: no" is a yes, and "inversions: 0" is neither.
  const bool is_about_it = last.label.empty() || contains_any(last.label, "solv|answer|result");
  const bool is_yes = is_any(value, "true|yes|1");
  const bool says_so = is_about_it && (is_yes || is_any(value, "false|no|0"));
  if (!says_so && value != "solvable" && !states_unsolvable(value)) {
    return unreadable_claim(
        {ErrorCode::bad_move, "it is not true, yes, 1 or solvable, nor their opposite"});
  }
  const bool solvable = says_so ? is_yes != states_unsolvable(last.label) : value == "solvable";
  return {.kind = solvable ? Claim::Kind::solvable : Claim::Kind::unsolvable,
          .answer = std::string(line)};
}

}  // namespace tilebase
