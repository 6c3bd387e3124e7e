#pragma once

// These functions find the part of a text that it sets apart as its answer, as language models do.
// They take text from `folded_output`.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

/// Returns what follows a model's <think> block, or all the text if it has none.
std::string_view without_thoughts(std::string_view text);

/// Returns the parts that the text marks as its answer, in order: what stands in tags such as
/// <answer> or in \boxed{}, and what follows the last "answer:".
std::vector<std::string_view> marked_answers(std::string_view text);

/// Returns the line that takes back the marked part of a text, such as "actually, it is uldr".
std::optional<std::string_view> correction_after(std::string_view part, std::string_view text);

/// Returns the text with LaTeX's arrows as characters, and without its fonts or any check marks.
std::string without_markup(std::string_view text);

/// Returns what is in the text's only code fence, if the text ends with that.
std::optional<std::string_view> closing_code_fence(std::string_view text);

}  // namespace tilebase
