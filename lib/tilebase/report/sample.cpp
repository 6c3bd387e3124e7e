#include "tilebase/report/sample.hpp"

#include <fmt/format.h>

#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

/// `which` says where the boards were sought, and may be empty.
void warn_of_shortage(const Sample& sample, DrawCount drawn, std::string_view which) {
  const bool is_short = !sample.all && drawn.boards < sample.options.count;
  if (drawn.boards == 0 && drawn.is_every_one) {
    sample.warn(fmt::format("there are 0 such boards{}", which));
  } else if (is_short && drawn.is_every_one) {
    sample.warn(fmt::format("only {} such {}{}; here is every one", with_commas(drawn.boards),
                            drawn.boards == 1 ? "board exists" : "boards exist", which));
  } else if (is_short) {
    sample.warn(fmt::format("only {}{} could be found", counted(drawn.boards, "board"), which));
  }
}

}  // namespace

void Sample::draw(const Oracle& oracle, std::optional<DistanceRange> distances,
                  const std::function<void(const DrawnBoard&)>& visit) const {
  const std::string which = distances ? where(*distances) : "";
  if (distances && !all) {
    bool is_first = true;
    const auto pass_on = [&](const DrawnBoard& next) {
      if (std::exchange(is_first, false) && !next.is_uniform) {
        warn("boards" + which +
             " are too costly to draw uniformly; these favour the ones that are easy to prove");
      }
      visit(next);
    };
    warn_of_shortage(*this, draw_at_distances(oracle, *distances, options, pass_on), which);
    return;
  }
  const auto by_parity = unsolvable ? Population::unsolvable : Population::solvable;
  const Population population = distances ? Population::at_distances(oracle, *distances)
                                          : by_parity(oracle.goal(), oracle.stop());
  if (all && population.size() > most) {
    throw InputError(ErrorCode::too_many,
                     "there are too many such boards: the limit of a list is " + with_commas(most));
  }
  warn_of_shortage(*this, {population.size(), true}, which);
  const auto pass_on = [&](const Board& board) { visit({board}); };
  all ? population.for_each(pass_on) : population.draw(options.count, options.seed, pass_on);
}

void Sample::scramble(const Oracle& oracle, std::uint64_t moves,
                      const std::function<void(const Board&, const Path&)>& visit) const {
  const auto boards = draw_scrambles(oracle.goal(), moves, options, visit, oracle.stop());
  if (boards < options.count) {
    warn("such scrambles gave only " + counted(boards, "different board") + ", so some repeat");
  }
}

std::string where(DistanceRange range) {
  return range.least == range.most ? fmt::format(" at distance {}", range.least)
                                   : fmt::format(" at distances {} to {}", range.least, range.most);
}

}  // namespace tilebase
