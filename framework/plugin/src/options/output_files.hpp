#pragma once

// No output replaces an input, or a file that forage did not write. Files are compared by device and inode, so
// no spelling or link hides one.

#include "command_line.hpp"

namespace forage::plugin::detail {

/// Throws `UsageError` if an output option names a file that must not be replaced.
void check_output_files(const CommandLine& line, int standard_input, int standard_output);

/// Throws `UsageError` if an output option names this file, which is about to be read.
void check_is_no_output(const CommandLine& line, const std::string& input);

/// Writes a file atomically. HTML and XML get `file_mark` here; another format must hold it already.
void write_marked(const std::string& path, std::string content);

} // namespace forage::plugin::detail
