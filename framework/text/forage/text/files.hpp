#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace forage::text {

/// Creates or replaces a file so that, even after a crash, it holds either all of `content` or what it held before.
/// Symbolic links are kept, and so are permissions, but the file has none beyond `at_most`. A device or a pipe is
/// written directly. Throws std::system_error, whose message names the path and the cause.
void write_atomically(const std::string& path, std::string_view content,
                      std::filesystem::perms at_most = std::filesystem::perms::all);

} // namespace forage::text
