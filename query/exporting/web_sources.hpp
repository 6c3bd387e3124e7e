#pragma once

#include <string_view>

namespace tilebase::cli {

// CMake makes these from the files in web/, as cmake/web.cmake describes.

/// This is the page with its styles, and "{{script}}" where its script belongs.
extern const std::string_view page_markup;

/// Each of these has "{{table}}" where its table belongs.
extern const std::string_view page_script;
extern const std::string_view module_script;

}  // namespace tilebase::cli
