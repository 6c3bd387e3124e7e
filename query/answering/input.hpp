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

/// Joins arguments that are the cells or rows of one board, typed without quotes. Any others are
/// returned as they are.
std::vector<std::string> join_cells(std::span<const std::string> arguments,
                                    const ReadOptions& options);

/// Answers the boards in the arguments and then the files. With neither, it reads standard input.
Exit answer_boards(Context& context, const Answerer& answerer);

/// Visits the boards in these texts and then in the files, each with its goal. It is for commands
/// that cannot go on without all of them, so it throws InputError for the first that is bad.
void read_every_board(const Context& context, std::span<const std::string> texts, KeptColumns& kept,
                      const std::function<void(const InputBoard&)>& visit);

/// Works like `read_every_board`, and throws InputError unless there is just one.
InputBoard read_one_board(const Context& context, std::span<const std::string> texts,
                          KeptColumns& kept);

}  // namespace tilebase::cli
