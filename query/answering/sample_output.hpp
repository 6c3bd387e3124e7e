#pragma once

#include "answering/lookup.hpp"

namespace tilebase::cli {

/// SampleOutput prints drawn boards: as a line each, or in JSON and CSV with the labels of `solve`.
/// It prints nothing before its first board or its end, so that a refusal comes without a header.
class SampleOutput {
 public:
  /// Each record ends in a field named `extra_key`, unless that is empty.
  SampleOutput(Context& context, std::string_view extra_key);

  /// The extra field tells whether the board was drawn uniformly. A board that comes with no path
  /// is solved in a batch, and so on all threads.
  void print(const DrawnBoard& drawn);

  void print(const Question& question, const Finding& finding, std::string_view extra);

  /// Prints every board so far.
  void catch_up() { batch().catch_up(); }

  Exit finish() { return worse(batch().finish(), exit_); }

 private:
  Batch& batch();
  void print_line(const Board& board);
  Exit append_record(const Question& question, const Finding& finding, std::string_view extra,
                     std::string& text) const;

  Context& context_;
  Board goal_;
  Lookup lookup_;
  std::string extra_key_;
  std::string before_extra_;  ///< This stands between the last field and the extra value.
  std::optional<Batch> batch_;
  Exit exit_ = Exit::ok;
};

}  // namespace tilebase::cli
