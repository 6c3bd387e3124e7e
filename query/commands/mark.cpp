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
class Marking {
 public:
  explicit Marking(const CommandLine& arguments) : arguments_(arguments) {}

  Exit run() {
    const auto feedback = arguments_.text(feedback_option);
    if (std::error_code failure; feedback) {
      refuse_students_links(*feedback, folders_);
      fs::create_directories(*feedback, failure);
      // Each file is checked now, and not kept open, since a class may be large.
      std::ranges::for_each(names_, [&](auto& name) { std::ignore = feedback_file(name); });
    } else {
      arguments_.note_unused({&replace_option}, "without --feedback");
    }
    print_header();
    mark_all();
    if (format_ == MarksFormat::text) {
      out() += fmt::format("\nFor the same boards again, give --seed {}\n", shell_word(seed_));
    }
    for (const auto& marks : std::span(marks_).first(feedback ? marks_.size() : 0)) {
      feedback_file(marks->name).finish(marks->feedback());
    }
    return Exit::ok;
  }

 private:
  // Each thread keeps to cores of its own, and so does all that it starts. However many processes a
  // submission has, they then take no time from another's.
  void mark_all() {
    Supervisor supervisor(true);
    std::vector<std::once_flag> placed(assignment_.at_once);
    std::mutex mutex;
    std::size_t printed = 0;
    parallel_for(folders_.size(), static_cast<int>(placed.size()), [&](std::size_t i, int worker) {
      if (placed.size() > 1) {
        std::call_once(placed[worker], os::keep_to_cores, getpid() + (worker * assignment_.cores),
                       assignment_.cores);
      }
      auto parts = Submission(assignment_, supervisor, folders_[i]).mark();
      const std::scoped_lock lock(mutex);
      marks_[i] = Marks{names_[i], seed_, std::move(parts)};
      for (; printed < marks_.size() && marks_[printed]; ++printed) {
        print(*marks_[printed]);
      }
      flush();
      show_progress("marking", static_cast<double>(printed) / static_cast<double>(marks_.size()));
    });
  }

  [[nodiscard]] OutputFile feedback_file(const std::string& name) const {
    const fs::path file = fs::path(*arguments_.text(feedback_option)) / (name + ".txt");
    refuse_students_links(file, folders_);
    return {arguments_, file, "--feedback", feedback_kind};
  }

  void print_header() const {
    const auto parts = each_of(assignment_.parts, &Part::name);
    if (format_ == MarksFormat::csv) {
      out() += fmt::format("name,score,max_score,seed,{},note\n",
                           fmt::join(each_of(parts, csv_string), ","));
    } else if (format_ == MarksFormat::text) {
      print_row("name", "score", each_of(parts, printable), "note");
    }
  }

  void print_row(std::string_view name, std::string_view score,
                 const std::vector<std::string>& cells, std::string_view note) const {
    std::string row =
        fmt::format("{:<{}}  {:>6}", name, std::clamp<std::size_t>(name_width_, 4, 40), score);
    for (auto part = assignment_.parts.begin(); const std::string& cell : cells) {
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
    if (format_ == MarksFormat::text) {
      print_row(printable(marks.name), score_text(marks.sum_of(&PartMark::score)),
                each_of(each_of(marks.parts, &PartMark::score), score_text), marks.note());
    } else if (format_ == MarksFormat::gradescope) {
      write(LineWriter<Medium::json>(style), GradescopeResults{marks});
    } else {
      format_ == MarksFormat::json ? write(LineWriter<Medium::json>(style), marks)
                                   : write(LineWriter<Medium::csv>(style), marks);
    }
  }

  const CommandLine& arguments_;
  MarksFormat format_ = arguments_.choice(marks_format_option, MarksFormat::text);
  std::vector<std::string> folders_ =
      submission_folders({arguments_.operands.begin() + 1, arguments_.operands.end()}, "mark");
  std::vector<std::string> names_ = names_of(folders_);
  std::size_t name_width_ = std::ranges::max(names_, {}, std::ranges::size).size();
  Assignment assignment_{arguments_, folders_};
  std::string seed_ = seed_of_class(assignment_.settings);
  std::vector<std::optional<Marks>> marks_{folders_.size()};
};

Exit run_mark(const CommandLine& arguments) {
  if (arguments.operands.size() < 2) {
    throw InputError(
        "mark takes an assignment and folders, as in: tilebase mark assignment.toml submissions/*");
  }
  if (arguments.choice(marks_format_option, MarksFormat::text) == MarksFormat::gradescope &&
      arguments.operands.size() > 2) {
    throw InputError("--format gradescope is for one folder");
  }
  return Marking(arguments).run();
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
              "file. Each folder is built and run confined. The exit is 0 whatever the scores.",
          .options =
              Options{&feedback_option, &replace_option, &marks_format_option, &class_seed_option} +
              Confinement::options(),
          .examples = {"tilebase mark assignment/assignment.toml assignment/submissions/*",
                       "tilebase mark assignment/assignment.toml assignment/submissions/* --format "
                       "csv --feedback feedback"},
          .run = run_mark};
}

}  // namespace tilebase::cli
