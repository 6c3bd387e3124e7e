#pragma once

#include <map>

#include "answering/input_file.hpp"
#include "answering/printer.hpp"
#include "cli/advice.hpp"

namespace tilebase::cli {

/// Reads "2-17" or "3". Throws Unfit.
inline FieldRange parse_fields(std::string_view text) {
  constexpr std::uint64_t most = 40'000;
  const auto range = whole_range(text, 1, most);
  return range ? FieldRange{range->first, range->second}
               : throw Unfit(fmt::format("A-B, rising and from 1 to {}", most));
}

inline constexpr Option pairs_option{"pairs", "", "The boards alternate start and goal."};
inline constexpr Option fields_option = read_by<parse_fields>(
    {"fields", "A-B", "The board is fields A to B of each line, counted from 1."});

inline constexpr Option board_field_option{"board-field", "FIELD",
                                           "The field of each record that holds its board."};
inline constexpr Option goal_field_option{"goal-field", "FIELD",
                                          "The field of each record that holds its goal."};

/// The commands that take boards share these, which say how the boards are laid out.
inline Options layout_options() {
  return {&pairs_option, &fields_option, &board_field_option, &goal_field_option};
}
inline Options input_options() {
  return Options{&file_option} + layout_options() + Options{&keep_option};
}

/// Notes the options of reading that a run with no boards was given. `when` says what it lacks.
inline void note_no_input(const Arguments& arguments, std::string_view when = "without -f") {
  note_unused_reading_options(arguments);
  arguments.note_unused(layout_options(), when);
}

/// Joins arguments that are the cells or rows of one board, typed without quotes. Any others are
/// returned as they are.
inline std::vector<std::string> join_cells(std::span<const std::string> arguments,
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

/// An Input reads the boards of a run's arguments and files, gives each its goal, and knows where
/// each line came from. It also watches for two signs that the goal is not the one that was meant.
class Input : private ReadSink {
 public:
  /// `fields` are the command's own, which follow the kept ones in each record. If `is_eager`, a
  /// board from a pipe is passed on at once, before it is known whether a goal follows it.
  Input(const Context& context, Printer& printer, std::span<const std::string> fields,
        bool is_eager)
      : context_(context), printer_(printer), is_eager_(is_eager) {
    const Arguments& arguments = context.arguments;
    arguments.forbid_together(fields_option, {&board_field_option, &goal_field_option});
    options_.pairs = arguments.has(pairs_option);
    options_.fields = arguments.parsed(fields_option, parse_fields);
    options_.board_field = arguments.text(board_field_option).value_or("");
    options_.goal_field = arguments.text(goal_field_option).value_or("");
    options_.has_usual_goal = may_override_goal_;
    options_.keep = printer.kept();
    std::ranges::copy(fields, std::back_inserter(options_.keep));
  }

  void read_file(const std::string& name) {
    InputFile file(name);
    begin_source(1, file.name(), true);
    const auto next_block = [&] {
      if (file.would_wait()) {
        catch_up();
      }
      return file.next_block();
    };
    options_.at_once = file.is_a_pipe() && is_eager_;
    try {
      read_boards(next_block, options_, *this);
    } catch (const InputFile::Unreadable& failure) {
      begin_source(1, file.name(), false);
      reject(place(1), InputError(failure.what()), {});
    }
    end_input(file.name());
  }

  /// Reads texts that can only be boards, as one input.
  void read_texts(std::span<const std::string> texts) {
    arguments_ = texts;
    read_boards(texts, options_, *this);
    lone_boards_ = 0;
  }

  /// Reads the arguments that are boards as one input, so that one may be the goal of another.
  void read_arguments(std::span<const std::string> texts) {
    const auto is_no_board = [](const std::string& text) {
      std::error_code unknown;
      return text == "-" || (std::ranges::any_of(text, is_letter) &&
                             std::filesystem::is_regular_file(text, unknown));
    };
    for (arguments_ = texts; next_argument_ < texts.size();) {
      const auto rest = texts.subspan(next_argument_);
      const auto other = std::ranges::find_if(rest, is_no_board);
      options_.at_once = false;
      read_boards({rest.begin(), other}, options_, *this);
      end_input("the arguments");
      if (other != rest.end()) {
        text_begins(1);
        const InputError is_a_file("this is a file; to read boards from it, put -f before it");
        *other == "-" ? read_file("-") : reject(place(1), is_a_file, {});
      }
    }
  }

  /// Names the goal that all the boards reach, if there are many and none reaches its own.
  void end() {
    catch_up();
    if (constexpr std::uint64_t too_many_for_chance = 5;
        unsolvable_ >= too_many_for_chance && !other_goals_.empty()) {
      note(fmt::format(
          "all {0} are unsolvable, but they all reach {1}; if that is the goal, give --goal {1}",
          counted(unsolvable_, "board"), other_goals_.front().name));
    }
    printer_.note_absent();
  }

 protected:
  /// May throw InputError, which then takes the board's place.
  virtual void add(const InputBoard& input, const Board& goal) = 0;
  virtual void reject(const std::string& place, const InputError& cause,
                      const KeptFields& kept) = 0;
  /// Called before waiting for more input.
  virtual void catch_up() {}

  [[nodiscard]] std::string place(std::size_t line) const {
    const auto& [first_line, origin] = *std::prev(origins_.upper_bound(line));
    return origin.has_lines ? fmt::format("{}:{}", origin.name, line - first_line + 1)
                            : origin.name;
  }

 private:
  struct Origin {
    std::string name;
    bool has_lines;
  };
  /// An input with anything but boards that lack a goal counts as having at least so many.
  static constexpr std::uint64_t no_pair = 3;

  void board(const InputBoard& input) override try {
    printer_.see(input.kept, true);
    const Board& goal = goal_for(input);
    lone_boards_ += input.goal ? no_pair : 1;
    if (!other_goals_.empty()) {
      look_for_other_goal(input.board, goal);
    }
    add(input, goal);
  } catch (const InputError& fault) {
    error(input.line, fault, input.kept);
  }

  void error(std::size_t line, const InputError& cause, const KeptFields& kept) override {
    lone_boards_ += no_pair;
    printer_.see(kept, false);
    reject(place(line), cause, kept);
  }

  void text_begins(std::size_t line) override {
    const std::string& text = arguments_[next_argument_++];
    begin_source(line, fmt::format("argument {} ({})", next_argument_, echo(text)),
                 is_one_of('\n', text));
  }

  /// Names the source of the boards from this line on. Its own lines are counted, if it has any.
  void begin_source(std::size_t first_line, std::string name, bool has_lines) {
    origins_.erase(origins_.lower_bound(first_line), origins_.end());
    origins_[first_line] = {.name = std::move(name), .has_lines = has_lines};
  }

  /// Returns the board's own goal, or else the run's. Throws InputError if that has another size.
  const Board& goal_for(const InputBoard& input) {
    if (input.goal) {
      if (may_override_goal_ && !context_.goal.is(*input.goal)) {
        context_.arguments.note_unused({&goal_option}, "on a board that has a goal of its own");
        may_override_goal_ = false;
      }
      return *input.goal;
    }
    if (!usual_goal_ || usual_goal_->shape() != input.board.shape()) {
      usual_goal_ = context_.goal.for_shape(input.board.shape());
    }
    return *usual_goal_;
  }

  void look_for_other_goal(const Board& board, const Board& goal) {
    // The boards that miss one goal all reach each other, so the first stands for the rest.
    if (std::exchange(last_goal_, goal) != goal) {
      std::erase_if(other_goals_, [&](const NamedGoal& named) {
        return !is_solvable(board, named.board(board.shape()));
      });
    }
    if (is_solvable(board, goal)) {
      other_goals_.clear();
    }
    ++unsolvable_;
  }

  void end_input(const std::string& name) {
    // Records that each have an answer are no start and goal.
    if (std::exchange(lone_boards_, 0) == 2 && options_.keep.size() == printer_.kept().size() &&
        !options_.has_usual_goal) {
      catch_up();  // On a terminal, the note then follows the answers.
      note(name + ": these are read as two boards; if they are a start and its goal, give --pairs");
    }
  }

  const Context& context_;
  Printer& printer_;
  bool is_eager_;
  ReadOptions options_ = context_.reading;
  std::span<const std::string> arguments_;
  std::size_t next_argument_ = 0;
  std::map<std::size_t, Origin> origins_{{0, {"", false}}};       ///< The key is its first line.
  bool may_override_goal_ = context_.arguments.has(goal_option);  ///< No record has done so yet.
  std::optional<Board> usual_goal_;
  std::uint64_t lone_boards_ = 0;
  std::uint64_t unsolvable_ = 0;
  std::optional<Board> last_goal_;
  std::vector<NamedGoal> other_goals_{named_goals.begin(), named_goals.end()};
};

/// Visits the boards in these texts and then in the files, each with its goal. It is for commands
/// that cannot go on without all of them, so it throws InputError for the first that is bad.
inline void read_every_board(const Context& context, std::span<const std::string> texts,
                             Printer& printer,
                             const std::function<void(const InputBoard&)>& visit) {
  // The reader would pass an InputError on as that of one more board.
  struct FirstFault : std::runtime_error {
    using std::runtime_error::runtime_error;
  };
  struct Collector final : Input {
    using Input::Input;
    void add(const InputBoard& input, const Board& goal) override {
      take({input.board, goal, input.line, input.kept});
    }
    void reject(const std::string& place, const InputError& cause,
                const KeptFields& /*kept*/) override {
      throw FirstFault(fmt::format("{}: {}", place, with_advice(cause)));
    }
    std::function<void(const InputBoard&)> take;
  } collector(context, printer, {}, false);
  collector.take = visit;
  try {
    collector.read_texts(texts);
    for (const std::string& name : context.arguments.all(file_option)) {
      refuse_output_into(name, "an input");
      collector.read_file(name);
    }
    collector.end();
  } catch (const FirstFault& fault) {
    throw InputError(fault.what());
  }
}

/// Works like `read_every_board`, and throws InputError unless there is just one.
inline InputBoard read_one_board(const Context& context, std::span<const std::string> texts,
                                 Printer& printer) {
  std::vector<InputBoard> inputs;
  read_every_board(context, texts, printer,
                   [&](const InputBoard& input) { inputs.push_back(input); });
  if (inputs.size() != 1) {
    throw InputError(
        "there is more than one board; if they are a start and its goal, give --pairs or a label");
  }
  return inputs.front();
}

}  // namespace tilebase::cli
