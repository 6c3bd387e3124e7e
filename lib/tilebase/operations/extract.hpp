// Picks an answer out of a text by a user's pattern. A client that includes this links RE2.
#pragma once

#include <re2/re2.h>

#include "tilebase/operations/grade.hpp"

namespace tilebase {

inline Claim unreadable(std::string_view answer, std::string why) {
  constexpr std::size_t kept = 200;
  return {.kind = Claim::Kind::unreadable,
          .answer = std::string(answer.substr(0, kept)),
          .detail = std::move(why)};
}

/// Returns null for no pattern. Throws Unfit. A trainer gives one pattern with every answer, so the
/// last is kept. RE2 takes linear time and no stack on any text; std::regex crashes on a long line.
inline std::shared_ptr<const RE2> compiled(std::optional<std::string_view> pattern) {
  thread_local std::shared_ptr<const RE2> last;
  if (!pattern) {
    return nullptr;
  }
  if (const std::string whole = fmt::format("(?m){}", *pattern);
      !last || last->pattern() != whole) {
    last = std::make_shared<RE2>(whole, RE2::Quiet);
  }
  return last->ok() ? last
                    : throw Unfit(fmt::format("a regular expression ({})",
                                              printable(last->error().substr(0, 100))));
}

inline constexpr Option extract_option =
    read_by<compiled>({"extract", "REGEX",
                       "The answer is the last match in its output, or that match's first group. "
                       "For boards and steps, every match."});

/// An Extractor finds a claim as `find_claim` does, but within any match of the user's pattern.
/// Threads may share one.
class Extractor {
 public:
  explicit Extractor(const Arguments& given)
      : format_(answer_format(given)),
        pattern_(compiled(given.text(extract_option))),
        option_(pattern_ ? given.spell(extract_option) : "") {}

  [[nodiscard]] const AnswerFormat& format() const { return format_; }

  [[nodiscard]] Claim claim_in(const Oracle& oracle, const Board& board,
                               std::string_view text) const {
    AnswerFormat format = format_;
    std::string part;
    if (pattern_ && says_unsolvable(text, format)) {
      return {.kind = Claim::Kind::unsolvable, .answer = std::string(last_nonempty_line(text))};
    }
    if (pattern_) {
      // A solver may print no answer for the goal. A match without its group is still no empty
      // path.
      const auto match = match_in(text, *pattern_, takes_many_lines(format.kind));
      const bool is_solved = board == oracle.goal() && format.kind != AnswerKind::solvable;
      if (!is_solved && !(match && match->part)) {
        return unreadable(
            last_nonempty_line(text),
            match ? "the group of " + option_ + " matches nothing" : "nothing matches " + option_);
      }
      part = match ? match->part.value_or(std::string(text)) : "";
      text = match && match->part && trimmed(part).empty() ? "[]" : std::string_view(part);
      // A match is the answer and no more, so its lines of moves are one path.
      if (format.kind <= AnswerKind::moves && is_one_of('\n', trimmed(part)) &&
          part.find_first_not_of("UDLRudlr, \r\n") == std::string::npos) {
        format.kind = AnswerKind::steps;
      }
    }
    Claim claim = find_claim(oracle, board, text, format);
    return claim.fault && trimmed(text).empty() ? unreadable("", "the answer is empty")
                                                : std::move(claim);
  }

 protected:
  struct Match {
    std::optional<std::string> part;  ///< Empty if none of the pattern's groups took part.
    std::string rest = {};            ///< The text without that part.
  };

  /// A pattern is written for lines that end in \n, so "$" must match before \r\n too. One that
  /// spells out the \r is given the text as it is. RE2's "." would stop at a byte that is not
  /// UTF-8.
  static std::optional<Match> match_in(std::string_view printed, const RE2& pattern,
                                       bool every = false) {
    const std::string text = valid_utf8(printed);
    const bool has_crlf = text.find("\r\n") != std::string::npos;
    const auto match =
        has_crlf ? matches_in(replaced(text, "\r\n", "\n"), pattern, every) : std::nullopt;
    return match ? match : matches_in(text, pattern, every);
  }

  /// Returns the last match, or every match for an answer of many lines. If the pattern has groups,
  /// only the first one that took part is kept.
  static std::optional<Match> matches_in(std::string_view text, const RE2& pattern, bool every) {
    // Each search is linear, but one such as x(.*y)? reads all the rest for every match.
    const Stop patience = Stop::after(Seconds(1 + (2e-7 * static_cast<double>(text.size()))));
    std::string_view last = text.substr(0, 0);
    std::vector<re2::StringPiece> match(1 + pattern.NumberOfCapturingGroups());
    std::optional<Match> found;
    for (std::size_t at = 0;
         at <= text.size() &&
         pattern.Match({text.data(), text.size()}, at, text.size(), RE2::UNANCHORED, match.data(),
                       static_cast<int>(match.size()));) {
      if (patience.is_due()) {
        throw InputError("the pattern that picks from its output takes too long on this output");
      }
      const auto group = std::find_if(match.begin() + (match.size() > 1 ? 1 : 0), match.end(),
                                      [](auto each) { return each.data() != nullptr; });
      const auto part = group == match.end() ? std::nullopt : std::optional(std::string(*group));
      if (every && found && found->part) {
        found->part->append("\n").append(part.value_or(""));
      } else if (!found || !match[0].empty()) {
        found = Match{part};
        last = part ? std::string_view(group->data(), group->size()) : last;
      }
      at = (match[0].data() - text.data()) + std::max<std::size_t>(match[0].size(), 1);
    }
    found ? void(found->rest = std::string(text).erase(last.data() - text.data(), last.size()))
          : void();
    return found;
  }

  AnswerFormat format_;
  std::shared_ptr<const RE2> pattern_;
  std::string option_;
};

}  // namespace tilebase
