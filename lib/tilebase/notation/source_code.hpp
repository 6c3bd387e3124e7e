#pragma once

// Source code is not run, so a list is the board only if nothing is done to it.

#include "tilebase/notation/record.hpp"

namespace tilebase {

/// A SourceCode says what a statement does to the lists in it.
class SourceCode {
 public:
  SourceCode(std::string_view code, const ReadOptions& options);

  /// The statement without the numbers of a reshape, which could pass for cells.
  std::string text;
  StatedSize size;
  bool is_turned = false;  ///< The lists are transposed, or fill a matrix by columns.
  /// Set if the lists are changed in a way that the options do not settle.
  std::optional<InputError> fault;

 private:
  void read_call(std::string_view before, std::string_view name, std::string_view after);
  void transpose();

  int turns_ = 0;
  bool is_changed_ = false;
  bool has_size_ = true;
};

/// Takes the code up to the end of its next name off the front, and returns that name.
inline std::string_view take_name(std::string_view& code) {
  return take_word(code, [](char c) { return is_alphanumeric(c) || c == '_'; });
}

}  // namespace tilebase
