#pragma once

#include <mutex>
#include <set>

#include "answering/context.hpp"

namespace tilebase::cli {

/// Returns the names in a value of --keep. Throws Unfit if one is empty.
inline std::vector<std::string_view> kept_names(std::string_view list) {
  auto names = each_of(split(list, ','), trimmed);
  return std::ranges::count(names, "") == 0 ? names : throw Unfit("names with commas between them");
}

inline constexpr Option keep_option = repeatable(read_by<kept_names>(
    {"keep", "NAME,...",
     "Copy these fields of each record into its JSON or CSV answer. May be repeated."}));

/// Columns show a few keys of a report as a row of CSV. Those of its `counterexample` count too.
template <typename Report>
struct Columns {
  const Report& report;
  std::string_view names;

  template <typename Visitor>
  struct Picker {
    static constexpr Medium medium = Medium::csv;
    std::string_view name;
    Visitor& next;
    bool has_found = false;

    void operator()(std::string_view key, const auto& value) {
      if constexpr (requires { value->fields(*this); }) {
        key == "counterexample" && value ? value->fields(*this) : void();
      } else if (key == name) {
        has_found = true;
        next(key, value);
      }
    }
  };

  template <typename Visitor>
  void fields(Visitor& f) const {
    for (const std::string_view name : split(names, ',')) {
      Picker<Visitor> picker{name, f};
      report.fields(picker);
      picker.has_found ? void() : f(name, "");
    }
  }
};

/// A Printer writes a command's reports in the format that was asked for, each with the fields that
/// --keep copies from its record. Once it has begun, any thread may use its `append` calls.
class Printer {
 public:
  /// A Problem is why a test of JUnit did not pass. It is an error if the test gave no verdict.
  struct Problem {
    bool is_error = false;
    std::string_view type;
    std::string_view text;  ///< Its first line serves as the message.
  };

  /// The example is any report with all the keys that the others can have. If `columns` are given,
  /// CSV has just those.
  Printer(const Context& context, const auto& example, std::string columns = "")
      : context_(context), columns_(std::move(columns)) {
    KeyList keys{context.format == Format::csv ? Medium::csv : Medium::json};
    keys.medium == Medium::csv && !columns_.empty() ? Columns{example, columns_}.fields(keys)
                                                    : example.fields(keys);
    add_metric(keys, metric_);
    keys_ = std::move(keys.all);
    for (const std::string& list : context.arguments.all(keep_option)) {
      for (const std::string_view name : kept_names(list)) {
        std::ranges::count(names_, name) == 0 ? void(names_.emplace_back(name)) : void();
      }
    }
    was_found_.resize(names_.size());
    if (!has_keys()) {
      context.arguments.note_unused(
          {&keep_option}, "on what text or XML shows; give --format json or --format csv");
    }
  }

  /// Returns the names of the fields to read from each record.
  [[nodiscard]] const std::vector<std::string>& kept() const { return names_; }
  /// Returns where the reports go. JUnit's counts must come first, so its cases wait for `finish`.
  [[nodiscard]] std::string& output() { return context_.format == Format::junit ? cases_ : out(); }

  /// Prints any header, unless that has been done. A kept field whose name is a key of the reports,
  /// or of a line that says "error", gets "input_" before it.
  void begin(bool may_have_errors = false) {
    if (has_begun_ || !has_keys()) {
      return;
    }
    has_begun_ = true;
    for (const std::string& name : names_) {
      std::string key = name;
      while (std::ranges::count(keys_, key) + std::ranges::count(kept_keys_, key) > 0 ||
             (key != name && std::ranges::count(names_, key) > 0) ||
             (key == "error" && may_have_errors && context_.format == Format::json)) {
        key.insert(0, "input_");
      }
      kept_keys_.push_back(key);
    }
    if (context_.format == Format::csv) {
      const auto copy = [](const std::string& key) { return ',' + csv_copy({key}); };
      out() +=
          fmt::format("{}{}\n", fmt::join(keys_, ","), fmt::join(each_of(kept_keys_, copy), ""));
    }
  }

  /// Appends a line of JSON or CSV.
  void append(std::string& text, const auto& report, const KeptFields& kept) const {
    context_.format == Format::json ? write<Medium::json>(text, report, kept)
                                    : write<Medium::csv>(text, report, kept);
  }

  /// Prints one whole report, with its header if it is the first.
  void print(const auto& report, const KeptFields& kept = {}) {
    begin();
    context_.format == Format::csv && !columns_.empty()
        ? write<Medium::csv>(out(), Columns{report, columns_}, kept)
        : append(out(), report, kept);
  }

  /// Prints one report as text, with an empty line after any earlier one.
  void print_text(std::string_view text) {
    out().append(std::exchange(has_text_, true) ? "\n" : "").append(text);
  }

  /// Counts a test of JUnit, and appends its XML.
  void append_case(std::string& text, std::string_view name,
                   const std::optional<Problem>& problem) {
    const std::scoped_lock lock(mutex_);
    // GitLab drops a case whose name it has seen.
    std::string unique = xml_text(name);
    while (!case_names_.insert(unique).second) {
      unique += fmt::format(" ({})", case_names_.size() + 1);
    }
    text += fmt::format(R"(    <testcase classname="tilebase.{}" name="{}"{})",
                        context_.arguments.command.name, unique, problem ? ">\n" : "/>\n");
    if (problem) {
      ++(problem->is_error ? errors_ : failures_);
      const auto lines = each_of(split(trimmed(problem->text), '\n'), xml_text);
      text += fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}\n</{0}>\n    </testcase>\n",
                          problem->is_error ? "error" : "failure", xml_text(problem->type),
                          lines.front(), fmt::join(lines, "\n"));
    }
  }

  /// Appends what stands in the place of a report. `board` and `goal` are null if none was read.
  void append_error(std::string& text, const std::string& place, const std::string& message,
                    const KeptFields& kept, const Board* board, const Board* goal) {
    if (has_keys()) {
      append(text, Failure{message, keys_.size(), board, goal}, kept);
    } else if (context_.format == Format::junit) {
      append_case(text, place, {{.is_error = true, .type = "error", .text = message}});
    } else {
      text += "error\n";
    }
  }

  /// Prints a report of JUnit, if that is the format. Any seed becomes a property of its suite.
  void finish(const std::optional<std::string>& seed = {}) {
    if (context_.format == Format::junit) {
      const std::string counts =
          fmt::format(R"(name="tilebase.{}" tests="{}" failures="{}" errors="{}")",
                      context_.arguments.command.name, case_names_.size(), failures_, errors_);
      out() += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
      out() += fmt::format("<testsuites {0}>\n  <testsuite {0} skipped=\"0\">\n", counts);
      if (seed) {
        out() +=
            fmt::format("    <properties><property name=\"seed\" value=\"{}\"/></properties>\n",
                        xml_text(*seed));
      }
      out().append(cases_).append("  </testsuite>\n</testsuites>\n");
    }
  }

  /// Notes which fields a record has. For a board, it throws InputError if one cannot be copied
  /// exactly.
  void see(const KeptFields& fields, bool is_of_a_board) {
    for (std::size_t i = 0; i < std::min(fields.size(), names_.size()); ++i) {
      was_found_[i] = was_found_[i] || fields[i].has_value();
      if (is_of_a_board && context_.format == Format::json && fields[i] &&
          valid_utf8(fields[i]->text) != fields[i]->text) {
        throw InputError(
            ErrorCode::not_utf8,
            echo(names_[i]) + " is not UTF-8 text, so JSON cannot hold it; save the file as UTF-8");
      }
    }
  }

  void note_absent() const {
    for (std::size_t i = 0; has_keys() && i < names_.size(); ++i) {
      if (!was_found_[i]) {
        note(fmt::format("--keep names {}, but no record has such a field", echo(names_[i])));
      }
    }
  }

 private:
  struct Failure {
    const std::string& message;
    std::size_t columns;
    const Board* board;
    const Board* goal;

    void fields(auto& f) const {
      for (std::size_t column = 0; f.medium == Medium::csv && column < columns; ++column) {
        f("", column == 0 ? "error" : "");
      }
      if (f.medium == Medium::json && board != nullptr) {
        f("board", *board);
        f("goal", *goal);
        f("solvable", is_solvable(*board, *goal));
        f("distance", std::optional<int>());
      }
      f.medium == Medium::json ? f("error", message) : void();
    }
  };

  [[nodiscard]] bool has_keys() const {
    return context_.format == Format::json || context_.format == Format::csv;
  }

  template <Medium Written>
  void write(std::string& text, const auto& report, const KeptFields& kept) const {
    LineWriter<Written> writer(context_);
    report.fields(writer);
    add_metric(writer, metric_);
    for (std::size_t i = 0; i < kept_keys_.size(); ++i) {
      writer.add_copy(kept_keys_[i], i < kept.size() ? kept[i] : std::nullopt);
    }
    writer.end_line(text);
  }

  const Context& context_;
  Metric metric_ = in_notation(context_.metric, context_.notation);
  std::string columns_;
  std::vector<std::string> keys_;
  std::vector<std::string> names_;
  std::vector<std::string> kept_keys_;
  std::vector<bool> was_found_;
  bool has_begun_ = false;
  bool has_text_ = false;
  std::mutex mutex_;  ///< Guards the members below, which are JUnit's.
  std::set<std::string> case_names_;
  std::uint64_t failures_ = 0;
  std::uint64_t errors_ = 0;
  std::string cases_;
};

}  // namespace tilebase::cli
