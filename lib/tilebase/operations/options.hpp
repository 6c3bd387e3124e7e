// The options that several operations share.
#pragma once

#include "tilebase/operations/arguments.hpp"
#include "tilebase/support/ranges.hpp"
#include "tilebase/tilebase.hpp"

namespace tilebase {

inline constexpr std::array<std::string_view, 3> goal_choices{"blank-last", "blank-first",
                                                              "spiral"};
inline constexpr Option goal_option{
    "goal", "GOAL", "A board, or blank-last (the default), blank-first or spiral (or snail).",
    goal_choices};
inline constexpr Option size_option =
    read_by<Shape::parse>({"size", "RxC", "Rows and columns, as in 3x4."});
inline constexpr Option blank_option{"blank", "SYMBOL", "Read this symbol as the blank."};
inline constexpr Option column_major_option{"column-major", "", "Read boards column by column."};

inline ReadOptions read_options(const Arguments& given) {
  return {.size = given.parsed(size_option, Shape::parse),
          .blank = given.text(blank_option).value_or(""),
          .column_major = given.has(column_major_option)};
}

inline constexpr Option notation_option{
    "notation", "NAME",
    "What a move names: the blank's direction (the default), the tile's direction, or the tile.",
    notation_names};

inline Notation notation_of(const Arguments& given) {
  return given.choice(notation_option, Notation::blank);
}

inline constexpr std::array<std::string_view, 3> metric_choices{"single-tile", "multi-tile",
                                                                "tile-number"};
inline constexpr Option metric_option = read_by<Metric::parse>(
    {"metric", "METRIC",
     "What a move costs: single-tile (1, the default), multi-tile (1 for tiles that slide "
     "together), tile-number, tiles:5,1,1,2,... or directions:U1,D3,L2,R2.",
     metric_choices});

/// Turns a metric's directions from the blank's into those of the notation, or back.
inline Metric in_notation(const Metric& metric, Notation notation) {
  return notation == Notation::tile ? metric.reversed() : metric;
}

inline Metric metric_of(const Arguments& given) {
  return in_notation(given.parsed(metric_option, Metric::parse).value_or(Metric()),
                     notation_of(given));
}

/// Tells whether the notation has an effect by way of the metric.
inline bool notation_shapes_metric(const Arguments& given) {
  return metric_of(given) != metric_of(given).reversed();
}

inline constexpr Option threads_option =
    number_option("threads", "Use at most N threads. By default, one for each core.", 1, 1024);

inline int threads_of(const Arguments& given) {
  return static_cast<int>(given.number(threads_option).value_or(available_cores()));
}

inline constexpr Option seed_option{
    "seed", "TEXT",
    "A number or any text. It chooses the boards, alike on every platform. By default 1."};

inline std::uint64_t seed_of(const Arguments& given) {
  return seed_from(given.text(seed_option).value_or("1"));
}

inline constexpr Option timeout_option{"timeout", "SECONDS",
                                       "The longest search for one board. By default none up to 12 "
                                       "cells and on 4x4 without costs, and 10 elsewhere."};
inline constexpr Option max_nodes_option{
    "max-nodes", "N",
    "End a search after N boards, with both bounds. It takes the place of the default timeout, "
    "and gives the same result on every run."};

/// Returns what the options allow the search for one board, with no default.
inline Effort effort_of(const Arguments& given) {
  return {.max_nodes = given.number(max_nodes_option).value_or(no_node_limit),
          .timeout = given.seconds(timeout_option)};
}

/// Names the limit that ended such a search.
inline std::string name_of_limit(const Arguments& given) {
  const std::string time = given.spell(timeout_option);
  if (given.has(max_nodes_option)) {
    return (given.has(timeout_option) ? time + " or " : "") + given.spell(max_nodes_option);
  }
  return given.has(timeout_option) ? time : "the default " + time;
}

/// Reads "12" or "8-20", and returns nothing unless it rises and lies from `least` to `most`.
inline std::optional<std::pair<std::uint64_t, std::uint64_t>> whole_range(std::string_view text,
                                                                          std::uint64_t least,
                                                                          std::uint64_t most) {
  const auto ends = split(text, '-');
  const auto first = whole_number(trimmed(ends.front()));
  const auto last = whole_number(trimmed(ends.back()));
  if (ends.size() > 2 || !first || !last || *first < least || *first > *last || *last > most) {
    return std::nullopt;
  }
  return std::pair(*first, *last);
}

/// Reads distances or ranges with commas between. Throws Unfit.
inline std::vector<DistanceRange> parse_ranges(std::string_view list) {
  return each_of(split(list, ','), [](std::string_view text) {
    const auto range = whole_range(text, 0, max_moves);
    return range ? DistanceRange{static_cast<int>(range->first), static_cast<int>(range->second)}
                 : throw Unfit(fmt::format("N or A-B, rising and up to {}", max_moves));
  });
}

}  // namespace tilebase
