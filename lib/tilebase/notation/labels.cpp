#include "tilebase/notation/labels.hpp"

#include <algorithm>

#include "tilebase/notation/seen_tiles.hpp"

namespace tilebase {
namespace {

// A name has a role only if all its words are here, without their capitals and accents. Of two that
// begin alike, the longer is first. They are English, Chinese, French, German, Portuguese, Russian
// and Spanish. The words of the first row can mean nothing but a goal.
constexpr std::array<std::pair<Role, std::string_view>, 5> vocabulary{
    {{Role::goal, "goal target 目标 目標 objectif cible ziel objetivo objectivo alvo цель целев "},
     {Role::goal,
      "finale final ende end 最终 最終 终止 结束 终 终点 but arrivee meta destino конечн финальн "},
     {Role::start,
      "starting start initiale initial init 初始 起始 开始 depart anfangs anfang inicial inicio "
      "начальн исходн "},
     {Role::board,
      "board state puzzle configuration config position grid matrix tiles 状态 狀態 态 棋盘 "
      "etat plateau grille zustand stellung brett estado tabuleiro tablero состояние позиция "
      "доска "},
     {Role::none,
      "node layout arrangement order pattern array arr list the my your is enter var default de du "
      "el le la ое ая ыи "}}};

/// Takes the known word that the text begins with off its front, and returns that word's row.
auto take_known_word(std::string_view& text) {
  return std::ranges::find_if(vocabulary, [&](const auto& row) {
    for (auto words = row.second; !words.empty(); words.remove_prefix(words.find(' ') + 1)) {
      if (words.front() == text.front() && text.starts_with(words.substr(0, words.find(' ')))) {
        text.remove_prefix(words.find(' '));
        return true;
      }
    }
    return false;
  });
}

/// A misspelt word counts too, and so do a few that may mean the goal or just any solved board.
bool is_goal_word(std::string_view word) {
  // Chinese has no spaces, so there it may stand anywhere.
  for (std::size_t at = 0; at < (is_ascii(word.front()) ? 1 : word.size()); ++at) {
    if (std::string_view rest = word.substr(at); take_known_word(rest) == vocabulary.begin()) {
      return true;
    }
  }
  const auto is_nearly = [&](std::string_view right) {
    return word.front() == right.front() && are_alike_in_width(word.size(), right.size()) &&
           edit_distance(word, right) == 1;
  };
  return is_nearly("goal") || is_nearly("target") ||
         is_any(word, "solved|desired|destination|finish|итоговое");
}

/// Cuts "kGoalState_3x3" into "goal" and "state". Numbers and single letters say nothing of a role.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < std::min(name.size(), longest_label); ++i) {
    const bool is_hump = i > 0 && is_letter(name[i]) && is_letter(name[i - 1]) &&
                         name[i - 1] >= 'a' && name[i] < 'a';
    words.resize(words.size() +
                 ((is_hump || !is_alphabetic(name[i])) && !words.back().empty() ? 1 : 0));
    words.back().append(is_alphabetic(name[i]) ? 1 : 0, name[i]);
  }
  std::ranges::transform(words, words.begin(), plain_word);
  std::erase_if(words, [](const std::string& word) { return word.size() < 2; });
  return words;
}

Role together(Role a, Role b) {
  return a >= Role::start && b >= Role::start && a != b ? Role::both : std::max(a, b);
}

Role role_of_name(std::string_view name) {
  Role role = Role::none;
  for (const std::string& word : words_of(name)) {
    for (std::string_view rest = word; !rest.empty();) {
      const auto row = take_known_word(rest);
      role = row == vocabulary.end() ? Role::both : together(role, row->first);
      if (role == Role::both) {
        return Role::none;
      }
    }
  }
  return role;
}

}  // namespace

bool speaks_of_a_goal(std::string_view name) {
  return std::ranges::any_of(words_of(name), is_goal_word);
}

// In prose a whole phrase must be the name, so that "Final exam" is a title. In code the name is
// the last word of a phrase, as in `int goal[3][3] =`, and a `final` before a type is a keyword.
Role role_of(std::string_view label) {
  const std::size_t assignment = std::min(label.find('='), label.find("<-"));
  const bool is_code =
      assignment < label.size() || (!is_one_of(':', label) && label.ends_with('('));
  std::string_view names = label.substr(0, std::min(assignment, longest_label));
  const auto words = words_of(names);
  const bool mentions_goal =
      is_code ? speaks_of_a_goal(names)
              : !words.empty() && (is_goal_word(words.front()) || is_goal_word(words.back()));
  Role role = mentions_goal ? Role::mentions_goal : Role::none;
  names.remove_prefix(is_code && names.starts_with("final ") && words.size() > 2 ? names.find(' ')
                                                                                 : 0);
  for (std::size_t at = 0, end = 0; at < names.size(); at = end + 1) {
    end = std::min(names.find_first_of(":([{,", at), names.size());
    std::string_view phrase = names.substr(at, end - at);
    phrase = phrase.substr(0, phrase.find_last_not_of(" \t\n'") + 1);
    const std::string_view last = is_code ? phrase.substr(phrase.find_last_of(" \t\n.") + 1) : "";
    role = together(role, std::max(role_of_name(phrase), role_of_name(last)));
  }
  return role;
}

// In "Case 2: Goal (3x3)" the label is "Goal". Marks around it, as in "**Goal:**", do not count.
Title title_of(std::string_view line) {
  const bool assigns = line.ends_with('=') && !line.ends_with("==");
  const bool has_colon = assigns || line.ends_with(':') || line.ends_with(":**");
  line = line.substr(0, std::min(line.find('('), line.find("</")));
  while (!line.empty() && !(is_alphanumeric(line.front()) && is_alphanumeric(line.back()))) {
    is_alphanumeric(line.front()) ? line.remove_suffix(1) : line.remove_prefix(1);
  }
  line.remove_prefix(assigns ? 0 : line.rfind(':') + 1);
  const bool is_label =
      line.size() <= longest_label && line.find_first_of("=,") == std::string_view::npos;
  return {is_label ? role_of(std::string(line) + (assigns ? '=' : ':')) : Role::none, has_colon};
}

std::optional<std::string> goal_named_in(std::string_view words) {
  std::string text = valid_utf8(words.substr(0, 5 * longest_label));
  std::erase(text, '\0');
  text = plain_text(text);
  const std::string lower = replaced(replaced(lowercase(text), "_", "-"), "blank ", "blank-");
  for (const std::string_view name : {"spiral", "snail", "blank-first", "blank-last"}) {
    if (contains_any(lower, name)) {
      return std::string(name);
    }
  }
  // "Goal: find the fewest moves" is prose, and "31 moves from the goal" has no label of one.
  const std::string_view label =
      std::string_view(text).substr(0, text.find_first_of(":=0123456789[("));
  const std::string_view value =
      trimmed(after_any_of(std::string_view(text).substr(label.size()), ":="));
  const Role role = title_of(label).role;
  const bool is_named = different_digits(value) >= fewest_cells
                            ? role == Role::goal || role == Role::mentions_goal
                            : role == Role::goal && !is_one_of(' ', value) &&
                                  speaks_of_a_goal(label) && is_ascii(value);
  return is_named ? std::optional(std::string(value)) : std::nullopt;
}

void add_sides(std::string_view line, std::set<std::uint64_t>& sides) {
  if (std::ranges::none_of(line, is_alphabetic) && !contains_any(line, "][")) {
    return;  // Most lines are bare cells.
  }
  const bool may_have_cells = different_digits(line) >= nearly_a_board;  // Their blank may be x.
  bool is_side = false;
  for (std::size_t at = 0; (at = line.find_first_of("0123456789")) < line.size();) {
    std::string before = lowercase(line.substr(0, at));
    std::erase_if(before, [](char c) { return is_one_of(c, " \t:=\"'(["); });
    const auto side = take_whole_number(line = line.substr(at)).value_or(0);
    is_side = (is_side && is_any(before, "x|×|,|]")) || line.starts_with("][") ||
              (!may_have_cells && contains_any(line.substr(0, 3), "x|×")) ||
              ends_in_any(before, "rows|cols|columns|width|height|shape|size");
    if (is_side && side > 1) {
      sides.insert(side);
    }
    is_side = is_side && before != ",";
  }
}

// Any number is a board if its label goes on from the last board's, as "case 3:" does from "case
// 2:". Four different digits are one under a label that has a role or a number, or is a name after
// a name.
bool is_short_board(std::string_view label, std::string_view value, std::string_view last_label) {
  if (!(label.ends_with(':') || label.ends_with('=')) || different_digits(value) == 0) {
    return false;
  }
  const bool is_numbered = different_digits(label) > 0;
  if (is_numbered && different_digits(last_label) > 0 && label != last_label &&
      words_of(label) == words_of(last_label)) {
    return true;
  }
  const auto is_name = [](std::string_view text) {
    return text.ends_with(':') && words_of(text).size() == 1 && different_digits(text) == 0 &&
           role_of(text) == Role::none;
  };
  const bool is_packed = different_digits(value) >= fewest_cells &&
                         different_digits(value) == std::ranges::count_if(value, is_digit) &&
                         symbol_length(value) == value.size() && !is_one_of('.', value);
  return is_packed &&
         (is_numbered || role_of(label) != Role::none || (is_name(label) && is_name(last_label)));
}

}  // namespace tilebase
