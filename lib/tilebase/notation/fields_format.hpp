#pragma once

#include <algorithm>

#include "tilebase/notation/formats.hpp"

namespace tilebase {

/// Cuts a line at spaces, commas and the like. A quoted string is one field, and so is an empty
/// one.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than max_nesting.
inline void add_fields(std::string_view text, Row& fields) {
  bool expects_field = true;
  for (Tokens tokens(text, 1);
       const auto token = fields.size() < max_symbols ? tokens.next() : std::nullopt;) {
    const bool is_delimiter = token->text == "," || token->text == ";";
    if (token->is_list()) {
      add_fields(token->inside(), fields);
    } else if (token->kind != Token::Kind::mark) {
      fields.emplace_back(token->unquoted());
    } else if (is_delimiter && expects_field) {
      fields.emplace_back();
    }
    expects_field = is_delimiter || (expects_field && token->kind == Token::Kind::mark);
  }
}

/// A FieldsFormat reads the same range of fields from each line as its board. Lines of words above
/// the first board are passed over, and the last of them names the fields.
class FieldsFormat {
 public:
  FieldsFormat(const ReadOptions& options, Pairing& out) : options_(options), out_(out) {}

  // NOLINTNEXTLINE(misc-no-recursion): no deeper than max_record_depth.
  void read(std::string_view text, std::size_t line) {
    Row fields;
    add_fields(plain_text(valid_utf8(text)), fields);
    if (std::ranges::none_of(text, is_alphanumeric)) {
      return;
    }
    if (!has_boards_ && std::ranges::any_of(text, is_alphabetic) &&
        SymbolCounts(text, options_).weight < fewest_cells) {
      header_ = fields;
      if (!options_.pairs && std::ranges::count(fields, Role::goal, role_of) > 0) {
        out_.doubt(line,
                   "the header on line {} names a goal, but only the board's fields are read");
      }
      return;
    }
    has_boards_ = true;
    Row as_written;
    add_fields(options_.keep.empty() ? "" : text, as_written);
    Record record =
        record_of(fields, as_written.size() == fields.size() ? as_written : fields, line);
    auto goal = split_off_goal(record, options_);
    out_.add(std::move(record));
    if (goal) {
      out_.add(std::move(*goal));
    }
  }

 private:
  [[nodiscard]] Record record_of(Row fields, const Row& as_written, std::size_t line) const {
    const auto [first, last] = options_.fields.value();
    Record record{.line = line,
                  .role = first > 1 && !fields.empty() ? role_of(fields[0]) : Role::none};
    for (const std::string& name : options_.keep) {
      // One name in the header may stand for all the cells, so later ones count from the right.
      const std::size_t named =
          std::ranges::find(header_, lowercase(name), lowercase) - header_.begin();
      const std::size_t shift = named < first ? 0 : fields.size() - header_.size();
      const std::size_t place =
          named < header_.size() ? named + shift : whole_number(name).value_or(0) - 1;
      record.kept.push_back(place < fields.size() ? std::optional(RecordField{as_written[place]})
                                                  : std::nullopt);
    }
    std::ranges::replace(fields, "", "_");
    if (fields.size() < last) {
      record.fault = bad_record("the line has {}, and the board is fields {} to {}",
                                counted(fields.size(), "field"), first, last);
    } else if (first == last) {
      record.text = fields[first - 1];
    } else {
      record.rows = unpacked({Row(&fields[first - 1], fields.data() + last)}, options_);
    }
    return record;
  }

  const ReadOptions& options_;

  Pairing& out_;
  Row header_;
  bool has_boards_ = false;
};

}  // namespace tilebase
