// The sentences that the commands about one board share.
#pragma once

#include "answering/context.hpp"
#include "cli/output.hpp"
#include "tilebase/operations/options.hpp"

namespace tilebase::cli {

inline constexpr Option steps_option{"steps", "",
                                     "Draw each board along the path, or show why there is none."};

inline void note_unused_steps(const Context& context) {
  if (context.format != Format::text) {
    context.arguments.note_unused({&steps_option}, "on JSON and CSV");
  }
}

/// Returns words such as "from 283104765 to spiral".
inline std::string ends_of(const Board& board, const Board& goal) {
  const std::string name = goal_name(goal);
  return fmt::format("from {} to {}", short_form(board),
                     is_digit(name.front()) ? short_form(goal) : name);
}

inline std::string goals_reached(Context& context, const Board& board) {
  std::vector<std::string> reached;
  for (const NamedGoal& named : named_goals) {
    const Board goal = named.board(board.shape());
    if (!is_solvable(board, goal)) {
      continue;
    }
    reached.emplace_back(named.name);
    // A large table is not worth computing for a remark.
    if (board.shape().cell_count() <= eight_puzzle.cell_count()) {
      const int distance = context.oracle(goal).distance(board).value();
      reached.back() += (context.metric.has_costs() ? " at " : " in ") +
                        describe_length(distance, context.metric);
    }
  }
  return reached.empty() ? "It reaches none of the named goals."
                         : fmt::format("It does reach {}.", fmt::join(reached, ", and "));
}

/// Words the report, as in "4 moves from 283104765 to spiral". It gives both bounds if a limit
/// ended the search, and explains why there is no path if the board is unsolvable.
inline std::string describe(Context& context, const SolveReport& report) {
  const std::string ends = ends_of(report.board, report.oracle.goal());
  if (report.is_open()) {
    const std::string bounds =
        fmt::format("at least {} and at most {}", with_commas(report.lower_bound),
                    with_commas(report.upper_bound()));
    return context.metric.has_costs() ? fmt::format("a cost of {} {}", bounds, ends)
                                      : fmt::format("{} moves {}", bounds, ends);
  }
  if (report.has_path()) {
    return fmt::format("{} {}", describe_length(report.lower_bound, context.metric), ends);
  }
  return fmt::format(
      "unsolvable: no moves lead {}.\n"
      "  Their tiles differ in parity, as if two had been swapped, and no move changes that.\n  {}",
      ends, goals_reached(context, report.board));
}

/// Returns the exit code. If a limit ended the search, it also notes how far that got.
inline Exit exit_after(const SolveReport& report) {
  const auto shortfall = report.shortfall();
  shortfall ? note(*shortfall) : void();
  return shortfall ? Exit::limit : Exit::ok;
}

/// Returns the time in a unit that suits it, as in "35 us" or "1.20 s".
inline std::string duration_text(double seconds) {
  if (seconds < 1e-3) {
    return fmt::format("{:.0f} us", seconds * 1e6);
  }
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

inline void show_proof(const ProofProgress& progress) {
  constexpr std::size_t more_than_a_line = 300;
  const auto path = progress.best_path;
  show_status(fmt::format(
      "searching: distance at least {}, {:.1f} million boards a second, best so far {}: {}",
      progress.lower_bound, static_cast<double>(progress.expanded) / progress.time.count() / 1e6,
      progress.best_length, to_string(path.first(std::min(path.size(), more_than_a_line)))));
}

/// Makes a long search show its bound on the status line.
inline void show_status_of(Effort& effort) {
  effort.on_bound = [](int bound) {
    show_status(fmt::format("searching: distance at least {}", bound));
  };
  effort.on_progress = shows_status() ? show_proof : nullptr;
}

/// Notes the limits that had no effect, given the run's largest size. No limit bounds the making of
/// a table that is needed whole.
inline void note_unused_limits(const Arguments& arguments, Shape largest,
                               bool needs_whole_table = false) {
  const Capabilities can = capabilities(largest);
  if (!can.is_searched) {
    arguments.note_unused({&max_nodes_option}, "on boards of up to 12 cells, which are looked up");
  }
  if (can.is_listable || (needs_whole_table && !can.is_searched)) {
    arguments.note_unused({&timeout_option}, "on boards that are looked up in a table");
  }
}

}  // namespace tilebase::cli
