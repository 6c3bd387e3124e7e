#pragma once

#include <atomic>
#include <future>

#include <unistd.h>

#include "answering/input.hpp"
#include "answering/outputs.hpp"
#include "answering/prose.hpp"
#include "tilebase/support/parallel.hpp"

namespace tilebase::cli {

struct Question {
  const Board& board;
  const Oracle& oracle;
  /// The fields that --keep names, and then the command's own. An input with no fields has none.
  const KeptFields& kept;
  int threads = 1;  ///< The board's share, when several are answered at once.
  // A slow answer is told the file and line of its board, and its number in the run, from 1.
  std::string_view place = {};
  std::uint64_t number = 0;
};

/// An Answerer says how a command answers one board.
struct Answerer {
  /// Appends the answer to the string, and may be called from several threads at once. If it is
  /// slow and throws InputError, the error is printed in place of the answer.
  std::function<Exit(const Question&, std::string&)> answer;
  bool is_slow = false;  ///< Even a small board takes long enough to be worth another thread.
  /// An option that was given, and writes a file about one board.
  const Option* single_board = nullptr;
  bool has_limits = false;  ///< It has --timeout and --max-nodes, which small boards leave unused.
  std::vector<std::string> fields = {};  ///< The command's own fields of each record.
  bool needs_table = true;               ///< If not, none is read or computed.
};

/// A Batch answers boards in the order they come, in bounded memory. Slow ones share all threads.
class Batch final : public Input {
 public:
  Batch(Context& context, Printer& printer, Answerer answerer)
      : Input(context, printer, answerer.fields, true),
        context_(context),
        printer_(printer),
        answerer_(std::move(answerer)) {}

  /// Answers the boards in the arguments and then the files. With neither, it reads standard input.
  Exit answer_all() {
    refuse_output_into_inputs(context_.arguments);
    begin();
    const auto texts = join_cells(context_.arguments.operands, context_.reading);
    auto files = context_.arguments.all(file_option);
    if (texts.empty() && files.empty()) {
      files = {"-"};
      if (isatty(STDIN_FILENO) == 1) {
        note("type a board on each line, and Ctrl-D to end");
      }
    }
    read_arguments(texts);
    for (const std::string& name : files) {
      read_file(name);
    }
    end();
    if (answerer_.has_limits && count_ > 0) {
      note_unused_limits(context_.arguments, largest_);
    }
    return exit_;
  }

  /// A bad database is refused before anything is printed.
  void begin() {
    std::ignore = context_.tablebase();
    printer_.begin(true);
  }

  /// Answers the board, now or in its turn.
  void add(const InputBoard& input, const Board& goal) override {
    constexpr std::size_t most_waiting = 4096;
    constexpr std::size_t most_waiting_bytes = std::size_t{4} << 20U;
    if (++count_ > 1 && answerer_.single_board != nullptr) {
      throw InputError(
          fmt::format("--{} is for one board, and holds the first", answerer_.single_board->name));
    }
    const bool is_instant = capabilities(goal.shape()).is_listable;
    // Parity alone shows that a board is unsolvable, so no large table is loaded or computed for
    // one.
    const Oracle& oracle = is_instant || is_solvable(input.board, goal)
                               ? oracle_for(goal)
                               : without_table_.emplace(context_.live(goal));
    if (waiting_.empty() && started_.empty() && !answerer_.is_slow && is_instant) {
      const Exit exit = answerer_.answer({input.board, oracle, input.kept}, output_);
      exit_ = exit == Exit::ok ? exit_ : worse(exit_, exit);
      flush_if_full();
      return;
    }
    largest_ = std::ranges::max(largest_, goal.shape(), {}, &Shape::cell_count);
    waiting_.push_back({input.board, oracle, input.kept, place(input.line), count_});
    waiting_bytes_ += input.board.shape().cell_count() * sizeof(Tile);
    for (const auto& field : input.kept) {
      waiting_bytes_ += field ? field->text.size() : 0;
    }
    if (waiting_.size() == most_waiting || waiting_bytes_ > most_waiting_bytes) {
      start_queue();
      // Reading on could load a large table for the next goal while these boards still hold theirs.
      is_instant ? void() : finish_queue();
    }
  }

  /// Answers and prints every board so far.
  void catch_up() override {
    start_queue();
    finish_queue();
    flush();
  }

  [[nodiscard]] Exit exit() const { return exit_; }
  [[nodiscard]] std::uint64_t errors() const { return errors_; }

 private:
  struct Task {
    Board board;
    Oracle oracle;
    KeptFields kept;
    std::string place;
    std::uint64_t number;
    std::optional<std::string> answer = {};
  };

  const Oracle& oracle_for(const Board& goal) {
    if (!last_oracle_ || last_oracle_->goal() != goal) {
      last_oracle_ = answerer_.needs_table ? context_.oracle(goal) : context_.live(goal);
    }
    return *last_oracle_;
  }

  void reject(const std::string& place, const InputError& cause, const KeptFields& kept) override {
    catch_up();  // On a terminal, the message then stands beside its board.
    printer_.append_error(output_, place, reported(place, cause), kept, nullptr, nullptr);
    exit_ = worse(exit_, Exit::bad_input);
  }

  /// Returns the message for a fault, which has then gone to standard error.
  std::string reported(const std::string& place, const InputError& cause) {
    std::string message = fmt::format("{}: {}", place, with_advice(cause));
    if (cause.code() != ErrorCode::not_utf8 || !has_named_encoding_.exchange(true)) {
      note(message);
    }
    ++errors_;
    return message;
  }

  /// Threads take the started tasks in turn. Whichever ends the next in order prints it.
  void work() try {
    const int threads =
        context_.threads / std::min(static_cast<int>(started_.size()), context_.threads);
    for (std::size_t item = taken_++; item < started_.size(); item = taken_++) {
      auto& [board, oracle, kept, place, number, answer] = started_[item];
      std::string text;
      Exit exit = Exit::bad_input;
      try {
        exit = answerer_.answer({board, oracle, kept, threads, place, number}, text);
      } catch (const InputError& fault) {
        printer_.append_error(text, place, reported(place, fault), kept, &board, &oracle.goal());
      }
      const std::scoped_lock lock(printing_);
      exit_ = worse(exit_, exit);
      answer = std::move(text);
      for (; printed_ < started_.size() && started_[printed_].answer; ++printed_) {
        output_ += std::exchange(started_[printed_].answer, std::nullopt).value_or("");
      }
      // The next board may take minutes if it must be searched, so such answers are shown at once.
      capabilities(board.shape()).is_searched ? flush() : flush_if_full();
    }
  } catch (...) {
    taken_ = started_.size();  // No other thread starts another board.
    throw;
  }

  /// Sets the other threads to work on the waiting boards, so that this one can go on reading.
  void start_queue() {
    finish_queue();
    started_ = std::exchange(waiting_, {});
    waiting_bytes_ = 0;
    taken_ = 0;
    printed_ = 0;
    const int helpers = std::min(static_cast<int>(started_.size()), context_.threads) - 1;
    // If no thread can be started, the work is deferred, and `finish_queue` does it all.
    const auto policy =
        helpers > 0 ? std::launch::async | std::launch::deferred : std::launch::deferred;
    helpers_ =
        std::async(policy, parallel_for, helpers, helpers, [this](std::size_t, int) { work(); });
  }

  /// Joins in the work that was started, if any was, until it is done.
  void finish_queue() {
    if (!started_.empty()) {
      work();
      helpers_.get();
      started_.clear();
    }
  }

  Context& context_;
  Printer& printer_;
  std::string& output_ = printer_.output();
  Answerer answerer_;
  Exit exit_ = Exit::ok;
  std::atomic<std::uint64_t> errors_ = 0;
  std::atomic<bool> has_named_encoding_ = false;
  std::uint64_t count_ = 0;
  Shape largest_{2, 2};
  std::optional<Oracle> last_oracle_;
  std::optional<Oracle> without_table_;  ///< Serves the last board known to be unsolvable.
  std::vector<Task> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::vector<Task> started_;
  std::atomic<std::size_t> taken_ = 0;
  std::mutex printing_;  ///< Guards the answers of the started tasks, and all that is printed.
  std::size_t printed_ = 0;
  std::future<void> helpers_;  ///< Comes last, so that it waits before the rest is destroyed.
};

}  // namespace tilebase::cli
