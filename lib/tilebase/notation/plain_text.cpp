#include "tilebase/notation/cells.hpp"
#include "tilebase/support/unicode.hpp"

namespace tilebase {
namespace {

/// Returns ASCII for a mark that Unicode's own compatibility folding leaves alone, and else
/// nothing.
std::string_view ascii_for(char32_t code) {
  if (code >= U'─' && code <= U'╿') {
    return std::u32string_view(U"│┃║┆┇┊┋╎╏").find(code) != std::u32string_view::npos ? "|" : "-";
  }
  const std::size_t place = std::u32string_view(U"、【】“”").find(code);
  return place != std::u32string_view::npos ? std::string_view(R"(,[]"")").substr(place, 1) : "";
}

std::string mapped(std::string_view text, bool is_word) {
  const auto respell = [&](std::optional<char32_t> code, std::string_view bytes) {
    if (code.value_or(0) == 0) {
      throw InputError(ErrorCode::not_utf8,
                       echo(text) + " is not UTF-8 text; save the file as UTF-8");
    }
    return std::string(ascii_for(*code).empty() ? bytes : ascii_for(*code));
  };
  return folded(with_characters(text, respell), is_word);
}

}  // namespace

std::string plain_text(std::string_view text) {
  if (is_ascii(text) && !is_one_of('\0', text)) {
    return std::string(text);
  }
  // The length is limited because folding takes up to 72 bytes of memory for each character.
  constexpr std::size_t longest = std::size_t{1} << 20U;
  if (text.size() > longest) {
    throw InputError(ErrorCode::input_too_large,
                     echo(text) + " is not a board: over 1 MiB of text that is not ASCII");
  }
  return mapped(text, false);
}

std::string plain_word(std::string_view word) {
  return is_ascii(word) ? lowercase(word) : mapped(valid_utf8(word), true);
}

}  // namespace tilebase
