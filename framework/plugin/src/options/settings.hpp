#pragma once

#include "command_line.hpp"

#include <forage/plugin/algorithms.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace forage::plugin::detail {

/// The values of the common options.
struct Settings {
    bool json = false; ///< also for `--csv`, which is made from it
    bool csv = false;
    bool stats = false;
    bool terminal = false;
    bool color = false;
    std::string encoding;
    std::string algorithm;
    Tuning tuning;
    std::optional<std::uint64_t> max_expansions;
    std::optional<std::size_t> max_memory;
    std::optional<double> timeout_seconds;
    unsigned threads = 1;
    std::vector<std::string> compared; ///< the algorithms of `--compare`, if given
    std::string explored;              ///< the file of `--explored`, if given
    std::string replay;                ///< the file of `--replay`, if given
    std::string problem;               ///< the plugin's name
    std::string why_unshared;          ///< why ranks may not share a batch; empty if they may

    /// Leaves out the files that one worker writes for the whole command.
    void forget_recordings() {
        explored.clear();
        replay.clear();
    }
};

/// Throws `UsageError`.
Settings read_settings(const CommandLine& line, bool terminal);

} // namespace forage::plugin::detail
