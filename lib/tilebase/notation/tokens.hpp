#pragma once

#include <algorithm>

#include "tilebase/notation/cells.hpp"

namespace tilebase {

inline constexpr std::size_t max_nesting = 32;

/// Throws InputError if this many open brackets are too many.
inline void check_nesting(std::size_t depth) {
  if (depth > max_nesting) {
    throw InputError(ErrorCode::input_too_large,
                     "brackets are nested more than " + std::to_string(max_nesting) + " deep");
  }
}

/// Returns the length, with both quotes, of a string that opens at this place and closes on the
/// same line. It returns 0 for anything else, such as an apostrophe or the quote of a Lisp list.
inline std::size_t string_length(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const char before = at > 0 ? text[at - 1] : ' ';
  const bool is_apostrophe =
      quote == '\'' && (is_alphanumeric(before) || text.substr(at, 2) == "'(");
  if (!is_quote(quote) || is_apostrophe || before == '\\') {
    return 0;
  }
  const auto unescaped = [&](char wanted, std::string_view in) {
    std::size_t place = in.find(wanted, at + 1);
    while (place < in.size() && (place - in.find_last_not_of('\\', place - 1)) % 2 == 0) {
      place = in.find(wanted, place + 1);
    }
    return place;
  };
  const std::size_t end = unescaped(quote, text);
  return end < text.size() && unescaped('\n', text.substr(0, end)) > end ? end + 1 - at : 0;
}

struct Token {
  enum class Kind : std::uint8_t { mark, symbol, string, list, unclosed_list };

  [[nodiscard]] bool is_list() const { return is_opening(text.front()); }

  /// Returns the text of a string or a list without its quotes or brackets.
  [[nodiscard]] std::string_view inside() const {
    return text.substr(1, text.size() - (kind == Kind::unclosed_list ? 1 : 2));
  }

  [[nodiscard]] std::string_view unquoted() const { return kind == Kind::string ? inside() : text; }

  Kind kind;
  std::string_view text;
  std::size_t line;
};

/// Tokens steps through text at one level of nesting, so that a bracketed list is a single token.
class Tokens {
 public:
  Tokens(std::string_view text, std::size_t line) : text_(text), line_(line) {}

  std::optional<Token> next() {
    const std::size_t first = at_ = std::min(text_.find_first_not_of(' ', at_), text_.size());
    if (first == text_.size()) {
      return std::nullopt;
    }
    const std::size_t line = line_;
    const std::size_t symbol = symbol_length(text_.substr(at_));
    int depth = 0;
    do {
      const char c = text_[at_];
      depth += (is_opening(c) ? 1 : 0) - (is_closing(c) ? 1 : 0);
      check_nesting(std::max(depth, 0));
      line_ += c == '\n' ? 1 : 0;
      at_ += std::max({symbol, is_quote(c) ? string_length(text_, at_) : 0, std::size_t{1}});
    } while (depth > 0 && at_ < text_.size());
    const std::string_view text = text_.substr(first, at_ - first);
    if (is_opening(text.front())) {
      return Token{depth > 0 ? Token::Kind::unclosed_list : Token::Kind::list, text, line};
    }
    const Token::Kind other = text.size() > 1 ? Token::Kind::string : Token::Kind::mark;
    return Token{symbol > 0 ? Token::Kind::symbol : other, text, line};
  }

  /// Returns the next token that is not a mark.
  std::optional<Token> next_item() {
    auto token = next();
    while (token && token->kind == Token::Kind::mark) {
      token = next();
    }
    return token;
  }

 private:
  std::string_view text_;
  std::size_t line_;
  std::size_t at_ = 0;
};

inline InputError never_closed(const Token& list) {
  return {ErrorCode::not_a_board,
          "a bracket is never closed in " + echo(list.text.substr(0, list.text.find('\n')))};
}

}  // namespace tilebase
