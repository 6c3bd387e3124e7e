#include "tilebase/store/needs.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <sys/resource.h>

#include "tilebase/os/os.hpp"
#include "tilebase/support/text.hpp"

namespace tilebase {
namespace {

std::uint64_t memory_for_this_process() {
  std::uint64_t bytes = os::available_memory().value_or(std::numeric_limits<std::uint64_t>::max());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
      bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    }
  }
  return bytes;
}

void require_enough(std::uint64_t needed, std::uint64_t available, std::string_view what) {
  if (available < needed) {
    throw sqlite::Failure(sqlite::Failure::Cause::system,
                          fmt::format("the build needs {} {}, and only {} can be had",
                                      in_megabytes(needed), what, in_megabytes(available)));
  }
}

}  // namespace

BuildNeeds needs_of(const Plan& plan) {
  BuildNeeds needs;
  for (const auto& [goal, kind] : plan.tables) {
    if (kind == TableChange::Kind::kept) {
      continue;
    }
    const Description description = describe_table(goal);
    const bool is_spooled = plan.way != Plan::Way::create;
    const bool is_new = kind == TableChange::Kind::added || plan.way == Plan::Way::replace;
    needs.disk_bytes += ((is_spooled ? 1 : 0) + (is_new ? 1 : 0)) * description.bytes();
    needs.memory_bytes =
        std::max<std::uint64_t>(needs.memory_bytes, memory_to_compute(description));
  }
  return needs;
}

void require_room(const BuildNeeds& needs, const std::filesystem::path& folder) {
  require_enough(needs.memory_bytes, memory_for_this_process(), "of memory");
  std::error_code unknown;
  if (const auto space = std::filesystem::space(folder, unknown); !unknown) {
    require_enough(needs.disk_bytes, space.available, "on the disk");
  }
}

}  // namespace tilebase
