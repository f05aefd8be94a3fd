#pragma once

#include "options/command_line.hpp"
#include "output/printer.hpp"
#include "ranks/ranks.hpp"

#include <optional>
#include <set>

namespace forage::plugin::detail {

struct Session {
    int input;
    Printer printer;
    Ranks* ranks;                  ///< only in forage-mpi
    std::vector<Plugin> plugins{}; ///< `line` points into these
    CommandLine line{};
    Settings settings{};
    bool owns_process = false; ///< if so, Ctrl-C may end it without returning
    bool is_input_taken = false;
    bool has_answered = false;
    std::string advice{};      ///< what to add to a `UsageError`
    std::string first_table{}; ///< It took `--skip-rows` and `--columns`.
    std::set<std::string> table_flags_taken{};
    std::optional<int> dialogue_exit_code{};

    [[nodiscard]] bool is_follower() const { return ranks != nullptr && !ranks->is_leader(); }
};

/// Throws `UsageError` or `InputError`.
Settings read_settings(const Invocation& call, const Verb& verb, bool terminal);

/// `built_in` and the problems that `--plugin` and FORAGE_PLUGIN_PATH add.
/// A bad file after `--plugin` throws. One on the path is reported and skipped, so that a
/// stale module cannot stop every other problem. Modules stay loaded until the process ends.
std::vector<Plugin> with_loaded_plugins(std::span<const Plugin> built_in, std::span<const std::string> words,
                                        Printer& printer);

} // namespace forage::plugin::detail
