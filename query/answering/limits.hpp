#pragma once

#include "cli/arguments.hpp"

namespace tilebase::cli {

inline constexpr Option effort_option{
    "max-nodes", "N",
    "End a search after N boards, with both bounds. It takes the place of the default --timeout, "
    "and gives the same result on every run."};
inline constexpr Option search_timeout_option{"timeout", "SECONDS",
                                              "The longest search for one board. By default none "
                                              "up to 12 cells and on 4x4, and 10 elsewhere."};

/// Limits hold what --timeout and --max-nodes allow the search for one board.
class Limits {
 public:
  explicit Limits(const Arguments& arguments);

  [[nodiscard]] bool are_given() const { return given_.is_limited(); }

  /// Returns the given limits, and no default. Like the next, it shows a long search's bound.
  [[nodiscard]] const Effort& given() const { return given_; }

  [[nodiscard]] Effort for_board(Shape shape, int threads = 1) const;

  /// Names the limit that ended a search, for a note.
  [[nodiscard]] std::string name() const;

 private:
  Effort given_;
};

/// Notes the limits that had no effect, given the longest that an answer could take.
void note_unused_limits(const Arguments& arguments, Latency longest);

/// Does the same for one size. No limit bounds the making of a table that is needed whole.
inline void note_unused_limits(const Arguments& arguments, Shape only,
                               bool needs_whole_table = false) {
  const Latency latency = latency_of(only);
  note_unused_limits(arguments,
                     needs_whole_table && latency == Latency::bounded ? Latency::instant : latency);
}

}  // namespace tilebase::cli
