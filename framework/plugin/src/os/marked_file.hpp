#pragma once

// forage marks the files that it writes, so that it can tell them from the user's own.

#include <string>

namespace forage::plugin::detail {

/// Writes a file atomically. HTML and XML get `file_mark` here; another format must hold it already.
void write_marked(const std::string& path, std::string content);

/// Whether writing here loses nothing: there is no file, or a device, a pipe, an empty file or one with the mark.
bool is_replaceable(const std::string& path);

} // namespace forage::plugin::detail
