#pragma once

#include "answering/batch.hpp"

namespace tilebase::cli {

/// Reads "2-17" or "3". Throws InputError.
FieldRange parse_fields(std::string_view text);

inline constexpr Option file_option{
    .name = "file",
    .value = "FILE",
    .help = "Read boards from FILE, or from standard input for -. May be repeated.",
    .letter = "f",
    .repeats = true};
inline constexpr Option pairs_option{"pairs", "", "The boards alternate start and goal."};
inline constexpr Option fields_option{
    .name = "fields",
    .value = "A-B",
    .help = "The board is fields A to B of each line, counted from 1.",
    .check = [](std::string_view text) { parse_fields(text); }};

/// Adds the options that say how the boards to be answered are laid out.
Options with_layout_options(Options options);

/// Answers the boards in the arguments and then the files. With neither, it reads standard input.
Exit answer_boards(Context& context, Answerer answerer);

/// Reads the boards that a command takes as arguments, and gives each its goal. It is for commands
/// that cannot go on without all of them, so it throws InputError for the first that is bad.
std::vector<InputBoard> read_all(const Context& context, std::span<const std::string> texts,
                                 KeptColumns& kept);

}  // namespace tilebase::cli
