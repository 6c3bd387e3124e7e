#include "answering/input.hpp"

#include <algorithm>
#include <filesystem>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering/input_file.hpp"
#include "answering/outputs.hpp"
#include "answering/remarks.hpp"
#include "cli/advice.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

bool names_a_file(const std::string& text) {
  std::error_code unknown;
  return std::ranges::any_of(text, is_letter) && std::filesystem::is_regular_file(text, unknown);
}

/// An Input reads files and arguments into a Receiver, and says in each message where the fault is.
class Input : public ReadSink {
 public:
  /// A command that has an answerer wants a board from a pipe at once, before it is known if a goal
  /// follows it. Its own fields follow the kept ones in each record.
  Input(const Context& context, Receiver& receiver, KeptColumns& kept, const Answerer* answerer)
      : receiver_(receiver), kept_(kept), answerer_(answerer), options_(layout_of(context, kept)) {
    if (answerer != nullptr) {
      std::ranges::copy(answerer->fields, std::back_inserter(options_.keep));
    }
  }

  void read_file(const std::string& name) {
    InputFile file(name);
    receiver_.begin_source(1, file.name(), true);
    const auto next_block = [&] {
      if (file.would_wait()) {
        receiver_.catch_up();
      }
      return file.next_block();
    };
    options_.at_once = file.is_a_pipe() && answerer_ != nullptr;
    try {
      read_boards(next_block, options_, *this);
    } catch (const InputFile::Unreadable& failure) {
      receiver_.begin_source(1, file.name(), false);
      receiver_.reject(1, InputError(failure.what()), {});
    }
    end_input(file.name());
  }

  /// Reads texts that can only be boards, as one input.
  void read_texts(std::span<const std::string> texts) {
    arguments_ = texts;
    read_boards(texts, options_, *this);
    remarks_.end_input();
  }

  /// Reads the arguments that are boards as one input, so that one may be the goal of another.
  void read_arguments(std::span<const std::string> texts) {
    arguments_ = texts;
    while (next_argument_ < texts.size()) {
      const auto rest = texts.subspan(next_argument_);
      const auto other = std::ranges::find_if(
          rest, [](const auto& text) { return text == "-" || names_a_file(text); });
      options_.at_once = false;
      read_boards({rest.begin(), other}, options_, *this);
      end_input("the arguments");
      if (other != rest.end()) {
        text_begins(1);
        const InputError is_a_file("this is a file; to read boards from it, put -f before it");
        *other == "-" ? read_file("-") : receiver_.reject(1, is_a_file, {});
      }
    }
  }

  void finish() {
    receiver_.catch_up();
    remarks_.finish();
    kept_.note_absent();
  }

 private:
  void board(const InputBoard& input) override try {
    if (!input.kept.empty()) {
      kept_.count(input.kept);
      kept_.check(input.kept);
    }
    const Board& goal = receiver_.goal_for(input);
    remarks_.add(input, goal);
    receiver_.add(input, goal);
  } catch (const InputError& fault) {
    error(input.line, fault, input.kept);
  }

  void error(std::size_t line, const InputError& cause, const KeptFields& kept) override {
    remarks_.add_error();
    kept_.count(kept);
    receiver_.reject(line, cause, kept);
  }

  void text_begins(std::size_t line) override {
    const std::string& text = arguments_[next_argument_++];
    receiver_.begin_source(line, fmt::format("argument {} ({})", next_argument_, echo(text)),
                           is_one_of('\n', text));
  }

  void end_input(const std::string& name) {
    // Records that each have an answer are no start and goal.
    if (remarks_.end_input() && options_.keep.size() == kept_.names().size() &&
        !options_.has_usual_goal) {
      receiver_.catch_up();  // On a terminal, the note then follows the answers.
      note(name + ": these are read as two boards; if they are a start and its goal, give --pairs");
    }
  }

  Receiver& receiver_;
  KeptColumns& kept_;
  const Answerer* answerer_;
  Remarks remarks_;
  ReadOptions options_;
  std::span<const std::string> arguments_;
  std::size_t next_argument_ = 0;
};

/// The reader passes on an InputError in its sink as that of one more board, and this it cannot.
struct FirstFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A Collector passes each board on with its goal, and ends the reading at the first fault.
class Collector final : public Receiver {
 public:
  Collector(const Context& context, const std::function<void(const InputBoard&)>& visit)
      : Receiver(context), visit_(visit) {}

  void add(const InputBoard& input, const Board& goal) override {
    visit_({.board = input.board, .goal = goal, .line = input.line, .kept = input.kept});
  }

  void reject(std::size_t line, const InputError& cause, const KeptFields& /*kept*/) override {
    throw FirstFault(fmt::format("{}: {}", place(line), with_advice(cause)));
  }

 private:
  const std::function<void(const InputBoard&)>& visit_;
};

}  // namespace

std::vector<std::string> join_cells(std::span<const std::string> arguments,
                                    const ReadOptions& options) {
  const auto is_cell = [&](const std::string& text) {
    constexpr std::ptrdiff_t fewest_cells = 4;
    const auto symbols =
        std::ranges::count_if(text, [](char c) { return !is_one_of(c, "[](),;/'"); });
    const bool is_row = symbols == fewest_cells && options.size != Shape(2, 2);
    // Only the cells of a board past 100x100 have five digits.
    constexpr std::size_t five_digits = 10'000;
    const bool is_long_tile = arguments.size() > five_digits && symbols == fewest_cells + 1;
    return (symbols < fewest_cells || is_row || is_long_tile) && !is_one_of(' ', text);
  };
  if (arguments.size() > 1 && std::ranges::all_of(arguments, is_cell)) {
    return {fmt::format("{}", fmt::join(arguments, " "))};
  }
  return {arguments.begin(), arguments.end()};
}

void read_every_board(const Context& context, std::span<const std::string> texts, KeptColumns& kept,
                      const std::function<void(const InputBoard&)>& visit) try {
  Collector collector(context, visit);
  Input input(context, collector, kept, nullptr);
  input.read_texts(texts);
  for (const std::string& name : context.arguments.all(file_option)) {
    refuse_output_into(name, "an input");
    input.read_file(name);
  }
  input.finish();
} catch (const FirstFault& fault) {
  throw InputError(fault.what());
}

InputBoard read_one_board(const Context& context, std::span<const std::string> texts,
                          KeptColumns& kept) {
  std::vector<InputBoard> inputs;
  read_every_board(context, texts, kept, [&](const InputBoard& input) { inputs.push_back(input); });
  return inputs.size() == 1 ? inputs[0]
                            : throw InputError(
                                  "there is more than one board; if they are a start and its goal, "
                                  "give --pairs or a label");
}

Exit answer_boards(Context& context, const Answerer& answerer) {
  refuse_output_into_inputs(context.arguments);
  Batch batch(context, answerer);
  Input input(context, batch, batch.kept(), &answerer);
  const auto texts = join_cells(context.arguments.operands(), context.reading);
  auto files = context.arguments.all(file_option);
  if (texts.empty() && files.empty()) {
    files = {"-"};
    if (isatty(STDIN_FILENO) == 1) {
      note("type a board on each line, and Ctrl-D to end");
    }
  }
  input.read_arguments(texts);
  for (const std::string& name : files) {
    input.read_file(name);
  }
  input.finish();
  return batch.finish();
}

}  // namespace tilebase::cli
