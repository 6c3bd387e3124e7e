#include "tilebase/operations/sample.hpp"

#include "answering/batch.hpp"
#include "answering/prose.hpp"
#include "commands/commands.hpp"

namespace tilebase::cli {

namespace {

/// A ScrambleTally shows how much nearer scrambles are than their number of moves.
struct ScrambleTally {
  std::uint64_t boards = 0;
  std::uint64_t nearer = 0;
  double lower_sum = 0;
  double upper_sum = 0;

  /// `length` is that of the moves which undo the scramble.
  void add(const Bounds& bounds, std::int64_t length) {
    ++boards;
    nearer += bounds.upper_bound() < length ? 1 : 0;
    lower_sum += bounds.lower_bound;
    upper_sum += static_cast<double>(bounds.upper_bound());
  }

  /// Words the tally. It may have only the first boards of all that were drawn.
  [[nodiscard]] std::string text(const SampleRequest& request, const Metric& metric) const {
    const auto mean = [&](double sum) { return sum / static_cast<double>(boards); };
    const bool is_proved = lower_sum == upper_sum;
    const std::string least = is_proved ? "" : fmt::format("from {:.1f} to ", mean(lower_sum));
    return fmt::format("of {}{} of {}, {} {} {}nearer than {}, and the mean distance is {}{:.1f}",
                       boards < request.draw.count ? "the first " : "", counted(boards, "scramble"),
                       counted(*request.walk, "move"), with_commas(nearer),
                       nearer == 1 ? "is" : "are", is_proved ? "" : "known to be ",
                       metric.is_single_tile() ? "that" : "those moves make them", least,
                       mean(upper_sum));
  }
};

/// SampleOutput prints drawn boards: as a line each, or in JSON and CSV with the keys of `solve`.
/// It prints nothing before its first board or its end, so that a refusal comes without a header.
class SampleOutput {
 public:
  SampleOutput(Context& context, const SampleRequest& sample)
      : context_(context), sample_(sample) {}

  /// A board that comes with no path is solved in a batch, and so on all threads.
  void print(const DrawnBoard& drawn) {
    batch_.begin();
    if (context_.format == Format::text) {
      out().append(to_string(drawn.board)).push_back('\n');
      flush_if_full();
    } else if (drawn.moves) {
      const auto length = static_cast<int>(context_.metric.length(drawn.board, *drawn.moves));
      print(drawn, Answer::solved(length, *drawn.moves), context_.live(goal_));
    } else {
      batch_.add({.board = drawn.board, .goal = std::nullopt, .line = 0}, goal_);
    }
  }

  /// Prints the record of a board whose answer is known.
  void print(const DrawnBoard& drawn, const Answer& known, const Oracle& oracle) {
    batch_.begin();
    if (!sample_.walk) {
      catch_up();
    }
    exit_ = worse(exit_, append(out(), {request_, oracle, drawn.board, known}, drawn.is_uniform));
    capabilities(goal_.shape()).is_searched ? flush() : flush_if_full();
  }

  /// Prints every board so far, and returns their exit code.
  Exit catch_up() {
    batch_.begin();
    batch_.catch_up();
    return worse(batch_.exit(), exit_);
  }

 private:
  struct Labelled {
    const SampleRequest& sample;
    const SolveReport& report;
    bool is_uniform = true;

    void fields(auto& f) const {
      report.fields(f);
      sample.walk ? f("walk", sample.walk) : void();
      sample.ranges.empty() ? void() : f("uniform", is_uniform);
    }
  };

  [[nodiscard]] SolveRequest labelling() const {
    SolveRequest request(context_.arguments, SolveRequest::Wanted::path);
    request.effort = sample_.draw.effort;
    request.lists_paths = false;  // Our --all is about boards.
    request.may_reach_limit =
        !capabilities(goal_.shape()).is_listable && request.effort.is_limited();
    return request;
  }

  Exit append(std::string& text, const SolveReport& report, bool is_uniform) const {
    printer_.append(text, Labelled{sample_, report, is_uniform}, {});
    return exit_after(report);
  }

  Exit answer(const Question& question, std::string& text) const {
    return append(text, run(request_, question.oracle, question.board, question.threads), true);
  }

  Context& context_;
  const SampleRequest& sample_;
  Board goal_ = context_.goal_alone();
  SolveRequest request_ = labelling();
  Printer printer_{context_,
                   Labelled{sample_, {request_, context_.live(goal_), goal_, Answer::solved(0)}}};
  Batch batch_{context_, printer_, {std::bind_front(&SampleOutput::answer, this)}};
  Exit exit_ = Exit::ok;
};

void note_unused_sample_options(const Context& context) {
  const Arguments& arguments = context.arguments;
  note_unused_reading_options(arguments);
  const bool is_text = context.format == Format::text;
  const bool needs_distances =
      !is_text || arguments.has(distance_option) || arguments.has(walk_option);
  if (arguments.has(unsolvable_option)) {
    arguments.note_unused({&notation_option, &max_nodes_option, &timeout_option},
                          "with --unsolvable");
  } else if (needs_distances) {
    note_unused_limits(arguments, context.goal_alone().shape(),
                       arguments.has(distance_option) && arguments.has(all_option));
  } else {
    arguments.note_unused({&max_nodes_option, &timeout_option}, "on text, which has no distances");
  }
  if (is_text && !arguments.has(unsolvable_option) && !notation_shapes_metric(arguments)) {
    arguments.note_unused({&notation_option}, "on text, which has no paths");
  }
  if (!needs_distances) {
    arguments.note_unused({&db_option}, "on text without --distance, beyond being opened");
    arguments.note_unused({&metric_option}, "on text without --distance or --walk");
  }
}

Exit draw_at(DistanceRange range, Context& context, const SampleRequest& request,
             SampleOutput& output) {
  bool has_drawn = false;
  try {
    run(request, context.oracle(context.goal_alone()), range, [&](const DrawnBoard& next) {
      has_drawn = true;
      output.print(next);
    });
    return Exit::ok;
  } catch (const Stopped&) {
    output.catch_up();
    note(fmt::format(
        "{} ended the search for {} board{}; one so far away may be costly to prove, or not exist",
        request.draw.effort.is_limited() ? name_of_limit(context.arguments) : "a fixed limit",
        has_drawn ? "another" : "a", where(range)));
    return Exit::limit;
  }
}

/// Text has no distances, so there they are only a remark: on a large board the first hundred
/// scrambles share a brief search, with no table.
void draw_walks(Context& context, const SampleRequest& request, SampleOutput& output) {
  const Board goal = context.goal_alone();
  const bool is_text = context.format == Format::text;
  const bool is_brief = is_text && !capabilities(goal.shape()).is_listable;
  const auto measured = std::min<std::uint64_t>(request.draw.count, is_brief ? 100 : UINT64_MAX);
  const Oracle oracle = is_brief ? context.live(goal) : context.oracle(goal);
  const Effort effort =
      is_brief && !effort_of(context.arguments).is_limited()
          ? Effort::brief_for(goal.shape()).divided_by(static_cast<int>(measured) + 1)
          : request.draw.effort;
  ScrambleTally tally;
  run(request, oracle, std::nullopt, [&](const DrawnBoard& next) {
    Bounds bounds;
    if (tally.boards < measured) {
      bounds = oracle.bounds(next.board, effort, next.moves);
      tally.add(bounds, context.metric.length(next.board, next.moves.value()));
    }
    is_text ? output.print(next) : output.print(next, bounds, oracle);
  });
  output.catch_up();
  if (tally.boards > 0) {
    note(tally.text(request, context.metric));
  }
}

/// A published board has the keys of `distance`, and in text names its goal.
Exit print_set(const Context& context, const SampleRequest& request) {
  const Arguments& given = context.arguments;
  note_unused_reading_options(given);
  given.note_unused({&notation_option, &db_option}, "with --set");
  const auto [goal, boards, distances] = run_for_set(request, [&](const Board& own) {
    return context.reading.size.value_or(own.shape()) == own.shape() &&
           (!given.has(goal_option) || context.goal.is(own));
  });
  const SolveRequest asked(given, SolveRequest::Wanted::distance);
  const Oracle oracle = context.live(goal);
  Printer printer(context, SolveReport(asked, oracle, goal));
  printer.begin();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    if (context.format == Format::text) {
      out() += fmt::format("{}, goal: {}\n", to_string(boards[i]), goal_name(goal));
    } else {
      printer.print(SolveReport(asked, oracle, boards[i], Answer::solved(distances[i])));
    }
  }
  return Exit::ok;
}

Exit run_sample(const CommandLine& arguments) {
  Context context(arguments);
  SampleRequest request(arguments, context.goal_alone().shape(), context.metric);
  if (arguments.has(set_option)) {
    return print_set(context, request);
  }
  show_status_of(request.draw.effort);
  note_unused_sample_options(context);
  SampleOutput output(context, request);
  Exit exit = Exit::ok;
  for (const DistanceRange range : request.ranges) {
    exit = worse(exit, draw_at(range, context, request, output));
  }
  if (request.walk) {
    draw_walks(context, request, output);
  } else if (request.ranges.empty()) {
    run(request, context.live(context.goal_alone()), std::nullopt,
        [&](const auto& next) { output.print(next); });
  }
  return worse(output.catch_up(), exit);
}

}  // namespace

Command sample_command() {
  return {.name = "sample",
          .summary = "Picks random boards: uniformly, at an exact distance, or by scrambling.",
          .description =
              "Text is one board a line. JSON and CSV label each with its distance and an optimal "
              "path.",
          .options = SampleRequest::options(),
          .examples = {"tilebase sample --distance 20 --count 5 --seed 7",
                       "tilebase sample --all --format csv > boards.csv"},
          .run = run_sample};
}

}  // namespace tilebase::cli
