#include "comparison.hpp"

#include <fmt/format.h>

#include <cmath>

namespace forage::plugin::detail {

namespace {

bool is_whole(long double cost) { return cost == std::floor(cost); }

std::string format_cost(long double cost) {
    return is_whole(cost) && cost < 1e19L ? fmt::format("{:.0f}", cost) : fmt::format("{:.10g}", cost);
}

// Fractions differ in their last digits with the order of adding.
bool is_dearer(long double cost, long double least) {
    return cost > least * (is_whole(cost) && is_whole(least) ? 1 : 1 + 1e-6L);
}

} // namespace

std::string with_prefix(double amount, double base, std::string_view gap) {
    std::string_view prefixes = base == 1000 ? "kMGT" : "KMGT";
    for (amount /= base; amount >= base && prefixes.size() > 1; prefixes.remove_prefix(1)) {
        amount /= base;
    }
    return fmt::format("{:.1f}{}{}", amount, gap, prefixes.front());
}

std::string format_bytes(std::uint64_t bytes) {
    return bytes < 1024 ? fmt::format("{} B", bytes) : with_prefix(static_cast<double>(bytes), 1024, " ") + "iB";
}

std::string format_seconds(double seconds) {
    if (seconds <= 0) {
        return "0";
    }
    const int decimals_for_two_digits = 1 - static_cast<int>(std::floor(std::log10(seconds)));
    return fmt::format("{:.{}f}", seconds, std::max(4, decimals_for_two_digits));
}

std::string comparison_lines(std::span<const Trial> trials, std::size_t count) {
    constexpr auto row = "{:<14}  {:<25}{}  {:>11}  {:>10}  {:>9}\n";
    const Findings& first = trials.front().found;
    const auto& [algorithm, found] = trials.back();
    const auto measure = [&](std::string_view content) {
        return first.score || first.solved_cost() || count > 1 ? fmt::format("  {:>11}", content) : "";
    };
    const std::string heading = fmt::format(row, "algorithm", "status", measure(first.score ? "score" : "cost"),
                                            "expanded", "memory", "seconds");
    const std::optional<long double> shown = found.score ? found.score : found.solved_cost();
    const Stats& stats = found.outcome.stats;
    return (trials.size() == 1 ? heading : "") +
           fmt::format(row, algorithm, describe_status(found), measure(shown ? format_cost(*shown) : "-"),
                       stats.expanded, format_bytes(stats.peak_memory), format_seconds(stats.seconds));
}

std::string find_disagreement(std::span<const Trial> trials) {
    const Trial* best = nullptr;
    long double least = 0;
    for (const Trial& trial : trials) {
        if (const auto cost = trial.found.solved_cost(); cost && (best == nullptr || is_dearer(least, *cost))) {
            best = &trial;
            least = *cost;
        }
    }
    std::string others;
    for (const auto& [algorithm, found] : trials) {
        const auto cost = found.solved_cost();
        const bool is_wrong = cost ? is_dearer(*cost, least) : found.outcome.status == Status::no_solution;
        if (found.kept_guarantee() == Guarantee::least_cost && is_wrong) {
            others += fmt::format(", {} {}", algorithm, cost ? format_cost(*cost) : "no path");
        }
    }
    if (best == nullptr || others.empty()) {
        return {};
    }
    return fmt::format("warning: the algorithms disagree on the least cost: {} found {}{}; does the heuristic "
                       "overestimate, or do predecessors not mirror successors?",
                       best->algorithm, format_cost(least), others);
}

} // namespace forage::plugin::detail
