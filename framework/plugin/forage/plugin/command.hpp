#pragma once

#include <forage/detail/distributed/transport.hpp>
#include <forage/plugin/declaration.hpp>

#include <span>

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

/// This is `run_command` for forage-mpi: every rank calls it, and gets the same exit code. `Ranks` describes the rest.
[[nodiscard]] int run_on_ranks(std::span<const Plugin> plugins, std::span<const std::string> words,
                               forage::detail::Transport& control, forage::detail::Transport& searches,
                               unsigned neighbours);

} // namespace detail

} // namespace forage::plugin
