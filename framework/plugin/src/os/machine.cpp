#include "machine.hpp"

#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string_view>
#include <thread>

namespace forage::plugin::detail {

namespace {

using ByteCount = std::optional<std::uint64_t>;

constexpr std::uint64_t kibibyte = 1024;

// The number that follows the word `label` in one of the kernel's files, or else begins the file.
ByteCount number_in(const std::string& path, std::string_view label = {}) {
    std::ifstream file{path};
    for (std::string word; word != label && file >> word;) {
    }
    std::uint64_t number = 0;
    return file >> number ? ByteCount{number} : std::nullopt;
}

void lower_to(ByteCount& room, std::uint64_t limit, std::uint64_t used) {
    const std::uint64_t left = limit - std::min(limit, used);
    room = std::min(room.value_or(left), left);
}

struct GroupLayout {
    const char *membership, *mount, *limit, *usage, *active_cache, *inactive_cache;
};

constexpr std::array<GroupLayout, 2> group_layouts{{
    {"0::", "/sys/fs/cgroup", "/memory.max", "/memory.current", "active_file", "inactive_file"},
    {":memory:", "/sys/fs/cgroup/memory", "/memory.limit_in_bytes", "/memory.usage_in_bytes", "total_active_file",
     "total_inactive_file"},
}};

// Any group above the process may hold the tightest limit.
void lower_to_groups(ByteCount& room, const std::string& root, const GroupLayout& layout,
                     const std::filesystem::path& group) {
    constexpr std::uint64_t unlimited = std::uint64_t{1} << 62;
    const std::string folder = root + layout.mount + group.string();
    // Past memory.high a process is not killed, but it is slowed almost to a stop.
    const std::uint64_t limit = std::min(number_in(folder + layout.limit).value_or(unlimited),
                                         number_in(folder + "/memory.high").value_or(unlimited));
    if (limit < unlimited) {
        // The kernel drops the cache of files, active or not, before it lets a group run out.
        const std::uint64_t cache = number_in(folder + "/memory.stat", layout.active_cache).value_or(0) +
                                    number_in(folder + "/memory.stat", layout.inactive_cache).value_or(0);
        const std::uint64_t used = number_in(folder + layout.usage).value_or(0);
        lower_to(room, limit, used - std::min(used, cache));
    }
    if (group.has_relative_path()) {
        lower_to_groups(room, root, layout, group.parent_path());
    }
}

} // namespace

std::optional<std::uint64_t> available_memory(const std::string& root) {
    ByteCount room;
    if (const ByteCount available = number_in(root + "/proc/meminfo", "MemAvailable:")) {
        room = *available * kibibyte;
    }
    std::ifstream memberships{root + "/proc/self/cgroup"};
    for (std::string line; std::getline(memberships, line);) {
        for (const GroupLayout& layout : group_layouts) {
            if (line.find(layout.membership) < line.find('/') && line.find('/') != std::string::npos) {
                lower_to_groups(room, root, layout, line.substr(line.find('/')));
            }
        }
    }
    return room;
}

std::optional<std::size_t> default_memory_limit() {
    ByteCount room = available_memory();
    for (const auto& [resource, label] : {std::pair{RLIMIT_AS, "VmSize:"}, std::pair{RLIMIT_DATA, "VmData:"}}) {
        if (rlimit limit{}; ::getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
            lower_to(room, limit.rlim_cur, number_in("/proc/self/status", label).value_or(0) * kibibyte);
        }
    }
    if (!room) {
        return std::nullopt;
    }
    // The rest is for the answer, the allocator's waste and other programs.
    return static_cast<std::size_t>(std::min<std::uint64_t>(*room / 5 * 4, std::numeric_limits<std::size_t>::max()));
}

unsigned usable_cores() {
    if (cpu_set_t cores{}; ::sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return static_cast<unsigned>(CPU_COUNT(&cores));
    }
    return std::max(1U, std::thread::hardware_concurrency());
}

void keep_freed_memory() {
#ifdef __GLIBC__
    ::mallopt(M_MMAP_THRESHOLD, 4 << 20);  // NOLINT(concurrency-mt-unsafe)
    ::mallopt(M_TRIM_THRESHOLD, 32 << 20); // NOLINT(concurrency-mt-unsafe)
#endif
}

} // namespace forage::plugin::detail
