#include "commands/commands.hpp"
#include "marking/submission.hpp"
#include "tilebase/support/parallel.hpp"

namespace tilebase::cli {
namespace {

enum class MarksFormat : std::uint8_t { text, json, csv, gradescope };

constexpr std::array<std::string_view, 4> marks_formats{"text", "json", "csv", "gradescope"};
constexpr Option marks_format_option{"format", "NAME",
                                     "JSON is one object a folder, CSV has a column for each part, "
                                     "and gradescope is the results.json of one folder.",
                                     marks_formats};
constexpr Option feedback_option{"feedback", "DIR",
                                 "Write NAME.txt there for each folder, to give to its student."};
constexpr Option class_seed_option{
    "seed", "TEXT", "A number or any text, which chooses the boards. By default a fresh one."};

constexpr OutputKind feedback_kind{"feedback", ".txt", R"(^Marks for .*: [\d.]+ of \S+ points\n)"};

/// Returns each folder's own name. Where two share one, as clones of a repository do, each name is
/// all that tells the paths apart. Throws InputError if that is nothing.
std::vector<std::string> names_of(std::span<const std::string> folders) {
  const auto paths = each_of(folders, [](const std::string& folder) {
    return (fs::absolute(folder) / "").lexically_normal().parent_path().string();
  });
  for (const fs::path& start : {fs::path(), shared_start_of(paths)}) {
    const auto names = each_of(paths, [&](const fs::path& path) {
      return replaced((start.empty() ? path.filename() : path.lexically_relative(start)).string(),
                      "/", "_");
    });
    if (std::set(names.begin(), names.end()).size() == names.size()) {
      return names;
    }
  }
  throw InputError("a folder is named twice");
}

/// A Marking is one run of the command.
struct Marking {
  const CommandLine& arguments;
  MarksFormat format;
  std::vector<std::string> folders =
      submission_folders({arguments.operands.begin() + 1, arguments.operands.end()}, "mark");
  std::vector<std::string> names = names_of(folders);
  std::size_t name_width = std::ranges::max(names, {}, std::ranges::size).size();
  Assignment assignment{arguments, folders};
  std::string seed = seed_of_class(assignment.settings);
  std::vector<std::optional<Marks>> marked{folders.size()};

  Exit run() {
    const auto feedback = arguments.text(feedback_option);
    if (std::error_code failure; feedback) {
      refuse_students_links(*feedback, folders);
      fs::create_directories(*feedback, failure);
      // Each file is checked now, and not kept open, since a class may be large.
      std::ranges::for_each(names, [&](auto& name) { std::ignore = feedback_file(name); });
    } else {
      arguments.note_unused({&replace_option}, "without --feedback");
    }
    print_header();
    mark_all();
    if (format == MarksFormat::text) {
      out() += fmt::format("\nFor the same boards again, give --seed {}\n", shell_word(seed));
    }
    for (const auto& marks : std::span(marked).first(feedback ? marked.size() : 0)) {
      feedback_file(marks->name).finish(marks->feedback());
    }
    return Exit::ok;
  }

  // Each thread keeps to cores of its own, and so does all that it starts. However many processes a
  // submission has, they then take no time from another's.
  void mark_all() {
    Supervisor supervisor(true);
    std::vector<std::once_flag> placed(assignment.at_once);
    std::mutex mutex;
    std::size_t printed = 0;
    parallel_for(folders.size(), static_cast<int>(placed.size()), [&](std::size_t i, int worker) {
      if (placed.size() > 1) {
        std::call_once(placed[worker], os::keep_to_cores, getpid() + (worker * assignment.cores),
                       assignment.cores);
      }
      auto parts = Submission{assignment, supervisor, folders[i]}.mark();
      const std::scoped_lock lock(mutex);
      marked[i] = Marks{names[i], seed, std::move(parts)};
      for (; printed < marked.size() && marked[printed]; ++printed) {
        print(*marked[printed]);
      }
      flush();
      show_progress("marking", static_cast<double>(printed) / static_cast<double>(marked.size()));
    });
  }

  [[nodiscard]] OutputFile feedback_file(const std::string& name) const {
    const fs::path file = fs::path(*arguments.text(feedback_option)) / (name + ".txt");
    refuse_students_links(file, folders);
    return {arguments, file, "--feedback", feedback_kind};
  }

  void print_header() const {
    const auto parts = each_of(assignment.parts, &Part::name);
    if (format == MarksFormat::csv) {
      out() += fmt::format("name,score,max_score,seed,{},note\n",
                           fmt::join(each_of(parts, csv_string), ","));
    } else if (format == MarksFormat::text) {
      print_row("name", "score", each_of(parts, printable), "note");
    }
  }

  void print_row(std::string_view name, std::string_view score,
                 const std::vector<std::string>& cells, std::string_view note) const {
    auto row =
        fmt::format("{:<{}}  {:>6}", name, std::clamp<std::size_t>(name_width, 4, 40), score);
    for (auto part = assignment.parts.begin(); const std::string& cell : cells) {
      row += fmt::format("  {:>{}}", cell, std::max<std::size_t>(part++->name.size(), 5));
    }
    out() += fmt::format("{}{}{}\n", row, note.empty() ? "" : "  ", note);
  }

  void print(const Marks& marks) const {
    const Style style;
    const auto write = [](auto writer, const auto& report) {
      report.fields(writer);
      writer.end_line(out());
    };
    if (format == MarksFormat::text) {
      print_row(printable(marks.name), score_text(marks.sum_of(&PartMark::score)),
                each_of(each_of(marks.parts, &PartMark::score), score_text), marks.note());
    } else if (format == MarksFormat::gradescope) {
      write(LineWriter<Medium::json>(style), GradescopeResults{marks});
    } else {
      format == MarksFormat::json ? write(LineWriter<Medium::json>(style), marks)
                                  : write(LineWriter<Medium::csv>(style), marks);
    }
  }
};

Exit run_mark(const CommandLine& arguments) {
  if (arguments.operands.size() < 2) {
    throw InputError(
        "mark takes an assignment and folders, as in: tilebase mark assignment.toml submissions/*");
  }
  const MarksFormat format = arguments.choice(marks_format_option, MarksFormat::text);
  if (format == MarksFormat::gradescope && arguments.operands.size() > 2) {
    throw InputError("--format gradescope is for one folder");
  }
  return Marking{arguments, format}.run();
}

}  // namespace

Command mark_command() {
  return {.name = "mark",
          .operands = "ASSIGNMENT FOLDER...",
          .summary = "Marks a class's submissions, part by part.",
          .description =
              "ASSIGNMENT is a TOML file. It has run, the command for a board, and a [[part]] with "
              "a name and points for each check. Its other keys are "
              "the options of check-solver, and one that is given here overrides the top of the "
              "file. Each folder is built and run in a sandbox. The exit code is 0 for any scores.",
          .options =
              Options{&feedback_option, &replace_option, &marks_format_option, &class_seed_option} +
              Confinement::options(),
          .examples = {"tilebase mark assignment/assignment.toml assignment/submissions/*",
                       "tilebase mark assignment/assignment.toml assignment/submissions/* --format "
                       "csv --feedback feedback"},
          .run = run_mark};
}

}  // namespace tilebase::cli
