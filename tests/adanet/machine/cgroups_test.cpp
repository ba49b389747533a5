#include "adanet/machine/cgroups.h"

#include <boost/test/unit_test.hpp>

#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

struct Groups : Scratch {
  std::string mounts = "21 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n";

  void mount(const std::string& top_group, const std::string& folder, const std::string& type_and_options) {
    mounts += "30 21 0:26 " + top_group + " " + folder + " rw,nosuid shared:4 master:2 - " + type_and_options + "\n";
    write("proc/self/mountinfo", mounts);
  }
  Quotas quotas() const { return read_quotas(path()); }
};

BOOST_FIXTURE_TEST_SUITE(cgroups, Groups)

BOOST_AUTO_TEST_CASE(version_2_quotas_are_the_tightest_on_the_way_down) {
  mount("/", "/sys/fs/cgroup", "cgroup2 cgroup2 rw,nsdelegate");
  write("proc/self/cgroup", "0::/outer/in:ner\n");
  write("sys/fs/cgroup/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/outer/cpu.max", "150000 100000\n");
  write("sys/fs/cgroup/outer/memory.max", "4000000\n");
  write("sys/fs/cgroup/outer/in:ner/cpu.max", "400000 100000\n");
  write("sys/fs/cgroup/outer/in:ner/memory.max", "3000000\n");
  write("sys/fs/cgroup/other/memory.max", "1\n");
  BOOST_CHECK(quotas().cores == 1.5);
  BOOST_CHECK(quotas().memory_bytes == 3'000'000U);
  write("sys/fs/cgroup/outer/memory.high", "2500000\n");
  BOOST_CHECK(quotas().memory_bytes == 2'500'000U);
}

BOOST_AUTO_TEST_CASE(a_version_1_container_sees_its_own_group_as_the_top) {
  mount("/docker/abc", "/sys/fs/cgroup/memory", "cgroup cgroup rw,memory");
  mount("/docker/abc", "/sys/fs/cgroup/cpuacct,cpu", "cgroup cgroup rw,cpu,cpuacct");
  write("proc/self/cgroup", "4:memory:/docker/abc/job\n3:cpu,cpuacct:/docker/abc\n0::/\n");
  write("sys/fs/cgroup/cpuacct,cpu/cpu.cfs_quota_us", "50000\n");
  write("sys/fs/cgroup/cpuacct,cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000000\n");
  write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "2000000\n");
  BOOST_CHECK(quotas().cores == 0.5);
  BOOST_CHECK(quotas().memory_bytes == 2'000'000U);
}

BOOST_AUTO_TEST_CASE(version_1_tells_the_limit_of_a_parent_that_is_not_mounted) {
  mount("/pod/abc", "/sys/fs/cgroup/memory", "cgroup cgroup rw,memory");
  write("proc/self/cgroup", "4:memory:/pod/abc\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  write("sys/fs/cgroup/memory/memory.stat", "rss 10\nhierarchical_memory_limit 7000000\ntotal_rss 10\n");
  BOOST_CHECK(quotas().memory_bytes == 7'000'000U);
}

BOOST_AUTO_TEST_CASE(a_hierarchy_may_be_mounted_anywhere) {
  mount("/", "/my\\040groups", "cgroup2 none rw");
  write("proc/self/cgroup", "1:name=systemd:/other\n0::/job\n");
  write("my groups/job/memory.max", "6000000\n");
  write("my groups/other/memory.max", "1\n");
  BOOST_CHECK(quotas().memory_bytes == 6'000'000U);
}

BOOST_AUTO_TEST_CASE(a_process_outside_the_mounted_group_has_none_of_its_limits) {
  mount("/", "/sys/fs/cgroup", "cgroup2 cgroup2 rw");
  write("proc/self/cgroup", "0::/../sibling\n");
  write("sys/fs/cgroup/memory.max", "1000\n");
  BOOST_CHECK(!quotas().memory_bytes);
}

BOOST_AUTO_TEST_CASE(absent_or_unlimited_quotas_set_no_limit) {
  BOOST_CHECK(!quotas().cores);
  mount("/", "/sys/fs/cgroup/cpu", "cgroup cgroup rw,cpu");
  mount("/", "/sys/fs/cgroup/memory", "cgroup cgroup rw,memory");
  mount("/", "/sys/fs/cgroup/unified", "cgroup2 cgroup2 rw");
  write("proc/self/cgroup", "4:memory:/\n3:cpu:/\n0::/\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  write("sys/fs/cgroup/unified/memory.max", "max\n");
  BOOST_CHECK(!quotas().cores);
  BOOST_CHECK(!quotas().memory_bytes);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
