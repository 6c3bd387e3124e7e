#include "answering/sampling.hpp"

#include <fmt/format.h>

#include "tilebase/support/ranges.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase::cli {

std::uint64_t seed_of(const Arguments& arguments) {
  return seed_from(arguments.text(seed_option).value_or("1"));
}

DistanceRange parse_distances(std::string_view text) {
  const auto ends = split(text, '-');
  const auto least = whole_number(trimmed(ends.front()));
  const auto most = whole_number(trimmed(ends.back()));
  if (ends.size() > 2 || !least || !most || *least > *most || *most > largest_distance) {
    throw InputError(fmt::format("--distance takes N or A-B, rising and up to {}, not {}",
                                 largest_distance, echo(text)));
  }
  return {.least = static_cast<int>(*least), .most = static_cast<int>(*most)};
}

std::vector<DistanceRange> parse_distance_list(std::string_view text) {
  auto list = each_of(split(text, ','), parse_distances);
  if (const auto shared = first_shared_distance(list)) {
    throw InputError(fmt::format("--distance names {} twice", *shared));
  }
  return list;
}

}  // namespace tilebase::cli
