#pragma once

#include <string>
#include <string_view>

namespace tilebase {

/// Folds what word processors and input methods produce (full-width digits and punctuation, curly
/// quotes, dashes, odd spaces, box drawing) into ASCII. Letters of other scripts stay.
/// Throws InputError if the text is not UTF-8.
std::string plain_text(std::string_view text);

}  // namespace tilebase
