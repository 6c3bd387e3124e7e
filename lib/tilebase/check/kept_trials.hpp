#pragma once

#include <map>

#include "tilebase/check/conventions.hpp"
#include "tilebase/support/ranges.hpp"

namespace tilebase {

/// KeptTrials holds the evidence of a run in bounded memory: its failures, its first passes, and
/// its deepest pass. What is kept depends on the trials' places in the run, and not on when they
/// came.
class KeptTrials {
 public:
  void add(std::size_t place, const Trial& trial) {
    if (has_passed(trial) && place >= most_passes) {
      if (!deepest_ || trial.grade.distance > deepest_->grade.distance) {
        deepest_ = lightened(trial, false);
      }
      return;
    }
    const bool needs_text = !has_passed(trial) || place < most_passes_with_text;
    bytes_ += size_of(trials_.emplace(place, lightened(trial, needs_text)).first->second);
    while (!trials_.empty() && (bytes_ > most_bytes || trials_.rbegin()->first >= first_dropped_)) {
      const auto last = trials_.extract(std::prev(trials_.end()));
      bytes_ -= size_of(last.mapped());
      first_dropped_ = std::min(first_dropped_, last.key());
    }
  }

  [[nodiscard]] std::vector<Trial> trials() const {
    auto all = each_of(trials_, [](const auto& placed) { return placed.second; });
    if (deepest_) {
      all.push_back(*deepest_);
    }
    return all;
  }

  [[nodiscard]] bool has_every_failure() const { return first_dropped_ == no_place; }

 private:
  static constexpr std::size_t most_passes = 1000;
  static constexpr std::size_t most_passes_with_text = 64;
  static constexpr std::size_t most_bytes = std::size_t{64} << 20U;
  static constexpr std::size_t no_place = std::numeric_limits<std::size_t>::max();

  static Trial lightened(const Trial& trial, bool needs_text) {
    constexpr std::size_t longest_answer = 10'000;
    const Claim& claim = trial.claim;
    Trial light{.board = trial.board, .claim = without_text(claim), .grade = trial.grade};
    light.claim.answer = needs_text && claim.answer.size() <= longest_answer ? claim.answer : "";
    light.claim.text = needs_text ? claim.text : "";
    light.claim.fault = claim.fault;
    return light;
  }

  static std::size_t size_of(const Trial& trial) {
    return sizeof trial + trial.claim.moves.size() + trial.claim.answer.size() +
           trial.claim.text.size();
  }

  std::map<std::size_t, Trial> trials_;
  std::optional<Trial> deepest_;
  std::size_t bytes_ = 0;
  std::size_t first_dropped_ = no_place;
};

}  // namespace tilebase
