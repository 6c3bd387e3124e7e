#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "answering/context.hpp"

namespace tilebase::cli {

// No output may replace an input or the database, under any of its names. These functions check
// that before any work is done, and throw OutputError.

/// Refuses a file that is a database. `named_by` is the option or the command that would write it.
void refuse_a_database(const Context& context, const std::filesystem::path& file,
                       std::string_view named_by);

/// Returns the file that an option names for writing, if the option was given. A relative name
/// is taken from `folder`.
std::optional<std::string> output_file(const Context& context, const Option& option,
                                       const std::filesystem::path& folder = {});

struct PictureKind {
  std::string_view name;
  std::array<std::string_view, 2> extensions;
};

inline constexpr PictureKind svg_kind{"SVG", {".svg", ".html"}};
inline constexpr PictureKind dot_kind{"Graphviz DOT", {".dot", ".gv"}};

/// Works as `output_file` does, and warns if the file's extension promises another kind of content.
std::optional<std::string> picture_file(const Context& context, const Option& option,
                                        const PictureKind& kind);

/// Refuses a run like `-f boards.txt >> boards.txt`, which would read its own answers without end.
void refuse_output_into_inputs(const Arguments& arguments);

}  // namespace tilebase::cli
