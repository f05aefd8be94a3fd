#include "machine.hpp"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <limits>
#include <string_view>
#include <thread>

namespace forage::plugin::detail {

namespace {

using ByteCount = std::optional<std::uint64_t>;

constexpr std::uint64_t kibibyte = 1024;

// A file that cannot be read is empty.
std::string read_kernel_file(const std::string& path) {
    std::string content;
    std::getline(std::ifstream{path}, content, '\0');
    return content;
}

// The rest of the first line that holds `label`.
std::string_view text_after(std::string_view text, std::string_view label) {
    const auto found = text.find(label);
    if (found == std::string_view::npos) {
        return {};
    }
    text.remove_prefix(found + label.size());
    return text.substr(0, text.find('\n'));
}

ByteCount number_after(std::string_view text, std::string_view label = {}) {
    text = text_after(text, label);
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
    std::uint64_t number = 0;
    const bool is_number = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
    return is_number ? ByteCount{number} : std::nullopt;
}

void lower_to(ByteCount& room, std::uint64_t limit, std::uint64_t used) {
    const std::uint64_t left = limit - std::min(limit, used);
    room = std::min(room.value_or(left), left);
}

struct GroupLayout {
    std::string_view membership, mount, limit, usage, stat_prefix;
};

constexpr std::array<GroupLayout, 2> group_layouts{{
    {"0::", "/sys/fs/cgroup", "/memory.max", "/memory.current", ""},
    {":memory:", "/sys/fs/cgroup/memory", "/memory.limit_in_bytes", "/memory.usage_in_bytes", "total_"},
}};

// The kernel drops the cache of files, active or not, before it lets a group run out.
std::uint64_t reclaimable_cache(const std::string& stat, std::string_view prefix) {
    const auto bytes = [&](std::string_view name) {
        return number_after('\n' + stat, std::string{'\n'}.append(prefix).append(name)).value_or(0);
    };
    return bytes("active_file ") + bytes("inactive_file ");
}

// Any group above the process may hold the tightest limit.
void lower_to_groups(ByteCount& room, const std::string& root, const GroupLayout& layout, std::string_view group) {
    constexpr std::uint64_t unlimited = std::uint64_t{1} << 62;
    while (true) {
        const auto read = [&](std::string_view file) {
            return read_kernel_file(std::string{root}.append(layout.mount).append(group).append(file));
        };
        // Past memory.high a process is not killed, but it is slowed almost to a stop.
        const std::uint64_t limit = std::min(number_after(read(layout.limit)).value_or(unlimited),
                                             number_after(read("/memory.high")).value_or(unlimited));
        if (limit < unlimited) {
            const std::uint64_t used = number_after(read(layout.usage)).value_or(0);
            const std::uint64_t cache = reclaimable_cache(read("/memory.stat"), layout.stat_prefix);
            lower_to(room, limit, used - std::min(used, cache));
        }
        const auto slash = group.rfind('/');
        if (slash == std::string_view::npos || group == "/") {
            return;
        }
        group = group.substr(0, slash);
    }
}

} // namespace

std::optional<std::uint64_t> available_memory(const std::string& root) {
    ByteCount room;
    if (const ByteCount available = number_after(read_kernel_file(root + "/proc/meminfo"), "MemAvailable:")) {
        room = *available * kibibyte;
    }
    const std::string memberships = read_kernel_file(root + "/proc/self/cgroup");
    for (const GroupLayout& layout : group_layouts) {
        if (const auto group = text_after(memberships, layout.membership); !group.empty()) {
            lower_to_groups(room, root, layout, group);
        }
    }
    return room;
}

std::optional<std::size_t> default_memory_limit() {
    ByteCount room = available_memory();
    for (const auto& [resource, label] : {std::pair{RLIMIT_AS, "VmSize:"}, std::pair{RLIMIT_DATA, "VmData:"}}) {
        if (rlimit limit{}; ::getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
            const ByteCount used = number_after(read_kernel_file("/proc/self/status"), label);
            lower_to(room, limit.rlim_cur, used.value_or(0) * kibibyte);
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

} // namespace forage::plugin::detail
