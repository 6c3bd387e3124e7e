#pragma once

#include <memory>

#include <nlohmann/json.hpp>

#include "tilebase/notation/formats.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

/// Returns the error that keeps this from being read as one JSON record, if there is any.
inline std::optional<Record> json_fault(const std::string& text, std::size_t line) try {
  std::ignore = nlohmann::json::accept(text) ? nlohmann::json() : nlohmann::json::parse(text);
  return std::nullopt;
} catch (const nlohmann::json::parse_error& error) {
  const auto before = std::string_view(text).substr(0, error.byte - 1);
  const std::string place =
      before == text ? "its end: a bracket is never closed" : echo(text.substr(before.size()), 20);
  return faulty(line + std::ranges::count(before, '\n'),
                bad_record("this is not valid JSON at {}", place));
} catch (const nlohmann::json::out_of_range&) {
  return faulty(line, bad_record("a number in this JSON is too large"));
}

inline void check_count(std::size_t values) {
  if (values > max_record_values) {
    throw input_too_large("a JSON record has more than {} values", with_commas(max_record_values));
  }
}

inline RecordField field_of(const Token& value) {
  if (value.kind == Token::Kind::string && is_one_of('\\', value.text)) {
    return {nlohmann::json::parse(valid_utf8(value.text)).get<std::string>()};
  }
  return {.text = std::string(value.unquoted()), .is_json = value.kind != Token::Kind::string};
}

// NOLINTBEGIN(misc-no-recursion): no deeper than max_nesting.
/// A JsonFormat finds the records in JSON. It walks the text, since the library's values have
/// no lines, sort their keys, and drop a key that is given twice. An object that has a board's key
/// is a record. Any other is a collection, whose goal, size and kept fields serve what is in it.
class JsonFormat {
 public:
  JsonFormat(const ReadOptions& options, Pairing& out) : options_(options), out_(out) {}

  // Each item of an outer list is read by itself, so that a fault in one spoils no other.
  void read(std::string_view text, std::size_t line) {
    for (Tokens values(text, line); const auto value = values.next_item();) {
      const bool is_list = value->text.starts_with('[');
      for (Tokens items(is_list ? value->inside() : value->text, value->line);
           const auto item = items.next_item();) {
        const auto fault = json_fault(valid_utf8(item->text), item->line);
        fault ? out_.add(*fault) : require(*item, {}, is_list);
      }
      if (is_list && value->kind == Token::Kind::unclosed_list) {
        out_.add(faulty(value->line, never_closed(*value)));
      }
    }
  }

 private:
  /// Reads a value that must give at least one board or error.
  void require(const Token& value, Record record, bool is_item) {
    if (!find(value, record, is_item)) {
      add(std::move(record));
    }
  }

  /// Adds what the value holds. If that is nothing, it returns false and makes `record` its error.
  bool find(const Token& value, Record& record, bool is_item) {
    record.line = value.line;
    if (value.text.starts_with('{')) {
      return find_in_object(value, record, is_item);
    }
    const bool is_board = may_be_board(value);
    if (!is_board && value.kind == Token::Kind::list && find_in_list(value, record)) {
      return true;
    }
    record.text = value.text == "null" ? "" : field_of(value).text;
    return is_board && add(record);
  }

  // If one item of a list has a board, every other keeps its place by an error.
  bool find_in_list(const Token& list, Record outer, bool found = false) {
    const std::size_t earlier = without_boards_.size();
    outer.text.clear();
    for (Tokens items(list.inside(), list.line); const auto item = items.next_item();) {
      if (Record record = outer; find(*item, record, true) || (found && add(record))) {
        found = true;
      } else {
        without_boards_.push_back(std::move(record));
        check_count(without_boards_.size());
      }
    }
    without_boards_.resize(std::min(earlier, without_boards_.size()));
    return found;
  }

  bool find_in_object(const Token& object, Record& record, bool is_item) try {
    std::vector<std::string> names;
    std::vector<Token> values;
    add_members(object, "", names, values);
    if (!last_ || last_->all != names) {
      last_ = std::make_shared<Keys>(names, options_);
    }
    const auto keys = last_;  // An object inside this one may replace `last_`.
    check_count(keys->board.empty() ? 0 : std::ranges::count(object.text, ','));
    keys->fill(record, each_of(values, field_of), options_);
    if (!keys->board.empty()) {
      const Token& board = values[keys->board.front()];
      Record inner = record;
      return (board.text.starts_with('{') && find(board, inner, false)) || add(inner);
    }
    if (names.size() == 1 && role_of(names[0]) == Role::goal && (record.goal || record.fault)) {
      record.role = Role::goal;
      record.text = options_.ignore_goals ? field_of(values[0]).text : "";
      return add(record);
    }
    const bool found = find_in_collection(names, values, record, is_item);
    if (!found && !is_item && !keys->goal.empty()) {
      out_.doubt(object.line, "the goal on line {} is in an object that has no board", record.goal);
    }
    const std::string wanted = options_.board_field.empty()
                                   ? "board, state, puzzle, start or initial"
                                   : echo(options_.board_field);
    record.fault = bad_record("the record has no key named {}", wanted);
    return found;
  } catch (const InputError& fault) {
    without_boards_.resize(without_boards_.size() > max_record_values ? 0 : without_boards_.size());
    return add({.line = object.line, .kept = record.kept, .fault = fault});
  }

  /// An object is opened into names such as "a.b" if an option names a field of it.
  void add_members(const Token& object, const std::string& prefix, std::vector<std::string>& names,
                   std::vector<Token>& values) const {
    for (Tokens items(object.inside(), object.line); const auto key = items.next_item();) {
      const std::string name = prefix + field_of(*key).text;
      const Token value = items.next_item().value();
      if (value.text.starts_with('{') && (options_.board_field.starts_with(name + '.') ||
                                          options_.goal_field.starts_with(name + '.'))) {
        add_members(value, name + '.', names, values);
      } else {
        names.push_back(name);
        values.push_back(value);
        check_count(names.size());
      }
    }
  }

  // A board under any other key is one of several named boards, or else its key is misspelt.
  bool find_in_collection(std::span<const std::string> names, std::span<const Token> values,
                          const Record& outer, bool is_item) {
    const auto boards =
        std::ranges::count_if(values, [&](auto& value) { return may_be_board(value); });
    const bool are_named =
        !is_item && options_.board_field.empty() && boards > (outer.goal ? 2 : 1);
    const std::uint64_t before = out_.records();
    for (std::size_t i = 0; i < names.size(); ++i) {
      const Token& value = values[i];
      const std::string& name = names[i];
      if ((role_of(name) == Role::goal || speaks_of_a_goal(name) || name == options_.goal_field) &&
          (outer.goal || outer.fault)) {
        continue;
      }
      Record record = outer;
      if (is_any(lowercase(name), "boards|puzzles|hardest")) {
        value.kind == Token::Kind::list ? find_in_list(value, outer, true)
                                        : find(value, record, false);
      } else if (are_named && value.kind != Token::Kind::symbol &&
                 SymbolCounts(cells_of(scan_grid(value.text, options_)), options_).is_cells()) {
        if (boards == 2 && !outer.goal) {
          out_.doubt(outer.line,
                     "the object on line {} has two boards, which may be a start and its goal");
        }
        require(value, record, false);
      } else {
        if (may_be_board(value)) {
          record.fault = {ErrorCode::bad_record,
                          echo(name) + " holds a board, but is no key for one; name it board",
                          {{"field", name}}};
        }
        find(value, record, false);
      }
    }
    return out_.records() > before;
  }

  [[nodiscard]] bool may_be_board(const Token& value) const {
    return (!value.is_list() || is_one_of(',', value.text)) &&
           is_nearly_a_board(value.text, value.kind == Token::Kind::symbol ? 0 : 1, options_);
  }

  bool add(Record record) {
    for (Record& earlier : std::exchange(without_boards_, {})) {
      out_.add(std::move(earlier));
    }
    out_.add(std::move(record));
    return true;
  }

  const ReadOptions& options_;
  Pairing& out_;
  std::shared_ptr<const Keys> last_;    ///< The last object's, which most often serve the next too.
  std::vector<Record> without_boards_;  ///< Items that are errors if a board turns up after them.
};
// NOLINTEND(misc-no-recursion)

/// Tells whether the text begins as a JSON object or a list of them, and is not Python.
inline bool is_json(std::string_view text) {
  text = after_any_of(text, "[ \t\n");
  const std::string_view members = text.starts_with('{') ? trimmed(text.substr(1)) : "";
  const std::size_t key = members.starts_with('"') ? string_length(members, 0) : 0;
  if (!members.starts_with('}') && (key == 0 || !trimmed(members.substr(key)).starts_with(':'))) {
    return false;
  }
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at += std::max<std::size_t>(string_length(text, at), 1) - 1;
    } else if (text[at] == '(' || text[at] == '\'' ||
               (text[at] == 'N' && text.substr(at).starts_with("None"))) {
      return false;
    }
  }
  return true;
}

}  // namespace tilebase
