#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answering/context.hpp"
#include "answering/kept.hpp"
#include "answering/record.hpp"

namespace tilebase::cli {

struct Question {
  const Board& board;
  const Board& goal;
  /// This is null if the board is solvable and its size has no table.
  const Oracle* oracle_if_any;
  /// This is the board's share of the threads, when several boards are answered at once.
  int threads = 1;

  /// Throws InputError if the board has no oracle.
  [[nodiscard]] const Oracle& oracle() const;
};

/// An Answerer says how a command answers one board.
struct Answerer {
  /// This is the header line of CSV output.
  std::string columns;
  /// This appends the answer to the string, and may be called from several threads at once. If it
  /// throws InputError, the error is printed in place of the answer.
  std::function<Exit(const Question&, std::string&)> answer;
  /// This is set if even a small board takes long enough to be worth another thread.
  bool is_slow = false;
  /// If an option that writes a file about one board was given, this points to it.
  const Option* single_board = nullptr;
  /// This option, if there is one, affects only boards that are too large to be looked up.
  const Option* for_searches = nullptr;
  /// These are the keys of a JSON answer, if they are not the columns.
  std::string_view json_keys = {};
};

/// A Batch answers boards in the order they come, in bounded memory. Slow ones share all threads.
class Batch {
 public:
  Batch(Context& context, Answerer answerer);

  /// Answers the board, now or in its turn.
  void add(const InputBoard& input);

  /// Prints an error in the place of a board.
  void reject(std::size_t line, const InputError& cause, const KeptFields& kept = {});

  /// Names the source of the boards from this line on. Its own lines are counted, if it has any.
  void begin_source(std::size_t first_line, std::string name, bool has_lines);
  [[nodiscard]] std::string place(std::size_t line) const;

  [[nodiscard]] KeptColumns& kept() { return kept_; }

  /// Answers and prints every board so far. It is called before waiting for more input.
  void catch_up();

  /// Answers the boards that are still waiting, and returns the exit code of the whole batch.
  Exit finish();

 private:
  struct Origin {
    std::string name;
    bool has_lines;
  };

  struct Waiting {
    Board board;
    Board goal;
    std::optional<Oracle> oracle;
    std::string place;
    KeptFields kept;
    std::optional<std::string> answer = {};
  };

  void take(const InputBoard& input);
  const Board& goal_for(const InputBoard& input);
  const std::optional<Oracle>& oracle_for(const Board& goal);
  void answer_waiting();
  /// Reports a fault, and appends an error line to `text`. In JSON, the line also holds `known`.
  Exit append_error(const std::string& message, Record known, std::string& text) const;

  Context& context_;
  Answerer answerer_;
  KeptColumns kept_;
  bool may_override_goal_;  ///< This is true if --goal was given and no record has overridden it.
  Exit exit_ = Exit::ok;
  std::uint64_t count_ = 0;
  bool has_searched_size_ = false;
  std::optional<Board> usual_goal_;
  std::optional<Oracle> last_oracle_;
  std::optional<Oracle> without_table_;  ///< This serves the last board known to be unsolvable.
  std::vector<Waiting> waiting_;
  std::map<std::size_t, Origin> origins_{{0, {"", false}}};  ///< The key is its first line.
};

}  // namespace tilebase::cli
