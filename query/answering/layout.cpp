#include "answering/layout.hpp"

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase::cli {

FieldRange parse_fields(std::string_view text) {
  constexpr std::uint64_t most = 40'000;
  const auto ends = split(text, '-');
  const auto first = whole_number(trimmed(ends.front())).value_or(0);
  const auto last = whole_number(trimmed(ends.back())).value_or(0);
  if (ends.size() > 2 || first < 1 || first > last || last > most) {
    throw InputError(
        fmt::format("--fields takes A-B, rising and from 1 to {}, not {}", most, echo(text)));
  }
  return {.first = first, .last = last};
}

Options with_layout_options(Options options) {
  options.insert(options.end(), {&pairs_option, &fields_option, &board_field_option,
                                 &goal_field_option, &keep_option});
  return options;
}

void note_no_input(const Arguments& arguments, std::string_view when) {
  note_unused_reading_options(arguments);
  arguments.note_ignored({&pairs_option, &fields_option, &board_field_option, &goal_field_option},
                         when);
}

ReadOptions layout_of(const Context& context, const KeptColumns& kept) {
  context.arguments.forbid_together(fields_option, board_field_option);
  context.arguments.forbid_together(fields_option, goal_field_option);
  const auto fields = context.arguments.text(fields_option);
  ReadOptions options = context.reading;
  options.pairs = context.arguments.has(pairs_option);
  options.fields = fields ? std::optional(parse_fields(*fields)) : std::nullopt;
  options.board_field = context.arguments.text(board_field_option).value_or("");
  options.goal_field = context.arguments.text(goal_field_option).value_or("");
  options.keep = kept.names();
  options.has_usual_goal = context.arguments.has(goal_option);
  return options;
}

}  // namespace tilebase::cli
