#include "answering/input.hpp"

#include <algorithm>
#include <filesystem>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/stat.h>

#include "answering/outputs.hpp"
#include "answering/remarks.hpp"
#include "cli/advice.hpp"
#include "cli/terminal.hpp"
#include "tilebase/os/descriptor.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

struct Unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

bool is_readable(int descriptor, int wait_ms) {
  pollfd ready{.fd = descriptor, .events = POLLIN, .revents = 0};
  return poll(&ready, 1, wait_ms) > 0;
}

bool is_regular_file(const Descriptor& file) {
  struct stat status{};
  return fstat(file.number(), &status) == 0 && S_ISREG(status.st_mode);
}

bool names_a_file(const std::string& text) {
  std::error_code unknown;
  return std::ranges::any_of(text, is_letter) && std::filesystem::is_regular_file(text, unknown);
}

/// Joins arguments that are the cells or rows of one board, typed without quotes.
std::vector<std::string> join_cells(std::span<const std::string> arguments,
                                    const ReadOptions& options) {
  const auto is_cell = [&](const std::string& text) {
    constexpr std::ptrdiff_t fewest_cells = 4;
    const auto symbols =
        std::ranges::count_if(text, [](char c) { return !is_one_of(c, "[](),;/'"); });
    const bool is_row = symbols == fewest_cells && options.size != Shape(2, 2);
    return (symbols < fewest_cells || is_row) && !is_one_of(' ', text);
  };
  if (arguments.size() > 1 && std::ranges::all_of(arguments, is_cell)) {
    return {fmt::format("{}", fmt::join(arguments, " "))};
  }
  return {arguments.begin(), arguments.end()};
}

/// An Input reads files and arguments into a Batch, and says in each message where the fault is.
class Input : public ReadSink {
 public:
  Input(const Context& context, Batch& batch)
      : batch_(batch), remarks_(context), options_(layout_of(context, batch.kept())) {}

  void read_file(const std::string& name) {
    const std::string source = name == "-" ? "standard input" : printable(name);
    batch_.begin_source(1, source, true);
    const Descriptor file(name == "-" ? dup(STDIN_FILENO)
                                      : open(name.c_str(), O_RDONLY | O_CLOEXEC));
    std::vector<char> block(std::size_t{1} << 16U);
    const auto next_block = [&] {
      if (file.is_open() && !is_readable(file.number(), 0)) {
        batch_.catch_up();
        is_readable(file.number(), -1);
      }
      const auto length = file.is_open() ? read(file.number(), block.data(), block.size()) : -1;
      return length >= 0 ? std::string_view(block.data(), length)
                         : throw Unreadable("cannot be read: " + system_message());
    };
    options_.at_once = file.is_open() && !is_regular_file(file);
    try {
      read_boards(next_block, options_, *this);
    } catch (const Unreadable& failure) {
      batch_.begin_source(1, source, false);
      batch_.reject(1, InputError(failure.what()));
    }
    end_input(source);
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
        *other == "-" ? read_file("-") : batch_.reject(1, is_a_file);
      }
    }
  }

  void finish() {
    batch_.catch_up();
    remarks_.finish();
    batch_.kept().note_absent();
  }

 private:
  void board(const InputBoard& input) override {
    remarks_.add(input);
    if (!input.kept.empty()) {
      batch_.kept().count(input.kept);
    }
    batch_.add(input);
  }

  void error(std::size_t line, const InputError& cause) override { error_in(line, cause, {}); }

  void error_in(std::size_t line, const InputError& cause, const KeptFields& kept) override {
    remarks_.add_error();
    batch_.kept().count(kept);
    batch_.reject(line, cause, kept);
  }

  void note(std::size_t line, const InputError& doubt) override {
    if (const std::string text = with_advice(doubt); std::exchange(last_note_, text) != text) {
      cli::note(fmt::format("{}: {}", batch_.place(line), text));
    }
  }

  void text_begins(std::size_t line) override {
    const std::string& text = arguments_[next_argument_++];
    batch_.begin_source(line, fmt::format("argument {} ({})", next_argument_, echo(text)),
                        is_one_of('\n', text));
  }

  void end_input(const std::string& name) {
    if (remarks_.has_two_boards()) {
      batch_.catch_up();  // On a terminal, the note then follows the answers.
    }
    remarks_.end_input(name);
  }

  Batch& batch_;
  Remarks remarks_;
  ReadOptions options_;
  std::span<const std::string> arguments_;
  std::size_t next_argument_ = 0;
  std::string last_note_;  ///< Every record of a file may earn the same note, which is shown once.
};

}  // namespace

Exit answer_boards(Context& context, Answerer answerer) {
  refuse_output_into_inputs(context.arguments);
  Batch batch(context, std::move(answerer));
  Input input(context, batch);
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
