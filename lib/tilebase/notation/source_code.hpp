#pragma once

// Source code is not run, so a list is the board only if nothing is done to it.

#include "tilebase/notation/record.hpp"

namespace tilebase {

/// A SourceCode says what a statement does to the lists in it.
struct SourceCode {
  SourceCode(std::string_view code, const ReadOptions& options);

  std::string
      text;  ///< The statement without the numbers of a reshape, which could pass for cells.
  StatedSize size;
  /// Set if the lists are changed in a way that the options do not settle.
  std::optional<InputError> fault;
};

}  // namespace tilebase
