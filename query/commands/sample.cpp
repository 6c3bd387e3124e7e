#include <fmt/format.h>

#include "answering/lookup.hpp"
#include "answering/sampling.hpp"
#include "answering/scramble_tally.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {
namespace {

constexpr Option distance_option{
    .name = "distance",
    .value = "N|A-B,...",
    .help = "Only boards at this proved distance, or in this range. A list gives --count of each.",
    .check = [](std::string_view text) { parse_distance_list(text); }};
constexpr Option walk_option{
    .name = "walk",
    .value = "N",
    .help =
        "Scrambles of N random moves from the goal, none undoing the last. A note tells how "
        "much nearer they are.",
    .most = max_moves};
constexpr Option count_option{"count", "N", "How many boards. By default 10."};
constexpr Option all_option{"all", "", "Every such board, in lexicographic order."};
constexpr Option unsolvable_option{"unsolvable", "", "Boards that cannot reach the goal."};

void note_unused_sample_options(const Context& context) {
  const Arguments& arguments = context.arguments;
  note_unused_reading_options(arguments);
  if (arguments.has(all_option)) {
    arguments.note_ignored({&seed_option}, "with --all");
  }
  const bool is_text = context.format == Format::text;
  const bool needs_distances =
      !is_text || arguments.has(distance_option) || arguments.has(walk_option);
  if (arguments.has(unsolvable_option)) {
    arguments.note_ignored({&notation_option, &effort_option, &search_timeout_option},
                           "with --unsolvable");
  } else if (needs_distances) {
    note_unused_limits(arguments, latency_of(context.goal_alone().shape()));
  } else {
    arguments.note_ignored({&effort_option, &search_timeout_option},
                           "on text, which has no distances");
  }
  if (is_text && !arguments.has(unsolvable_option)) {
    arguments.note_ignored({&notation_option}, "on text, which has no paths");
  }
  if (!needs_distances) {
    arguments.note_ignored({&db_option}, "on text without --distance, beyond being opened");
  }
}

/// A Sample is one run of the command. JSON and CSV label each board, as `solve` does.
class Sample {
 public:
  explicit Sample(Context& context)
      : context_(context),
        arguments_(context.arguments),
        goal_(context.goal_alone()),
        lookup_(context, Wanted::path),
        options_{.count = arguments_.number(count_option).value_or(10),
                 .seed = seed_of(arguments_),
                 .effort = Limits(arguments_).for_board(goal_.shape(), context.threads)},
        extra_key_(arguments_.has(distance_option) ? "uniform"
                                                   : (arguments_.has(walk_option) ? "walk" : "")) {}

  Exit run() {
    if (const auto moves = arguments_.number(walk_option)) {
      draw_walks(*moves);
    } else if (const auto list = arguments_.text(distance_option)) {
      const auto ranges = parse_distance_list(*list);
      for (const DistanceRange range : ranges) {
        draw_at(range, ranges.size() > 1 ? " " + where(range) : "");
      }
    } else {
      draw_from(arguments_.has(unsolvable_option) ? Population::unsolvable(goal_)
                                                  : Population::solvable(goal_),
                "");
    }
    return worse(batch().finish(), exit_);
  }

 private:
  static std::string where(DistanceRange range) {
    return range.least == range.most
               ? fmt::format("at distance {}", range.least)
               : fmt::format("at distances {} to {}", range.least, range.most);
  }

  void draw_from(const Population& population, const std::string& which) {
    const auto print_it = [&](const Board& board) { print({board}); };
    note_shortage(population.size(), which);
    arguments_.has(all_option) ? population.for_each(print_it)
                               : population.draw(options_.count, options_.seed, print_it);
  }

  void draw_at(DistanceRange range, const std::string& which) {
    const Oracle oracle = context_.oracle(goal_);
    if (oracle.is_complete() || arguments_.has(all_option)) {
      draw_from(Population::at_distances(oracle, range), which);
      return;
    }
    std::uint64_t drawn = 0;
    try {
      draw_at_distances(oracle, range, options_, [&](const DrawnBoard& next) {
        if (drawn++ == 0 && !next.is_uniform) {
          note(
              fmt::format("boards {} are too costly to draw uniformly; these favour the ones that "
                          "are easy to prove",
                          where(range)));
        }
        print(next);
      });
      if (drawn < options_.count) {
        note(fmt::format("only {} {} could be found", counted(drawn, "board"), where(range)));
      }
    } catch (const Stopped&) {
      batch().catch_up();
      note(fmt::format("the search for {} {} ended at {}; there may be none",
                       drawn == 0 ? "a board" : "another board", where(range),
                       options_.effort.is_limited() ? Limits(arguments_).name() : "its limit"));
      exit_ = Exit::limit;
    }
  }

  void note_shortage(std::uint64_t existing, const std::string& which) const {
    if (existing == 0) {
      note("there are 0 such boards" + which);
    } else if (existing < options_.count && !arguments_.has(all_option)) {
      note(fmt::format("only {} such {}{}; here is every one", with_commas(existing),
                       existing == 1 ? "board exists" : "boards exist", which));
    }
  }

  /// Text has no distances, so there they are only a remark: on a large board the first few
  /// scrambles share a brief search.
  void draw_walks(std::uint64_t moves) {
    const bool is_brief =
        context_.format == Format::text && latency_of(goal_.shape()) != Latency::instant;
    const std::uint64_t measured =
        is_brief ? std::min<std::uint64_t>(options_.count, 100) : options_.count;
    const Oracle oracle = is_brief ? Oracle::live(goal_) : context_.oracle(goal_);
    const Effort effort =
        is_brief && !Limits(arguments_).are_given()
            ? Effort::brief_for(goal_.shape()).divided_by(static_cast<int>(measured) + 1)
            : options_.effort;
    ScrambleTally tally(moves);
    std::uint64_t drawn = 0;
    const std::uint64_t different =
        draw_scrambles(goal_, moves, options_, [&](const Board& board, const Path& back) {
          Bounds bounds = drawn++ < measured ? oracle.bounds(board, effort, back) : Bounds();
          if (drawn <= measured) {
            tally.add(bounds);
          }
          print_found({board, goal_, oracle}, Finding::of(std::move(bounds)),
                      std::to_string(moves));
        });
    flush();
    if (different < drawn) {
      note(fmt::format("such scrambles gave only {}, so some repeat",
                       counted(different, "different board")));
    }
    if (drawn > 0) {
      note(tally.text(drawn));
    }
  }

  /// A board that comes with no path is solved in the batch, and so on all threads.
  void print(const DrawnBoard& drawn) {
    if (drawn.moves) {
      batch().catch_up();
      const Answer answer{Outcome::solved, static_cast<int>(drawn.moves->size()), *drawn.moves};
      print_found({drawn.board, goal_, Oracle::live(goal_)}, {answer},
                  drawn.is_uniform ? "true" : "false");
    } else if (context_.format == Format::text) {
      print_text(drawn.board);
    } else {
      batch().add({.board = drawn.board, .goal = std::nullopt, .line = 0});
    }
  }

  void print_text(const Board& board) {
    static_cast<void>(batch());
    out().append(to_string(board)).push_back('\n');
    flush_if_full();
  }

  void print_found(const Question& question, const Finding& finding, std::string_view extra) {
    if (context_.format == Format::text) {
      print_text(question.board);
      return;
    }
    static_cast<void>(batch());
    exit_ = worse(exit_, append_labelled(question, finding, extra, out()));
    latency_of(goal_.shape()) == Latency::unbounded ? flush() : flush_if_full();
  }

  /// Appends the record of `solve`, with one more field at its end if the sample has that.
  Exit append_labelled(const Question& question, const Finding& finding, std::string_view extra,
                       std::string& text) const {
    const Exit exit = lookup_.append_record(question, finding, text);
    if (!extra_key_.empty() && context_.format == Format::json) {
      text.insert(text.size() - 2, fmt::format(R"(,"{}":{})", extra_key_, extra));
    } else if (!extra_key_.empty()) {
      text.insert(text.size() - 1, fmt::format(",{}", extra));
    }
    return exit;
  }

  /// The batch prints the header of CSV, so it is made only once no refusal can come.
  Batch& batch() {
    if (!batch_) {
      batch_.emplace(
          context_,
          Answerer{.columns = lookup_.columns() + (extra_key_.empty() ? "" : ",") + extra_key_,
                   .answer = [this](const Question& question, std::string& text) {
                     return append_labelled(question, lookup_.find(question), "true", text);
                   }});
    }
    return *batch_;
  }

  Context& context_;
  const Arguments& arguments_;
  Board goal_;
  Lookup lookup_;
  DrawOptions options_;
  std::string extra_key_;
  std::optional<Batch> batch_;
  Exit exit_ = Exit::ok;
};

Exit run_sample(const Arguments& arguments) {
  arguments.forbid_together(all_option, count_option);
  arguments.forbid_together(unsolvable_option, distance_option);
  for (const Option* other : {&distance_option, &unsolvable_option, &all_option}) {
    arguments.forbid_together(walk_option, *other);
  }
  Context context(arguments);
  note_unused_sample_options(context);
  return Sample(context).run();
}

}  // namespace

Command sample_command() {
  return {.name = "sample",
          .operands = "",
          .summary = "Draws boards: uniformly, at a proved distance, or by scrambling.",
          .description =
              "Text is one board a line. JSON and CSV label each with its distance and an optimal "
              "path.",
          .options = {&distance_option, &walk_option, &count_option, &all_option, &seed_option,
                      &unsolvable_option, &search_timeout_option, &effort_option},
          .examples = {"tilebase sample --distance 20 --count 5 --seed 7",
                       "tilebase sample --all --format csv > boards.csv"},
          .run = run_sample};
}

}  // namespace tilebase::cli
