#include "tilebase/support/unicode.hpp"

#include <cstdlib>
#include <memory>

#include <utf8proc.h>

namespace tilebase {

bool is_control_or_format(char32_t code) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF;
}

std::string folded(const std::string& text, bool is_word) {
  const int options = UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_IGNORE |
                      (is_word ? UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK : UTF8PROC_LUMP);
  utf8proc_uint8_t* result = nullptr;
  utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
               static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, std::free);
  return result != nullptr ? reinterpret_cast<const char*>(result) : throw std::bad_alloc();
}

}  // namespace tilebase
