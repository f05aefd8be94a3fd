#pragma once

#include <forage/plugin/declaration.hpp>

#include <span>
#include <string>

namespace forage::plugin {

struct Streams {
    int input = 0;  ///< Input that names no file is read from here.
    int output = 1; ///< Answers go here.
    int errors = 2; ///< Errors, remarks and progress go here.
};

/// Runs one `forage` command line (the words after the program's name) and returns its exit code. It handles SIGINT
/// and SIGPIPE while it runs, so run one command at a time. The problems of `--plugin` and FORAGE_PLUGIN_PATH join
/// `plugins`. A program that calls it links `forage-command`.
[[nodiscard]] int run_command(std::span<const Plugin> plugins, std::span<const std::string> words,
                              const Streams& streams = {});

namespace detail {

/// This is `run_command` for a program that does nothing else: Ctrl-C while a verb loads ends the process at once.
[[nodiscard]] int run_as_process(std::span<const Plugin> plugins, std::span<const std::string> words,
                                 const Streams& streams = {});

} // namespace detail

} // namespace forage::plugin
