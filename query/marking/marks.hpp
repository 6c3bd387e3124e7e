// A submission's marks, in each form in which they are given out.
#pragma once

#include <cmath>
#include <numeric>
#include <ranges>

#include "marking/settings.hpp"

namespace tilebase::cli {

/// Drops the noise of binary fractions, and keeps more digits than any grade book does.
inline double tidy(double score) { return std::round(score * 1e9) / 1e9; }

/// A score that is short of full marks is never shown as full.
inline std::string score_text(double score) {
  return fmt::format("{}", std::floor(tidy(score * 100)) / 100);
}

struct PartMark {
  std::string name;
  double score = 0;
  double max_score;
  std::uint64_t checked = 0;
  std::uint64_t failed = 0;
  std::vector<std::string_view> causes = {};
  std::string note = {};  ///< What a teacher could do about it, or why it did not run.
  std::string feedback = {};

  /// Says why points were lost, if any were.
  [[nodiscard]] std::string loss() const {
    const std::string why = causes.empty() && score < max_score
                                ? fmt::format("{} of {} failed", failed, counted(checked, "board"))
                                : fmt::to_string(fmt::join(causes, ", "));
    return note.empty() ? why : why + " (" + note + ')';
  }

  void fields(auto& f) const {
    f("name", name);
    f("score", tidy(score));
    f("max_score", max_score);
    f("checked", checked);
    f("failed", failed);
    f("causes", causes);
  }
};

struct Marks {
  std::string name;
  std::string seed;
  std::vector<PartMark> parts;

  [[nodiscard]] double sum_of(double PartMark::* number) const {
    const auto numbers = each_of(parts, number);
    return tidy(std::reduce(numbers.begin(), numbers.end()));
  }

  /// Says in one line where points were lost. Parts with the same cause are named together.
  [[nodiscard]] std::string note() const {
    std::vector<std::string> losses;
    for (const PartMark& part : parts) {
      const std::string why = part.loss();
      auto alike = parts | std::views::filter([&](auto& other) { return other.loss() == why; });
      if (!why.empty() && &alike.front() == &part) {
        auto names = alike | std::views::transform(&PartMark::name);
        losses.push_back(fmt::format("{}: {}", fmt::join(names, ", "), why));
      }
    }
    return printable(fmt::to_string(fmt::join(losses, "; ")));
  }

  /// Tells a student who lost points how the options in the advice are given.
  [[nodiscard]] std::string postscript() const {
    const std::string text = fmt::format(
        "A file {} beside your program can say how it is run and read, with lines such as {}. It "
        "takes {}. Any other option that is named above is for your teacher to set.",
        own_file, as_toml(notation_option, "tile"),
        fmt::join(each_of(own_keys(), &Option::name), ", "));
    return note().empty() ? "" : wrapped(text, 0, 0);
  }

  /// It leaves out the seed, which a teacher may mean to use again.
  [[nodiscard]] std::string feedback() const {
    std::string text =
        fmt::format("Marks for {}: {} of {} points\n", printable(name),
                    score_text(sum_of(&PartMark::score)), sum_of(&PartMark::max_score));
    for (const PartMark& part : parts) {
      const auto same = std::ranges::find(parts, part.feedback, &PartMark::feedback);
      text += fmt::format("\n== {}: {} of {} ==\n\n{}", printable(part.name),
                          score_text(part.score), part.max_score,
                          &*same == &part || part.causes.empty()
                              ? part.feedback
                              : fmt::format("The same as for {}.\n", printable(same->name)));
    }
    return text + (postscript().empty() ? "" : '\n' + postscript());
  }

  void fields(auto& f) const {
    f("name", name);
    f("score", sum_of(&PartMark::score));
    f("max_score", sum_of(&PartMark::max_score));
    add_seed(f, seed);
    if (f.medium == Medium::json) {
      f("parts", parts);
    } else {
      std::ranges::for_each(parts, [&](const PartMark& part) { f(part.name, tidy(part.score)); });
    }
    f("note", note());
  }
};

/// The `results.json` of https://gradescope-autograders.readthedocs.io/en/latest/specs/. Gradescope
/// would take the top `output` for HTML, unless it is told that it is text.
struct GradescopeResults {
  const Marks& marks;

  struct Test {
    const PartMark& part;

    void fields(auto& f) const {
      f("name", part.name);
      f("score", tidy(part.score));
      f("max_score", part.max_score);
      f("output", part.feedback);
    }
  };

  struct Extra {
    const std::string& seed;

    void fields(auto& f) const { add_seed(f, seed); }
  };

  void fields(auto& f) const {
    f("score", marks.sum_of(&PartMark::score));
    f("output", marks.postscript());
    f("output_format", "text");
    f("test_output_format", "text");
    f("extra_data", Extra{marks.seed});
    f("tests", each_of(marks.parts, [](const PartMark& part) { return Test{part}; }));
  }
};

}  // namespace tilebase::cli
