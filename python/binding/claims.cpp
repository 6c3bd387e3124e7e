#include "claims.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tilebase/support/text.hpp"

namespace tilebase::python {

Reply::Reply(const Oracle& oracle, py::handle reply)
    : kind(utf8_of(reply.attr("kind"))),
      text(utf8_of(reply.attr("text"))),
      detail(printable(utf8_of(reply.attr("detail")))) {
  try {
    boards = kind == "boards" ? boards_for(oracle, reply.attr("boards")) : boards;
  } catch (const InputError& error) {
    kind = "unreadable";
    detail = fmt::format("it is a list of neither moves nor boards: {}", error.what());
  }
}

Claim Reply::claim(const Oracle& oracle, const Board& start, AnswerFormat format) const {
  if (kind == "crash" && format.unsolvable_text && says_unsolvable(detail, format)) {
    return {.kind = Claim::Kind::unsolvable, .answer = detail};
  }
  if (kind == "timeout" || kind == "crash") {
    return {.kind = kind == "crash" ? Claim::Kind::crash : Claim::Kind::timeout,
            .detail = detail,
            .output = text};
  }
  if (kind == "unreadable") {
    return {.kind = Claim::Kind::unreadable, .detail = detail};
  }
  if (kind == "boards") {
    return trail_claim(start, boards, oracle.goal());
  }
  // A number is a length and a list is moves, whatever the notation, unless `form` says otherwise.
  if (format.kind == AnswerKind::any) {
    format.kind = static_cast<AnswerKind>(std::ranges::find(answer_kind_names, kind) -
                                          answer_kind_names.begin());
  }
  return find_claim(oracle, start, text, format);
}

AnswerFormat answer_format(const Arguments& arguments) {
  const auto unsolvable_text = arguments["unsolvable_text"].text();
  if (unsolvable_text == "") {
    arguments["unsolvable_text"].refuse("some text");
  }
  return {.kind = arguments["form"].choice(answer_kind_names, AnswerKind::any),
          .notation = arguments["notation"].notation(),
          .unsolvable_text = unsolvable_text};
}

std::string spell_keyword(std::string_view name, std::string_view value) {
  const std::string keyword = replaced(name == "answer" ? "form" : name, "-", "_");
  const std::string text = replaced(replaced(value, "\\", "\\\\"), "'", "\\'");
  return fmt::format("{}{}={}", name == "goal" ? "the Oracle " : "", keyword,
                     value.empty() ? "" : '\'' + text + '\'');
}

Json legal_moves(const Trial& trial, Notation notation) {
  const auto moves =
      std::span(trial.claim.moves).first(follow_path(trial.board, trial.claim.moves).made);
  return trial.claim.kind == Claim::Kind::moves ? Json(format_moves(trial.board, moves, notation))
                                                : Json();
}

}  // namespace tilebase::python
