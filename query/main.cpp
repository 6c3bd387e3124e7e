#include "answering/context.hpp"
#include "cli/command.hpp"
#include "commands/commands.hpp"

int main(int argc, char** argv) {
  using namespace tilebase::cli;
  const Program program{
      .name = "tilebase",
      .summary = "exact answers for sliding-tile puzzles",
      .commands = {distance_command(), solve_command(), hint_command(), apply_command(),
                   search_command(), compare_command(), sample_command(), stats_command(),
                   grade_command(), check_solver_command(), check_heuristic_command(),
                   mark_command(), export_command(), verify_command()},
      .common = Context::options()};
  return run(program, std::span(argv, argc));
}
