#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <re2/re2.h>
#include <sys/stat.h>
#include <unistd.h>

#include "answering/context.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/shared_options.hpp"
#include "tilebase/os/descriptor.hpp"
#include "tilebase/os/paths.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {

inline constexpr Option replace_option{
    "force", "", "Replace the output file even if tilebase did not write it."};

/// An OutputKind is a format that tilebase writes to files.
struct OutputKind {
  std::string_view name;
  std::string_view extensions;  ///< With bars between, and the usual one first.
  /// A pattern that is found near the start of such a file, as every release writes it.
  std::string_view signature;
};

inline constexpr OutputKind svg_kind{
    "SVG", ".svg",
    R"(^<svg xmlns=.* font-family="Helvetica, Arial, sans-serif" role="img">\n<title>.*\n<rect x="0\.0" y="0\.0" )"};

inline constexpr OutputKind dot_kind{
    "Graphviz DOT", ".dot|.gv",
    R"(^digraph search \{\n  graph \[label=.*, bgcolor=white, ordering=out, pad=0\.2\];\n)"};

inline constexpr OutputKind details_kind{
    "JSON Lines", ".jsonl|.ndjson|.json",
    R"(^\{"name":.*,"board":"[^"]*","distance":\w+,"verdict":"[a-z-]+","length":\w+,"seconds":)"};

inline constexpr OutputKind page_kind{
    "a web page", ".html|.htm",
    R"((?s)^<!doctype html>.* content="default-src 'none'; .*<title>Sliding-tile explorer</title>)"};

inline constexpr OutputKind tree_page_kind{
    "the page of a search", page_kind.extensions,
    R"((?s)^<!doctype html>.* content="default-src 'none'; .*<title>Search, step by step</title>)"};

inline constexpr OutputKind module_kind{"a JavaScript module", ".mjs",
                                        "^// This module of tilebase gives optimal answers "};

/// Returns the canonical path at which the file is, or would be made.
inline fs::path place_of(const fs::path& path) {
  std::error_code unknown;
  return fs::weakly_canonical(behind_links(path), unknown);
}

/// Tells whether the file is the database or one that SQLite keeps beside it, even if not yet made.
inline bool belongs_to_database(const fs::path& file, const fs::path& database) {
  const fs::path place = place_of(file);
  std::error_code missing;
  return fs::equivalent(file, database, missing) ||
         std::ranges::any_of(std::array{"", "-journal", "-wal", "-shm"}, [&](const char* suffix) {
           return !place.empty() && place == (place_of(database) += suffix);
         });
}

[[noreturn]] inline void refuse_to_replace(const fs::path& file, std::string_view named_by,
                                           std::string_view role) {
  throw OutputError(fmt::format("{} names {}, which is {} and was left alone", named_by,
                                printable(file.string()), role));
}

/// Throws OutputError if the file is a database, under any of its names.
inline void refuse_a_database(const CommandLine& arguments, const fs::path& file,
                              std::string_view named_by) {
  const auto database = database_path(arguments);
  if (is_sqlite_file(file) || (database && belongs_to_database(file, *database))) {
    refuse_to_replace(file, named_by, "a database");
  }
}

inline void refuse_another_format(const fs::path& file, std::string_view named_by,
                                  const OutputKind& kind) {
  constexpr std::string_view formats =
      ".svg|.svgz|.dot|.gv|.html|.htm|.mjs|.js|.json|.jsonl|.ndjson|.csv|.tsv|.xml|.yaml|.yml|"
      ".toml|.png|.jpg|.jpeg|.gif|.webp|.bmp|.tif|.tiff|.pdf|.ps|.eps|.tex|.md|.docx|.pptx|.xlsx|"
      ".zip|.gz";
  const std::string extension = lowercase(file.extension().string());
  if (is_any(extension, formats) && !is_any(extension, kind.extensions)) {
    throw InputError(fmt::format("{} writes {}, so give it a name that ends in {}, and not {}",
                                 named_by, kind.name, split(kind.extensions, '|').front(),
                                 extension));
  }
}

inline bool is_of_kind(const fs::path& file, const OutputKind& kind) {
  constexpr std::size_t longest_start = 1U << 18U;  // A line of --details may hold a huge board.
  std::string start(longest_start, '\0');
  start.resize(std::ifstream(file, std::ios::binary).read(start.data(), longest_start).gcount());
  return RE2::PartialMatch(start, RE2(std::string(kind.signature), RE2::Latin1));
}

/// A name such as /dev/stderr stands for a descriptor, even if that is open on a plain file.
inline bool is_a_stream(const std::string& name) {
  std::error_code unknown;
  return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
         name.starts_with("/proc/") ||
         (fs::exists(name, unknown) && !fs::is_regular_file(name, unknown));
}

/// Makes an empty file in the target's folder, where a rename can put it in place in one step.
inline std::pair<Descriptor, std::string> file_beside(const fs::path& target) {
  std::string name = target.parent_path() / ".tilebase-XXXXXX";
  Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  return {std::move(file), name};
}

/// Gives the file the owner and the mode of the one that it replaces, or else the usual mode.
inline void take_rights_of(const fs::path& target, const Descriptor& file) {
  struct stat old{};
  if (stat(target.c_str(), &old) == 0) {
    std::ignore = fchown(file.number(), geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
  } else {
    const mode_t mask = umask(0);
    umask(mask);
    old.st_mode = DEFFILEMODE & ~mask;
  }
  fchmod(file.number(), old.st_mode & ACCESSPERMS);
}

/// An OutputFile appears whole, at `finish`, or not at all. It never replaces a database, and
/// without --force no file but an empty one or an earlier output of its kind. "-" is standard
/// output, and a device or a pipe is written as it is. Its calls throw OutputError.
class OutputFile {
 public:
  /// Checks all that it can before any work is done. `named_by` is the option or the command.
  /// Throws InputError if the extension is that of another format.
  OutputFile(const CommandLine& arguments, std::string name, std::string named_by,
             const OutputKind& kind)
      : name_(std::move(name)),
        named_by_(std::move(named_by)),
        kind_(&kind),
        is_forced_(arguments.has(replace_option)) {
    if (name_ == "-") {
      return;
    }
    refuse_a_database(arguments, name_, named_by_);
    refuse_another_format(name_, named_by_, kind);
    if (is_open_as(name_, STDOUT_FILENO)) {
      name_ = "-";
    } else if (name_.empty() || is_a_stream(name_)) {
      draft_ = Descriptor(open(name_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    } else {
      target_ = place_of(name_);
      target_.empty() ? refuse_to_write(name_) : void();
      require_replaceable();
      auto [draft, its_name] = file_beside(target_);
      draft_ = std::move(draft);
      std::ignore = draft_.is_open() ? unlink(its_name.c_str()) : 0;
    }
    if (name_ != "-" && !draft_.is_open()) {
      refuse_to_write(name_);
    }
  }

  [[nodiscard]] const std::string& name() const { return name_; }

  void append(std::string_view text) const {
    if (draft_.is_open()) {
      write_to(draft_.number(), text, name_);
    } else {
      out() += text;
    }
  }

  void finish(std::string_view last_text = "") const {
    append(last_text);
    if (target_.empty()) {
      return;
    }
    if (real_path(target_.parent_path()) != target_.parent_path()) {
      throw OutputError(fmt::format("the folder of {} was moved during the run", printable(name_)));
    }
    require_replaceable();  // The user may have saved something there meanwhile.
    const auto [file, its_name] = file_beside(target_);
    if (!file.is_open()) {
      refuse_to_write(name_);
    }
    try {
      std::string piece(full_buffer, '\0');
      ssize_t length = 0;
      for (off_t done = 0; (length = pread(draft_.number(), piece.data(), piece.size(), done)) > 0;
           done += length) {
        write_to(file.number(), std::string_view(piece).substr(0, length), name_);
      }
      take_rights_of(target_, file);
      if (length < 0 || fsync(file.number()) != 0 ||
          rename(its_name.c_str(), target_.c_str()) != 0) {
        refuse_to_write(name_);
      }
    } catch (const OutputError&) {
      unlink(its_name.c_str());
      throw;
    }
  }

 private:
  void require_replaceable() const {
    std::error_code missing;
    if (!fs::exists(target_, missing)) {
      return;
    }
    if (!is_forced_ && !fs::is_empty(target_, missing) && !is_of_kind(target_, *kind_)) {
      throw OutputError(
          fmt::format("{} names {}, which is not {} that tilebase wrote, and was left alone; "
                      "--force replaces it",
                      named_by_, printable(name_), kind_->name));
    }
    if (access(target_.c_str(), W_OK) != 0) {
      refuse_to_write(name_);
    }
  }

  std::string name_;
  std::string named_by_;
  const OutputKind* kind_;
  bool is_forced_;
  fs::path target_;   ///< It has no link in it, and is empty for a stream.
  Descriptor draft_;  ///< A file with no name, so nothing is left however we end.
};

inline bool reads_standard_input(const CommandLine& arguments) {
  const auto files = arguments.all(file_option);
  return (files.empty() && arguments.operands.empty()) || std::ranges::count(files, "-") > 0 ||
         std::ranges::count(arguments.operands, "-") > 0;
}

/// Throws OutputError if the file is an input, under any of its names.
inline void refuse_an_input(const CommandLine& arguments, const fs::path& file,
                            std::string_view named_by) {
  std::error_code missing;
  const auto is_that_file = [&](auto& name) { return fs::equivalent(file, name, missing); };
  if (fs::is_regular_file(file, missing) &&
      ((reads_standard_input(arguments) && is_open_as(file, STDIN_FILENO)) ||
       std::ranges::any_of(arguments.all(file_option), is_that_file) ||
       std::ranges::any_of(arguments.operands, is_that_file))) {
    refuse_to_replace(file, named_by, "an input");
  }
}

/// Returns the file that the option names, if it was given. It may not be an input.
inline std::optional<OutputFile> output_file(const CommandLine& arguments, const Option& option,
                                             const OutputKind& kind) {
  const std::string flag = fmt::format("--{}", option.name);
  if (const auto name = arguments.text(option)) {
    std::error_code missing;
    const auto is_that_file = [&](auto& word) { return fs::equivalent(*name, word, missing); };
    if (!is_a_stream(*name) && std::ranges::any_of(arguments.program, is_that_file)) {
      refuse_to_replace(*name, flag, "a part of the command");
    }
    if (name != "-") {
      refuse_an_input(arguments, *name, flag);
    }
    return OutputFile(arguments, *name, flag, kind);
  }
  arguments.note_unused({&replace_option}, "without " + flag);
  return std::nullopt;
}

/// Refuses a run like `-f boards.txt >> boards.txt`, which would read its own answers without end.
inline void refuse_output_into_inputs(const CommandLine& arguments) {
  for (const std::string& file : arguments.all(file_option)) {
    refuse_output_into(file, "an input");
  }
  if (reads_standard_input(arguments)) {
    refuse_output_into("/dev/stdin", "an input");
  }
}

}  // namespace tilebase::cli
