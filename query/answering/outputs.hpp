#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "answering/context.hpp"

namespace tilebase::cli {

// No output may replace an input or the database. These are asked before any work is done, and
// throw OutputError. A file is recognised under any of its names.

/// The file that an option names for writing, if it was given.
std::optional<std::string> output_file(const Context& context, const Option& option);

struct PictureKind {
  std::string_view name;
  std::array<std::string_view, 2> extensions;
};

inline constexpr PictureKind svg_kind{"SVG", {".svg", ".html"}};
inline constexpr PictureKind dot_kind{"Graphviz DOT", {".dot", ".gv"}};

/// The same, with a note if the file's extension promises another kind of content.
std::optional<std::string> picture_file(const Context& context, const Option& option,
                                        const PictureKind& kind);

/// With `-f boards.txt >> boards.txt`, the answers would be read as boards without end.
void refuse_output_into_inputs(const Arguments& arguments);

}  // namespace tilebase::cli
