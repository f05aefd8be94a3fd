#pragma once

// A worker hands back plain bytes and counts.

#include <forage/plugin/detail/query_context.hpp>
#include <forage/text/strings.hpp>

#include <algorithm>
#include <array>

namespace forage::plugin::detail {

/// How an entry ended, from the best to the worst. The last two end a batch.
enum class Verdict : std::uint8_t { solved, no_solution, limit_reached, invalid, bad_usage, cancelled };

constexpr int exit_code_of(Verdict verdict) {
    return std::array{0, 1, 3, 2, 2, 130}.at(static_cast<std::size_t>(verdict));
}

struct Tally {
    Verdict worst = Verdict::solved;
    std::uint64_t entries = 0;
    std::uint64_t last_line = 0; ///< where the last entry starts
    Stats stats{};

    Tally& operator+=(const Tally& other) {
        worst = std::max(worst, other.worst);
        entries += other.entries;
        last_line = std::max(last_line, other.last_line);
        stats += other.stats;
        return *this;
    }
};

/// Finished answers, in order.
struct Answers {
    std::string output{};
    std::string messages{};
    Tally tally{};
    std::string usage_error{}; ///< the cause of `Verdict::bad_usage`
};

using Deliver = std::function<void(Answers)>;

inline constexpr std::string_view message_prefix = "forage: ";

/// The core's exceptions name the library, which the command's messages do already.
inline std::string_view without_prefix(std::string_view message) {
    return message.substr(message.starts_with(message_prefix) ? message_prefix.size() : 0);
}

/// A line for standard error. Every message passes here, so none can steer a terminal.
inline std::string as_message(std::string_view message) {
    return std::string{message_prefix} + text::printable(without_prefix(message), "\n\t") + '\n';
}

/// How a query ended, for people: "limit reached: memory".
std::string describe_status(const Findings& found);

/// Appends the context's answer to `output` as a line of JSON, or throws and appends nothing.
void append_json_answer(std::string& output, QueryContext& context, bool names_algorithm, bool has_stats);

} // namespace forage::plugin::detail
