#pragma once

#include "options/settings.hpp"
#include "output/printer.hpp"
#include "ranks/ranks.hpp"

#include <optional>
#include <set>

namespace forage::plugin::detail {

struct Session {
    int input;
    Printer printer;
    Ranks* ranks;                  ///< only in forage-mpi
    std::vector<Plugin> plugins{}; ///< all problems, once a module is asked for; `line` then points into it
    CommandLine line{};
    Settings settings{};
    bool owns_process = false; ///< if so, Ctrl-C may end it without returning
    bool is_input_taken = false;
    std::string first_table{}; ///< It took `--skip-rows` and `--columns`.
    std::set<std::string> table_flags_taken{};
    std::optional<int> dialogue_exit_code{};

    [[nodiscard]] bool is_follower() const { return ranks != nullptr && !ranks->is_leader(); }

    [[nodiscard]] WorkerSetup worker_setup(std::string input_name = {}, bool is_batch = false) const {
        return {&settings, std::move(input_name), is_batch, printer.progress(), ranks};
    }
};

/// `built_in` and the problems that `--plugin` and FORAGE_PLUGIN_PATH add; empty when neither is used.
/// A bad file after `--plugin` throws. One on the path is reported and skipped, so that a
/// stale module cannot stop every other problem. Modules stay loaded until the process ends.
std::vector<Plugin> with_loaded_plugins(std::span<const Plugin> built_in, std::span<const std::string> words,
                                        Printer& printer);

} // namespace forage::plugin::detail
