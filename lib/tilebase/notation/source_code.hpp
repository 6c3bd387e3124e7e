#pragma once

// Source code is not run, so a list is the board only if nothing is done to it.

#include "tilebase/notation/record.hpp"
#include "tilebase/notation/tokens.hpp"

namespace tilebase {

/// Takes the code up to the end of its next name off the front, and returns that name.
inline std::string_view take_name(std::string_view& code) {
  return take_word(code, [](char c) { return is_alphanumeric(c) || c == '_'; });
}

inline constexpr std::string_view changes =
    "reverse|reversed|rev|flip|fliplr|flipud|rot90|rotate|roll|circshift|sort|sorted|argsort|"
    "shuffle|scramble|sample|permute|permutation|swap|swapaxes|mirror|invert|inverse|slice|cbind|"
    "stack|chunk";

inline constexpr std::string_view transposes = "t|transpose|zip|column_stack|dim";

inline constexpr std::string_view harmless_methods =
    "tolist|astype|copy|clone|flatten|ravel|to|long|int|float|numpy|to_vec|into|unwrap|solve";

/// Reads "2, 8)", "(2, 8))" or "ncol=8)". Returns false if the size is not known, as in "n, m)".
inline bool read_size(std::string_view arguments, StatedSize& size) {
  std::vector<std::string> sides;
  for (const std::string_view part : split(arguments, ',')) {
    std::string argument(part);
    std::erase_if(argument, [](char c) { return is_space(c) || is_opening(c) || is_closing(c); });
    const std::string value = argument.substr(argument.find_last_of("=c") + 1);
    if (!argument.empty() && !contains_any(argument, "byrow|order|dtype|TRUE")) {
      const bool is_columns =
          argument.starts_with("ncol") || (!sides.empty() && !argument.starts_with("nrow"));
      (is_columns ? size.columns : size.rows) = whole_number(value);
      sides.push_back(argument);
    }
  }
  return sides.size() <= 2 && (!size.is_empty() || (sides.size() == 2 && sides[0] == sides[1]));
}

inline std::string_view after_first_argument(std::string_view arguments) {
  for (Tokens tokens(arguments, 1); const auto token = tokens.next();) {
    if (token->text == ",") {
      return {token->text.end(), arguments.end()};
    }
  }
  return arguments.substr(arguments.size());
}

/// Tells whether the text has a slice such as [::-1], a comprehension, a pipe, or a sum such as
/// "]) - 1".
inline bool has_operator(std::string_view text) {
  // With every number as 0 and no spaces, each of them has only a few spellings.
  std::string outline = replaced(text, " ", "");
  std::ranges::replace_if(outline, is_digit, '0');
  const bool assigns = is_one_of('=', text);
  return contains_any(outline, "::-0|::0|[0:]|[0:0|[:0|[:-0|[-0:|%>%") ||
         outline.find("|>") != std::string::npos ||
         (assigns && (contains_any(outline, "]+0|]-0|]*0|)+0|)-0|)*0|0-np.|0+np.") ||
                      text.find(" for ", text.find('=')) < text.rfind(" in ")));
}

/// A block in braces comes as one text. This blanks those of its statements that have no cells.
inline std::string statements_with_cells(std::string_view code) {
  const bool is_block = is_one_of('{', code);
  std::string kept;
  for (const std::string_view part : split(code, ';')) {
    const bool counts = !is_block || different_digits(part) >= fewest_cells;
    kept.append(counts ? part : std::string(part.size(), ' ')) += ';';
  }
  return kept;
}

/// A SourceCode says what a statement does to the lists in it.
class SourceCode {
 public:
  SourceCode(std::string_view code, const ReadOptions& options) : text(code) {
    const std::string statement = statements_with_cells(code);
    is_changed_ = has_operator(statement);
    for (std::string_view rest = statement, name; !(name = take_name(rest)).empty();) {
      read_call({std::string_view(statement).begin(), name.begin()}, name, rest);
    }
    // MATLAB writes a transpose as a quote.
    if (contains_any(statement, "]'|].'|)'") && std::ranges::count(statement, '\'') == 1) {
      transpose();
    }
    turns_ += contains_any(statement, "order='F'|order=\"F\"|np.c_[") ? 1 : 0;
    is_turned = turns_ == 1;
    if (is_changed_ || turns_ > (options.column_major ? 1 : 2)) {
      fault =
          not_a_board("the code changes this list, and is not run; give the board that it makes");
    } else if (is_turned && !options.column_major) {
      fault = {ErrorCode::transposed_list,
               "the code transposes this list or fills it in by columns, and is not run"};
    } else if (!has_size_ && !options.size) {
      fault = ambiguous_size("the code reshapes this list to a size that it does not state");
    }
  }

  /// The statement without the numbers of a reshape, which could pass for cells.
  std::string text;
  StatedSize size;
  bool is_turned = false;  ///< The lists are transposed, or fill a matrix by columns.
  /// Set if the lists are changed in a way that the options do not settle.
  std::optional<InputError> fault;

 private:
  void read_call(std::string_view before, std::string_view name, std::string_view after) {
    const bool is_method = before.ends_with('.') && !ends_in_any(before, "np.|numpy.|torch.|tf.");
    const std::string call =
        after.starts_with('(') || (is_method && name == "T") ? lowercase(name) : "";
    const bool is_from_r = is_any(name, "matrix|array") && !before.ends_with('.') &&
                           (contains_any(after.substr(0, 5), "(c(|(data") ||
                            (before.ends_with("<- ") && !call.empty()));
    if (is_any(call, transposes)) {
      // R's t() stands before the matrix that it turns, and so before that has its size.
      is_changed_ = is_changed_ || contains_any(after, "reshape|matrix(c");
      transpose();
    } else if (is_from_r || is_any(call, "reshape|view")) {
      const std::string_view arguments = Tokens(after, 1).next().value().inside();
      const std::string_view sides = is_method ? arguments : after_first_argument(arguments);
      // R and MATLAB fill a matrix by columns.
      const bool is_by_rows = is_from_r ? contains_any(replaced(sides, " ", ""), "byrow=T|,TRUE")
                                        : before.ends_with('.');
      turns_ += is_by_rows ? 0 : 1;
      const bool flattens = is_method && !is_one_of(',', sides) && !is_one_of('s', sides);
      has_size_ = size.is_empty() && (flattens || read_size(sides, size)) && has_size_;
      std::ranges::replace_if(std::span(text).subspan(sides.data() - before.data(), sides.size()),
                              is_digit, ' ');
    } else {
      const bool is_on_array = before.ends_with("].") ||
                               (before.ends_with(").") && contains_any(before, "array(|tensor("));
      is_changed_ = is_changed_ || is_any(call, changes) ||
                    (is_on_array && !call.empty() && !is_any(call, harmless_methods));
    }
  }

  void transpose() {
    is_changed_ = is_changed_ || (turns_++ > 0 && size.is_empty());
    std::swap(size.rows, size.columns);
  }

  int turns_ = 0;
  bool is_changed_ = false;
  bool has_size_ = true;
};

}  // namespace tilebase
