// All that the library needs of Unicode's tables. unicode.cpp takes it from utf8proc, and the
// WebAssembly build from JavaScript, which has the tables already.
#pragma once

#include <string>

namespace tilebase {

/// Tells whether the character's category is Cc or Cf, neither of which can be seen.
bool is_control_or_format(char32_t code);

/// Returns UTF-8 text in the form NFKC, without the characters that are ignorable by default. A
/// word also loses its case and its accents. In other text, what looks like an ASCII mark becomes
/// that.
std::string folded(const std::string& text, bool is_word);

}  // namespace tilebase
