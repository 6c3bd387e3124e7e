#include "tilebase/os/control_groups.hpp"

#include <fstream>
#include <map>

#include <gtest/gtest.h>
#include <unistd.h>

namespace tilebase::test {
namespace {

/// Returns the cores, the limit of memory and the spare memory under these files, with 0 for none.
std::vector<std::uint64_t> limits_with(const std::string& own_groups,
                                       const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = testing::TempDir() + "groups-" + std::to_string(getpid());
  const auto write = [&](const std::filesystem::path& file, const std::string& text) {
    create_directories(file.parent_path());
    std::ofstream(file) << text << '\n';
  };
  write(root / "proc/self/cgroup", own_groups);
  for (const auto& [name, text] : files) {
    write(root / "sys/fs/cgroup" / name, text);
  }
  const std::uint64_t cores = os::cores_of_group(root).value_or(0);
  const auto memory = os::memory_of_group(root).value_or(os::GroupMemory{0, 0});
  remove_all(root);
  return {cores, memory.limit, memory.spare};
}

using Limits = std::vector<std::uint64_t>;

TEST(ControlGroups, TheTightestGroupOnTheWayCounts) {
  EXPECT_EQ(limits_with("0::/a/b", {{"cpu.max", "max 100000"},
                                    {"a/cpu.max", "150000 100000"},
                                    {"a/b/cpu.max", "400000 100000"},
                                    {"other/cpu.max", "1000 100000"},
                                    {"memory.max", "max"},
                                    {"a/memory.max", "900"},
                                    {"a/memory.stat", "anon 700\nfile 150\nanon_thp 5"},
                                    {"a/b/memory.max", "500"}}),
            (Limits{2, 500, 200}));
}

TEST(ControlGroups, VersionOneHasATreeForEachController) {
  EXPECT_EQ(limits_with("4:memory:/jobs/7\n3:cpuset:/x\n2:cpu,cpuacct:/jobs\n0::/",
                        {{"cpu/cpu.cfs_quota_us", "-1"},
                         {"cpu/jobs/cpu.cfs_quota_us", "50000"},
                         {"cpu/jobs/cpu.cfs_period_us", "100000"},
                         {"memory/memory.limit_in_bytes", "9223372036854771712"},
                         {"memory/jobs/7/memory.limit_in_bytes", "800"},
                         {"memory/jobs/7/memory.stat", "rss 1\ntotal_rss 300"}}),
            (Limits{1, 800, 500}));
}

TEST(ControlGroups, AContainerSeesOnlyTheEndOfItsPath) {
  const std::map<std::string, std::string> files{{"memory/memory.limit_in_bytes", "800"},
                                                 {"memory/job/memory.limit_in_bytes", "600"}};
  EXPECT_EQ(limits_with("4:memory:/docker/1f", files), (Limits{0, 800, 800}));
  EXPECT_EQ(limits_with("4:memory:/docker/1f/job", files), (Limits{0, 600, 600}));
  EXPECT_EQ(limits_with("", files), (Limits{0, 0, 0}));
}

}  // namespace
}  // namespace tilebase::test
