#pragma once

// What this process may use of the machine.

#include <cstdint>
#include <optional>
#include <string>

namespace forage::plugin::detail {

/// The bytes that the machine and this process's control groups can still give. `root` is put before each path.
std::optional<std::uint64_t> available_memory(const std::string& root = {});

/// The memory that searches may take when the user sets no limit: most of what is available, and fits `ulimit`.
std::optional<std::size_t> default_memory_limit();

unsigned usable_cores();

/// Otherwise each query of a batch gives its tables back to the kernel, and the next faults them in again. Call it
/// before there are threads.
void keep_freed_memory();

} // namespace forage::plugin::detail
