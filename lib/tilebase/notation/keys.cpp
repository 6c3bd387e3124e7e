#include <algorithm>

#include <fmt/format.h>

#include "tilebase/notation/record.hpp"

namespace tilebase {
namespace {

using Places = std::vector<std::size_t>;
using Words = std::initializer_list<std::string_view>;

/// Returns the name in lower case, and without the marks between its words.
std::string plain_name(std::string_view name) {
  std::string plain = lowercase(trimmed(name));
  const bool is_private = plain.starts_with('_');
  std::erase_if(plain,
                [&](char c) { return !is_private && !is_letter(c) && is_one_of(c, " _-."); });
  return plain;
}

/// Joins some fields into the text of a board. An empty field among others is the blank.
std::string text_of(std::span<const RecordField> fields, const Places& places) {
  std::string text;
  bool is_filled = false;
  for (const std::size_t place : places) {
    const RecordField& field = place < fields.size() ? fields[place] : RecordField();
    const bool is_empty = trimmed(field.text).empty() || (field.is_json && field.text == "null");
    text.append(text.empty() ? "" : " ").append(is_empty ? "_" : field.text);
    is_filled = is_filled || !is_empty;
  }
  return is_filled ? text : "";
}

/// Reads "3" or "3x4". Anything else is no size, and is not an error either.
std::optional<Shape> size_in(const std::string& text) try {
  return Shape::parse(whole_number(text) ? fmt::format("{0}x{0}", text) : text);
} catch (const InputError&) {
  return std::nullopt;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth.
GoalChoice goal_in(const std::string& text, std::optional<Shape> size, const ReadOptions& options) {
  try {
    return GoalChoice::is_a_name(text) ? GoalChoice::parse(text)
                                       : GoalChoice(parse_field(text, size, options).board);
  } catch (const InputError& fault) {
    throw bad_goal(text, fault);
  }
}

}  // namespace

Keys::Keys(std::span<const std::string> names, const ReadOptions& options, Places board_cells,
           Places goal_cells)
    : board(std::move(board_cells)), goal(std::move(goal_cells)) {
  std::vector<std::string> plain(names.size());
  std::ranges::transform(names, plain.begin(), plain_name);
  // A key wins over any that is looked for later.
  const auto find = [&](Places& places, std::string_view meaning, Words keys) {
    for (std::size_t i = 0, found = places.size(); i < names.size() && found == 0; ++i) {
      if (std::ranges::count(keys, plain[i]) > 0) {
        places.push_back(i);
      }
      if (places.size() > 1) {
        throw InputError(ErrorCode::bad_record,
                         fmt::format("both {} and {} could be the {}; rename one",
                                     echo(names[places[0]]), echo(names[i]), meaning));
      }
    }
  };
  find(board, "board", {"board"});
  find(board, "board", {"state", "puzzle", "start", "init"});
  has_weak_key = board.empty();
  find(board, "board", {"initial", "initialstate", "startstate", "initialboard", "startboard"});
  find(goal, "goal", {"goal"});
  find(goal, "goal", {"goalstate"});
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto has = [&](std::string_view word) {
      return plain[i].find(word) != std::string::npos;
    };
    const bool may_be_goal =
        goal.empty() && std::ranges::any_of(Words{"goal", "target", "final", "end"}, has);
    const Role role = may_be_goal ? role_of(names[i]) : Role::none;
    if (role == Role::goal || role == Role::mentions_goal) {
      possible_goals.emplace_back(i, names[i]);
    }
    size = plain[i] == "size" ? i : size;
  }
  for (const std::string& name : options.keep) {
    const std::size_t exact = std::ranges::find(names, name) - names.begin();
    const std::size_t place =
        exact < names.size() ? exact : std::ranges::find(plain, plain_name(name)) - plain.begin();
    kept.push_back(place < names.size() ? std::optional(place) : std::nullopt);
  }
}

std::optional<std::string> Keys::fill(Record& record, std::span<const RecordField> fields,
                                      const ReadOptions& options) const {
  record.text = text_of(fields, board);
  record.size = size ? size_in(text_of(fields, {*size})) : record.size;
  record.kept.resize(kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    record.kept[i] = kept[i] && *kept[i] < fields.size() ? fields[*kept[i]] : record.kept[i];
  }
  try {
    if (const std::string text = text_of(fields, goal); !text.empty()) {
      record.goal = goal_in(text, record.size, options);
      record.fault.reset();
    }
  } catch (const InputError& fault) {
    record.fault = fault;
  }
  std::optional<std::string> ignored;
  std::optional<GoalChoice> found;
  for (const auto& [place, name] : possible_goals) {
    try {
      const GoalChoice given = goal_in(text_of(fields, {place}), record.size, options);
      if (role_of(name) != Role::goal) {
        ignored = name;
      } else if (found.value_or(given) != given) {
        record.fault = {ErrorCode::bad_record, echo(name) + " is a second goal; rename one"};
      } else {
        record.goal = found = given;
      }
    } catch (const InputError&) {
      ignored = text_of(fields, {place}).empty() ? ignored : name;
    }
  }
  return record.goal || !ignored
             ? std::nullopt
             : std::optional(echo(*ignored) + " is ignored; if it holds the goal, name it goal");
}
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase
