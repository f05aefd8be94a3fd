#pragma once

// A worker hands back plain bytes and counts.

#include "os/exit_code.hpp"

#include <forage/result.hpp>
#include <forage/text/strings.hpp>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace forage::plugin::detail {

/// How a run of answers ended.
struct Tally {
    std::uint64_t invalid = 0;
    std::uint64_t limit_reached = 0;
    std::uint64_t no_solution = 0;
    std::uint64_t cancelled = 0;
    std::uint64_t entries = 0;   ///< however they ended
    std::uint64_t last_line = 0; ///< where the last of them starts
    Stats stats{};

    void count(Status status) {
        limit_reached += status == Status::limit_reached ? 1 : 0;
        no_solution += status == Status::no_solution ? 1 : 0;
        cancelled += status == Status::cancelled ? 1 : 0;
    }

    Tally& operator+=(const Tally& other) {
        invalid += other.invalid;
        limit_reached += other.limit_reached;
        no_solution += other.no_solution;
        cancelled += other.cancelled;
        entries += other.entries;
        last_line = std::max(last_line, other.last_line);
        stats += other.stats;
        return *this;
    }

    [[nodiscard]] int worst_exit_code() const {
        if (cancelled > 0) {
            return exit_code::for_signal(SIGINT);
        }
        if (invalid > 0) {
            return exit_code::error;
        }
        if (limit_reached > 0) {
            return exit_code::limit_reached;
        }
        return no_solution > 0 ? exit_code::no_solution : exit_code::solved;
    }
};

/// Finished answers, in order.
struct Answers {
    std::string_view output;
    std::string_view messages;
    Tally tally;
};

using Deliver = std::function<void(const Answers&)>;

inline constexpr std::string_view message_prefix = "forage: ";

/// The core's exceptions name the library, which the command's messages do already.
inline std::string_view without_prefix(std::string_view message) {
    return message.substr(message.starts_with(message_prefix) ? message_prefix.size() : 0);
}

/// A line for standard error. Every message passes here, so none can steer a terminal.
inline std::string as_message(std::string_view message) {
    return std::string{message_prefix} + text::printable(without_prefix(message), "\n\t") + '\n';
}

} // namespace forage::plugin::detail
