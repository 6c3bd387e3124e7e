#pragma once

#include "answering/kept.hpp"

namespace tilebase::cli {

// The commands that take boards share these options, which say how the boards are laid out.

/// Reads "2-17" or "3". Throws InputError.
FieldRange parse_fields(std::string_view text);

inline constexpr Option pairs_option{"pairs", "", "The boards alternate start and goal."};
inline constexpr Option fields_option{
    .name = "fields",
    .value = "A-B",
    .help = "The board is fields A to B of each line, counted from 1.",
    .check = [](std::string_view text) { parse_fields(text); }};

inline constexpr Option board_field_option{"board-field", "FIELD",
                                           "The field of each record that holds its board."};
inline constexpr Option goal_field_option{"goal-field", "FIELD",
                                          "The field of each record that holds its goal."};

Options with_layout_options(Options options);

/// Notes the options of reading that a run with no boards was given. `when` says what it lacks.
void note_no_input(const Arguments& arguments, std::string_view when = "without -f");

ReadOptions layout_of(const Context& context, const KeptColumns& kept);

}  // namespace tilebase::cli
