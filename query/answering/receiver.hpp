#pragma once

#include <map>
#include <string>

#include "answering/kept.hpp"

namespace tilebase::cli {

/// A Receiver takes the boards of a run's arguments and files, and knows where each line came from.
class Receiver {
 public:
  explicit Receiver(const Context& context)
      : context_(context), may_override_goal_(context.arguments.has(goal_option)) {}
  virtual ~Receiver() = default;

  /// Takes a board with the goal that `goal_for` gives it. It may throw InputError.
  virtual void add(const InputBoard& input, const Board& goal) = 0;

  /// Takes an error in the place of a board.
  virtual void reject(std::size_t line, const InputError& cause, const KeptFields& kept) = 0;

  /// This is called before waiting for more input.
  virtual void catch_up() {}

  /// Names the source of the boards from this line on. Its own lines are counted, if it has any.
  void begin_source(std::size_t first_line, std::string name, bool has_lines);
  [[nodiscard]] std::string place(std::size_t line) const;

  /// Returns the board's own goal, or else the run's. Throws InputError if that has another size.
  const Board& goal_for(const InputBoard& input);

 private:
  struct Origin {
    std::string name;
    bool has_lines;
  };

  const Context& context_;
  bool may_override_goal_;  ///< This is true if --goal was given and no record has overridden it.
  std::optional<Board> usual_goal_;
  std::map<std::size_t, Origin> origins_{{0, {"", false}}};  ///< The key is its first line.
};

}  // namespace tilebase::cli
