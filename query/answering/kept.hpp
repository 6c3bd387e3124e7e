#pragma once

#include <string>
#include <vector>

#include "answering/context.hpp"

namespace tilebase::cli {

/// Returns the names in a value of --keep. Throws InputError if one is empty.
std::vector<std::string> kept_names(std::string_view list);

inline constexpr Option keep_option{
    .name = "keep",
    .value = "NAME,...",
    .help = "Copy these fields of each record into its JSON or CSV answer. May be repeated.",
    .check = [](std::string_view list) { kept_names(list); },
    .repeats = true};

/// KeptColumns adds the fields that --keep names to the end of each answer.
class KeptColumns {
 public:
  /// `keys` lists what the answers have of their own, with commas. A field of such a name gets
  /// "input_" before it.
  KeptColumns(const Context& context, std::string_view keys);

  /// Returns the names of the fields to read.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// Returns the header line for these columns and the kept ones, or nothing unless it is CSV.
  [[nodiscard]] std::string csv_header(std::string_view columns) const;

  /// Adds the fields to each line of JSON or CSV in the text, from `first` on.
  void add_to(std::string& text, std::size_t first, const KeptFields& fields) const;
  [[nodiscard]] std::string added_to(std::string text, const KeptFields& fields) const {
    add_to(text, 0, fields);
    return text;
  }

  /// Throws InputError if a field cannot be copied exactly.
  void check(const KeptFields& fields) const;

  /// These two serve to name, at the end, any field that no record had.
  void count(const KeptFields& fields);
  void note_absent() const;

 private:
  Format format_;
  std::vector<std::string> names_;
  std::vector<std::string> keys_;
  std::vector<bool> was_found_;
};

}  // namespace tilebase::cli
