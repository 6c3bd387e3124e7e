
#include <algorithm>

#include <fmt/format.h>

#include "tilebase/notation/record.hpp"
#include "tilebase/notation/tokens.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {
namespace {

using Places = std::vector<std::size_t>;

constexpr std::string_view weak_board_keys =
    "initial|initialstate|startstate|initialboard|startboard";
constexpr std::string_view size_keys =
    "size|shape|dims|boardsize|gridsize|rows|nrows|height|columns|cols|ncols|width";

/// Returns the name in lower case, and without the marks between its words or round it.
std::string plain_name(std::string_view name) {
  std::string plain = lowercase(trimmed(name));
  const bool is_private = plain.starts_with('_');
  std::erase_if(plain, [&](char c) { return !is_private && is_one_of(c, " _-.*`"); });
  return plain;
}

/// Joins some fields into the text of a board. An empty field among others is the blank.
std::string text_of(std::span<const RecordField> fields, const Places& places) {
  std::string text;
  bool is_filled = false;
  for (const std::size_t place : places) {
    const std::string_view field = place < fields.size() ? trimmed(fields[place].text) : "";
    const bool is_empty = field.empty() || (fields[place].is_json && field == "null");
    text.append(text.empty() ? "" : " ").append(is_empty ? "_" : field);
    is_filled = is_filled || !is_empty;
  }
  return is_filled ? text : "";
}

/// Reads "2x8", "2 x 8", "[2, 8]" or one number into the size. Throws InputError for anything else.
void read_size(const std::string& name, const std::string& text, StatedSize& size) {
  const std::string numbers = lowercase(plain_text(text));
  const Grid grid = scan_grid(replaced(replaced(numbers, "×", " "), "x", " "), {});
  const bool is_either = ends_in_any(name, "size|shape|dims");
  const std::size_t count =
      grid.size() == 1 && (is_either || grid[0].size() == 1) ? grid[0].size() : 0;
  const auto first = count == 1 || count == 2 ? whole_value(grid[0].front()) : std::nullopt;
  const auto last = first ? whole_value(grid[0].back()) : std::nullopt;
  const auto set = [&](std::optional<std::uint64_t>& part, std::optional<std::uint64_t> value) {
    if (!value || std::exchange(part, value).value_or(*value) != value) {
      throw bad_record(
          "the {} {} is not understood, or contradicts another field; write one size such as 2x8",
          name, echo(text));
    }
  };
  auto& side = ends_in_any(name, "columns|cols|width") ? size.columns : size.rows;
  set(is_either && count == 1 ? size.number : side, first);
  if (count == 2) {
    set(size.columns, last);
  }
}

/// Returns the place of the name that is one of the keys, if any is. Throws InputError for two.
Places place_of_key(std::span<const std::string> names, std::span<const std::string> plain,
                    std::string_view keys, std::string_view meaning) {
  Places places;
  for (std::size_t i = 0; i < names.size(); ++i) {
    places.insert(places.end(), is_any(plain[i], keys) ? 1 : 0, i);
  }
  if (places.size() > 1) {
    throw bad_record("both {} and {} could be the {}; rename one", echo(names[places[0]]),
                     echo(names[places[1]]), meaning);
  }
  return places;
}

bool is_a_word(std::string_view text) {
  return !text.empty() && different_digits(text) == 0 && is_letter(text.front()) &&
         !is_any(lowercase(text), "true|false|null");
}

// NOLINTBEGIN(misc-no-recursion): no deeper than max_record_depth and max_nesting.
GoalChoice goal_in(const std::string& text, const StatedSize& size, const ReadOptions& options) {
  try {
    return GoalChoice::is_a_name(text) ? GoalChoice::parse(text)
                                       : GoalChoice(parse_field(text, size, options).board);
  } catch (const InputError& fault) {
    throw bad_goal(text, fault);
  }
}

/// Returns the field's name if its value may be a goal, or else a name such as "a.b" inside it.
std::optional<std::string> possible_goal(const std::string& name, std::string_view value,
                                         const ReadOptions& options) {
  const bool has_brackets = !value.empty() && is_opening(value.front()) && is_closing(value.back());
  const std::string_view key = std::string_view(name).substr(name.rfind('.') + 1);
  if (GoalChoice::is_a_name(value) || is_nearly_a_board(value, 0, options) ||
      (speaks_of_a_goal(key) && (is_nearly_a_board(value, 1, options) ||
                                 (role_of(key) == Role::goal && is_a_word(value))))) {
    return name;
  }
  for (Tokens items(has_brackets ? value.substr(1, value.size() - 2) : "", 1);
       auto item = items.next_item();) {
    const bool is_key = value.front() == '{' && item->kind == Token::Kind::string;
    const std::string inner = is_key ? fmt::format("{}.{}", name, item->inside()) : name;
    item = is_key ? items.next_item().value_or(*item) : item;
    if (auto found = possible_goal(inner, item->unquoted(), options)) {
      return found;
    }
  }
  return std::nullopt;
}

/// A field such as `target` is the goal if it holds one. Any other that holds one might be.
void look_for_goal(Record& record, const Keys& keys, std::span<const RecordField> fields,
                   const ReadOptions& options) {
  const ReadOptions sized{.size = options.size ? options.size : record.size.shape(),
                          .blank = options.blank};
  std::optional<GoalChoice> found;
  std::optional<std::string> doubtful;
  for (const auto& [place, name, is_known] : keys.others) {
    const std::string text = text_of(fields, {place});
    const bool is_open = !is_known && !options.has_usual_goal;
    const bool is_goal = GoalChoice::is_a_name(text) || is_nearly_a_board(text, 1, sized) ||
                         (is_open && is_a_word(text) && speaks_of_a_goal(name));
    if (is_goal && keys.goal.empty() && role_of(name) == Role::goal) {
      const GoalChoice given = goal_in(text, record.size, options);
      if (std::exchange(found, given).value_or(given) != given) {
        throw bad_record("{} is a second goal; rename one", echo(name));
      }
      record.goal = given;
    } else if (is_open && !doubtful && !record.goal &&
               (!keys.board.empty() || GoalChoice::is_a_name(text) || speaks_of_a_goal(name))) {
      doubtful = possible_goal(name, text, sized);
    }
  }
  if (!record.goal && doubtful) {
    throw InputError(ErrorCode::doubtful_goal,
                     echo(*doubtful) + " holds a board or a goal's name, which may be the goal",
                     {{"field", *doubtful}});
  }
}

}  // namespace

Keys::Keys(std::span<const std::string> names, const ReadOptions& options, Places board_cells,
           Places goal_cells)
    : all(names.begin(), names.end()), board(std::move(board_cells)), goal(std::move(goal_cells)) {
  const auto plain = each_of(names, plain_name);
  const auto place_of = [&](const std::string& name) {
    const std::size_t exact = std::ranges::find(names, name) - names.begin();
    const std::size_t place =
        exact < names.size() ? exact : std::ranges::find(plain, plain_name(name)) - plain.begin();
    return place < names.size() ? std::optional(place) : std::nullopt;
  };
  // A key wins over any that is looked for later, and an option over them all.
  const auto find = [&](Places& places, std::string_view meaning, const std::string& option,
                        std::initializer_list<std::string_view> ranks) {
    if (!option.empty()) {
      places = Places(place_of(option) ? 1 : 0, place_of(option).value_or(0));
      return;
    }
    for (const std::string_view keys : ranks) {
      places = places.empty() ? place_of_key(names, plain, keys, meaning) : places;
    }
  };
  find(board, "board", options.board_field, {"board", "state|puzzle|start|init", weak_board_keys});
  find(goal, "goal", options.goal_field, {"goal", "goalstate|goalname"});
  kept = each_of(options.keep, place_of);
  for (std::size_t i = 0; i < names.size() && board.size() + goal.size() < names.size(); ++i) {
    if (std::ranges::count(board, i) + std::ranges::count(goal, i) == 0) {
      const bool is_known = std::ranges::count(kept, i) > 0 ||
                            is_any(plain[i], "board|start|init") ||
                            is_any(plain[i], weak_board_keys);
      is_any(plain[i], size_keys) ? sizes.push_back({i, plain[i]})
                                  : others.push_back({i, names[i], is_known});
    }
  }
}

void Keys::fill(Record& record, std::span<const RecordField> fields,
                const ReadOptions& options) const try {
  record.text = text_of(fields, board);
  record.kept.resize(kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    record.kept[i] = kept[i] && *kept[i] < fields.size() ? fields[*kept[i]] : record.kept[i];
  }
  StatedSize own;
  for (const auto& [place, name, is_known] : sizes) {
    // In a collection, `rows` may be its records.
    if (const std::string text = text_of(fields, {place});
        !text.empty() && (!board.empty() || !is_one_of('{', text))) {
      read_size(name, text, own);
    }
  }
  record.size = own.is_empty() ? record.size : own;
  if (const std::string text = text_of(fields, goal); !text.empty()) {
    record.goal = goal_in(text, record.size, options);
    record.fault.reset();
  } else if (options.goal_field.empty()) {
    look_for_goal(record, *this, fields, options);
  } else if (!board.empty() && !record.goal) {
    throw bad_record("the record has no goal in a field {}", echo(options.goal_field));
  }
} catch (const InputError& fault) {
  record.fault = fault;
}
// NOLINTEND(misc-no-recursion)

}  // namespace tilebase
