#include "tilebase/notation/source_code.hpp"

#include "tilebase/notation/tokens.hpp"

namespace tilebase {
namespace {

constexpr std::string_view changes =
    "reverse|reversed|rev|flip|fliplr|flipud|rot90|rotate|roll|circshift|sort|sorted|argsort|"
    "shuffle|scramble|sample|permute|permutation|swap|swapaxes|mirror|invert|inverse|slice";
constexpr std::string_view transposes = "t|transpose|zip|cbind|column_stack";
constexpr std::string_view harmless_methods =
    "tolist|astype|copy|clone|flatten|ravel|to|long|int|float|numpy|to_vec|into|unwrap|solve";

/// Reads "2, 8)", "(2, 8))" or "ncol=8)". Returns false if the size is not known, as in "n, m)".
bool read_size(std::string_view arguments, StatedSize& size) {
  std::vector<std::string> sides;
  for (const std::string_view part : split(arguments, ',')) {
    std::string argument(part);
    std::erase_if(argument, [](char c) { return is_space(c) || is_opening(c) || is_closing(c); });
    const std::string value = argument.substr(argument.find_last_of("=c") + 1);
    if (!argument.empty() && !contains_any(argument, "byrow|order|dtype")) {
      const bool is_columns =
          argument.starts_with("ncol") || (!sides.empty() && !argument.starts_with("nrow"));
      (is_columns ? size.columns : size.rows) = whole_number(value);
      sides.push_back(argument);
    }
  }
  return sides.size() <= 2 &&
         (size.rows || size.columns || (sides.size() == 2 && sides[0] == sides[1]));
}

/// Tells whether the text has a slice such as [::-1], a comprehension, or a sum such as "]) - 1".
bool has_operator(std::string_view text) {
  const bool assigns = is_one_of('=', text);
  for (std::size_t at = text.find_first_of("[])"); at < text.size();
       at = text.find_first_of("[])", at + 1)) {
    const std::string_view next = after_any_of(text.substr(at + 1), " ");
    const std::string_view inside = next.substr(0, next.find_first_not_of(" :,-0123456789"));
    const bool is_sum = assigns && !next.empty() && is_one_of(next.front(), "+-*") &&
                        is_digit(after_any_of(next.substr(1), " ").substr(0, 1).empty()
                                     ? ' '
                                     : after_any_of(next.substr(1), " ").front());
    if (text[at] == '['
            ? is_one_of(':', inside) && inside != ":" && next.substr(inside.size()).starts_with(']')
            : is_sum) {
      return true;
    }
  }
  return assigns && text.find(" for ", text.find('=')) < text.rfind(" in ");
}

}  // namespace

SourceCode::SourceCode(std::string_view code, const ReadOptions& options) : text(code) {
  // A block in braces comes as one text, of which only the statements with cells count.
  std::string relevant;
  for (const std::string_view part : split(code, ';')) {
    relevant.append(different_digits(part) >= fewest_cells || !is_one_of('{', code)
                        ? part
                        : std::string(part.size(), ' ')) += ';';
  }
  const std::string_view statement = relevant;
  // MATLAB writes a transpose as a quote. It fills a matrix by columns, and so does R.
  int turns =
      contains_any(statement, "]'|].'|)'") && std::ranges::count(statement, '\'') == 1 ? 1 : 0;
  turns += contains_any(statement, "order='F'|order=\"F\"") ? 1 : 0;
  bool is_changed = has_operator(statement);
  bool has_size = true;
  for (std::string_view rest = statement; !rest.empty();) {
    const char* const name_start = std::ranges::find_if(rest, is_letter);
    const std::string_view before(statement.data(), name_start);
    const std::string_view name(name_start, std::find_if(name_start, rest.end(), [](char c) {
                                  return !is_alphanumeric(c) && c != '_';
                                }));
    rest = {name.end(), rest.end()};
    const bool is_method = before.ends_with('.') && !ends_in_any(before, "np.|numpy.|torch.|tf.");
    const std::string call =
        rest.starts_with('(') || (is_method && name == "T") ? lowercase(name) : "";
    const bool is_matrix =
        is_any(name, "matrix|array") && (rest.starts_with("(c(") || rest.starts_with("(data"));
    if (is_matrix || is_any(call, "reshape|view")) {
      Tokens arguments(Tokens(rest, 1).next().value().inside(), 1);
      std::string_view sides = Tokens(rest, 1).next().value().inside();
      for (auto token = arguments.next(); !is_method && token;
           token = token->text == "," ? std::nullopt : arguments.next()) {
        sides = {token->text.end(), sides.end()};
      }
      turns +=
          (is_matrix ? !contains_any(replaced(sides, " ", ""), "byrow=T") : !before.ends_with('.'))
              ? 1
              : 0;
      has_size = size.is_empty() && read_size(sides, size) && has_size;
      std::ranges::replace_if(
          std::span(text).subspan(sides.data() - statement.data(), sides.size()), is_digit, ' ');
    } else if (is_any(call, transposes)) {
      ++turns;
      is_changed = is_changed || contains_any(statement, "reshape|matrix(c");
    } else {
      const bool is_on_array = before.ends_with("].") ||
                               (before.ends_with(").") && contains_any(before, "array(|tensor("));
      is_changed = is_changed || is_any(call, changes) ||
                   (is_on_array && !call.empty() && !is_any(call, harmless_methods));
    }
  }
  if (is_changed || turns > 1) {
    fault = {ErrorCode::not_a_board,
             "the code changes this list, and is not run; give the board that it makes"};
  } else if (turns == 1 && !options.column_major) {
    fault = {ErrorCode::transposed_list,
             "the code transposes this list or fills it in by columns, and is not run"};
  } else if (!has_size && !options.size) {
    fault = {ErrorCode::ambiguous_size,
             "the code reshapes this list to a size that it does not state"};
  }
}

}  // namespace tilebase
