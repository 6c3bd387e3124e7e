#include "answering/layout.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/advice.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

struct AllBoards : ReadSink {
  void board(const InputBoard& input) override { boards.push_back(input); }
  void error(std::size_t /*line*/, const InputError& cause) override {
    fault = fault.value_or(cause);
  }
  void note(std::size_t /*line*/, const InputError& doubt) override {
    cli::note(with_advice(doubt));
  }

  std::vector<InputBoard> boards;
  std::optional<InputError> fault;
};

}  // namespace

FieldRange parse_fields(std::string_view text) {
  constexpr std::uint64_t most = 10'000;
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
  options.insert(options.end(), {&pairs_option, &fields_option, &keep_option});
  return options;
}

ReadOptions layout_of(const Context& context, const KeptColumns& kept) {
  const auto fields = context.arguments.text(fields_option);
  ReadOptions options = context.reading;
  options.pairs = context.arguments.has(pairs_option);
  options.fields = fields ? std::optional(parse_fields(*fields)) : std::nullopt;
  options.keep = kept.names();
  options.has_usual_goal = context.arguments.has(goal_option);
  return options;
}

std::vector<InputBoard> read_all(const Context& context, std::span<const std::string> texts,
                                 KeptColumns& kept) {
  AllBoards all;
  read_boards(texts, layout_of(context, kept), all);
  if (all.fault) {
    throw InputError(*all.fault);
  }
  const auto overrides = [&](const InputBoard& input) {
    return input.goal && !context.goal.is(*input.goal);
  };
  if (std::ranges::any_of(all.boards, overrides)) {
    context.arguments.note_ignored({&goal_option}, "on a board that has a goal of its own");
  }
  for (InputBoard& input : all.boards) {
    input.goal = input.goal ? input.goal : context.goal.for_shape(input.board.shape());
    kept.count(input.kept);
  }
  kept.note_absent();
  return all.boards;
}

}  // namespace tilebase::cli
