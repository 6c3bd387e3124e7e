#include "tilebase/check/claims.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "tilebase/check/printed_text.hpp"
#include "tilebase/check/trail.hpp"
#include "tilebase/check/vocabulary.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

Claim read_text(const Board& start, std::string_view answer, const AnswerFormat& format) {
  const std::string_view text = trimmed(answer);
  if (says_unsolvable(text, format)) {
    return {.kind = Claim::Kind::unsolvable};
  }
  if (format.kind == AnswerKind::solvable) {
    const Claim claim = read_solvability(folded_output(text));
    return claim.fault ? throw InputError(*claim.fault) : claim;
  }
  if (format.kind == AnswerKind::boards && !text.empty()) {
    // The text is not trimmed, since its first row may begin with a gap.
    const auto trails = read_trails(start, std::nullopt, answer, format.boards);
    const Claim claim = trails.empty()
                            ? unreadable_claim({ErrorCode::bad_move, "there is no board in it"})
                            : trails.front().claim;
    return claim.fault ? throw InputError(*claim.fault) : claim;
  }
  if (const auto number = whole_number(text); number && means_length(*number, format)) {
    return {.kind = Claim::Kind::length, .length = *number};
  }
  if (format.kind == AnswerKind::length && !text.empty()) {
    throw InputError(ErrorCode::bad_move, "it is not a length");
  }
  ParsedMoves parsed = parse_moves(text, start, format.notation);
  return {.kind = Claim::Kind::moves, .moves = std::move(parsed.moves), .length = parsed.written};
}

std::string shown_reading(const Candidate& candidate) {
  if (candidate.kind == AnswerKind::boards) {
    return "boards that make " + counted(candidate.claim.length, "move");
  }
  return (candidate.kind == AnswerKind::length ? "the length " : "") +
         echo(replaced(candidate.claim.answer.substr(0, 100), "\n", " "));
}

}  // namespace

bool Task::is_solved_by(const Claim& claim) const {
  return claim.kind == Claim::Kind::moves && claim.moves.size() == claim.length &&
         leads_to(start, claim.moves, goal);
}

bool Task::agree(const Claim& a, const Claim& b) const {
  return a.kind == b.kind && a.length == b.length &&
         (a.moves == b.moves || (is_solved_by(a) && is_solved_by(b)));
}

Claim path_claim(std::span<const WrittenStep> steps, const Board& start, std::string_view text) {
  auto [moves, written] = make_moves(steps, start);
  return {.kind = Claim::Kind::moves,
          .moves = std::move(moves),
          .length = written,
          .answer = std::string(text)};
}

Claim unreadable_claim(const InputError& fault) {
  return {.kind = Claim::Kind::unreadable, .detail = fault.what(), .fault = fault};
}

Claim ambiguous_claim(const Candidate& first, const Candidate& second) {
  const auto name = [](const Candidate& candidate) {
    return std::string(answer_kind_names.at(static_cast<std::size_t>(candidate.kind)));
  };
  return unreadable_claim(
      {ErrorCode::ambiguous_answer,
       fmt::format("it could mean {} or {}", shown_reading(first), shown_reading(second)),
       {{"first", name(first)}, {"second", name(second)}}});
}

bool means_length(std::uint64_t number, const AnswerFormat& format) {
  if (format.kind != AnswerKind::any) {
    return format.kind == AnswerKind::length || number == 0;  // No tile is 0.
  }
  return format.notation != Notation::number || number == 0;
}

Claim read_solvability(std::string_view line) {
  const auto statements = statements_in(line);
  const Statement last =
      statements.empty() ? Statement{.label = "", .value = line} : statements.back();
  const std::string_view value = bare(last.value);
  const bool is_yes = value == "true" || value == "yes" || value == "1";
  const bool is_no = value == "false" || value == "no" || value == "0";
  // "unsolvable: no" is a yes, and "inversions: 0" is neither.
  const bool is_about_it =
      last.label.empty() || contains_any(last.label, {"solv", "answer", "result"});
  const bool says_so = (is_yes || is_no) && is_about_it;
  if (!says_so && value != "solvable" && !states_unsolvable(value)) {
    return unreadable_claim(
        {ErrorCode::bad_move, "it is not true, yes, 1 or solvable, nor their opposite"});
  }
  const bool solvable = says_so ? is_yes != states_unsolvable(last.label) : value == "solvable";
  return {.kind = solvable ? Claim::Kind::solvable : Claim::Kind::unsolvable,
          .answer = std::string(line)};
}

bool says_unsolvable(std::string_view text, const AnswerFormat& format) {
  constexpr std::string_view word = "unsolvable";
  return lowercase(last_nonempty_line(text).substr(0, word.size() + 1)) == word ||
         (format.unsolvable_text && text.find(*format.unsolvable_text) != std::string_view::npos);
}

Claim parse_claim(const Board& start, std::string_view answer, const AnswerFormat& format) {
  Claim claim = read_text(start, answer, format);
  claim.answer = trimmed(answer);
  return claim;
}

Claim read_claim(const Board& start, std::string_view answer, const AnswerFormat& format) try {
  return parse_claim(start, answer, format);
} catch (const InputError& error) {
  Claim claim = unreadable_claim(error);
  claim.answer = trimmed(answer);
  return claim;
}

Claim make_claim(const Board& /*start*/, Claim claim) { return claim; }

Claim make_claim(const Board& /*start*/, Path moves) {
  const std::size_t length = moves.size();
  return {.kind = Claim::Kind::moves, .moves = std::move(moves), .length = length};
}

Claim make_claim(const Board& start, const SearchResult& result) {
  if (result.outcome == Outcome::limit) {
    return {.kind = Claim::Kind::timeout,
            .detail = fmt::format("it reached its limit of {}",
                                  counted(result.counters.expanded, "node"))};
  }
  return result.outcome == Outcome::solved ? make_claim(start, result.moves)
                                           : Claim{.kind = Claim::Kind::unsolvable};
}

Claim make_claim(const Board& start, std::string_view answer, Notation notation) {
  return read_claim(start, answer, {.notation = notation});
}

}  // namespace tilebase
