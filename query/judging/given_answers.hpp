#pragma once

#include "answering/batch.hpp"

namespace tilebase::cli {

// `grade` and `apply` take an answer from a field of a record, or from a file of its own.

inline constexpr Option answer_field_option{"answer-field", "FIELD",
                                            "The field of each record that holds its answer. By "
                                            "default moves, answer, solution or response."};
inline constexpr Option answer_file_option{
    "answer-file", "FILE",
    "Read the answer from FILE, or from standard input for -. The board may then come by -f."};

/// AnswerFields finds the answer among the fields of a record.
class AnswerFields {
 public:
  explicit AnswerFields(const Arguments& arguments);

  /// Returns the fields to read, which a Question then has in this order.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// Throws InputError if the record has no such field, or two that differ.
  [[nodiscard]] std::string_view answer_in(const Question& question) const;

 private:
  std::vector<std::string> names_;
  bool is_named_;
};

/// Returns all that is in the file. Throws InputError if it is too long, or cannot be read as text.
std::string read_answer_file(const std::string& name);

}  // namespace tilebase::cli
