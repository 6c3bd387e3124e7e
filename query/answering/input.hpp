#pragma once

#include "answering/batch.hpp"
#include "answering/layout.hpp"

namespace tilebase::cli {

inline constexpr Option file_option{
    .name = "file",
    .value = "FILE",
    .help = "Read boards from FILE, or from standard input for -. May be repeated.",
    .letter = "f",
    .repeats = true};

/// Answers the boards in the arguments and then the files. With neither, it reads standard input.
Exit answer_boards(Context& context, Answerer answerer);

}  // namespace tilebase::cli
