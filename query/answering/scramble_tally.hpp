#pragma once

#include <cstdint>
#include <string>

#include <fmt/format.h>

#include "answering/lookup.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {

/// A ScrambleTally shows how much nearer scrambles are than their number of moves.
class ScrambleTally {
 public:
  explicit ScrambleTally(std::uint64_t moves) : moves_(moves) {}

  void add(const Bounds& bounds) {
    ++boards_;
    nearer_ += bounds.found_moves.size() < moves_ ? 1 : 0;
    lower_sum_ += bounds.lower_bound;
    upper_sum_ += bounds.upper_bound();
  }

  /// Words the tally. It may have only the first boards of all that were drawn.
  [[nodiscard]] std::string text(std::uint64_t drawn) const {
    const auto mean = [&](std::int64_t sum) {
      return fmt::format("{:.1f}", static_cast<double>(sum) / static_cast<double>(boards_));
    };
    const bool is_proved = lower_sum_ == upper_sum_;
    const std::string scrambles =
        (boards_ < drawn ? "the first " : "") + counted(boards_, "scramble");
    const std::string distance =
        is_proved ? mean(lower_sum_)
                  : fmt::format("from {} to {}", mean(lower_sum_), mean(upper_sum_));
    return fmt::format("of {} of {}, {} {}nearer than that, and the mean distance is {}", scrambles,
                       counted(moves_, "move"),
                       with_commas(nearer_) + (nearer_ == 1 ? " is" : " are"),
                       is_proved ? "" : "known to be ", distance);
  }

 private:
  std::uint64_t moves_;
  std::uint64_t boards_ = 0;
  std::uint64_t nearer_ = 0;
  std::int64_t lower_sum_ = 0;
  std::int64_t upper_sum_ = 0;
};

}  // namespace tilebase::cli
