#include "os/machine.hpp"
#include "session.hpp"

#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace forage::plugin::detail {

namespace {

constexpr std::int64_t most_threads = 4096;
constexpr std::chrono::seconds compared_timeout{10};
constexpr double longest_timeout_seconds = 1e9; // thirty years, which a clock's nanoseconds can still count

std::size_t parse_memory_size(std::string_view typed) {
    const std::string lower = text::to_lower(text::trim(typed));
    std::string_view digits = lower;
    const bool needs_unit = digits.ends_with("ib");
    digits.remove_suffix(needs_unit ? 2 : digits.ends_with('b') ? 1 : 0);
    const auto unit = digits.empty() ? std::string_view::npos : std::string_view{"kmgt"}.find(digits.back());
    const bool has_unit = unit != std::string_view::npos;
    digits.remove_suffix(has_unit ? 1 : 0);
    const double bytes =
        std::ldexp(text::parse_real(digits).value_or(0), has_unit ? 10 * static_cast<int>(unit + 1) : 0);
    if (bytes < 1 || (needs_unit && !has_unit)) {
        throw text::InputError{text::excerpt(typed) + " is not a size such as 512M or 2G"};
    }
    constexpr std::size_t most = std::numeric_limits<std::size_t>::max() / 2;
    return bytes < static_cast<double>(most) ? static_cast<std::size_t>(bytes) : most;
}

bool environment_allows_color() {
    const char* const no_color = std::getenv("NO_COLOR");
    const char* const terminal = std::getenv("TERM");
    return (no_color == nullptr || *no_color == '\0') && (terminal == nullptr || std::string_view{terminal} != "dumb");
}

/// An algorithm's own option chooses it, unless the user has chosen another.
void read_algorithm(const Invocation& call, const Verb& verb, Settings& settings) {
    settings.algorithm = algorithms_in(call.value("algorithm")).front();
    bool is_chosen = call.has("algorithm");
    const auto is_tuned = [&](const std::string& option, std::string_view algorithm) {
        if (!offers(verb, algorithm) || !call.has(option)) {
            return false;
        }
        const bool weights_astar = settings.algorithm == Astar::name && algorithm == WeightedAstar::name;
        if (call.has("compare")) {
            return true;
        }
        if (std::exchange(is_chosen, true) && settings.algorithm != algorithm && !weights_astar) {
            throw UsageError{fmt::format("--{} is for --algorithm {}, not {}", option, algorithm, settings.algorithm)};
        }
        settings.algorithm = algorithm;
        return true;
    };
    if (is_tuned("suboptimality", WeightedAstar::name)) {
        settings.tuning.suboptimality = call.number("suboptimality", 1);
    }
    if (is_tuned("beam-width", Beam::name)) {
        settings.tuning.beam_width = static_cast<std::size_t>(call.integer("beam-width", 1));
    }
}

void read_compared(const Invocation& call, const Verb& verb, Settings& settings) {
    const std::vector<std::string> chosen = algorithms_in(call.value("algorithm"));
    if (!call.has("compare")) {
        if (chosen.size() > 1) {
            throw UsageError{"--algorithm lists several, so add --compare to run them all"};
        }
        return;
    }
    if (call.has("explored")) {
        throw UsageError{"--compare runs several algorithms, and --explored is for one; --replay shows them all"};
    }
    settings.compared = call.has("algorithm") ? chosen : verb.algorithms;
    settings.stats |= settings.json;
    settings.limits.timeout = compared_timeout;
}

} // namespace

Settings read_settings(const Invocation& call, const Verb& verb, bool terminal) {
    Settings settings;
    call.refuse_together("json", {"csv"});
    settings.csv = call.has("csv");
    settings.json = call.has("json") || settings.csv;
    if (call.has("encoding")) {
        settings.encoding = call.value("encoding");
        // An unknown name is refused even if no file is read.
        static_cast<void>(text::LineReader::from_string({}, {}, {.encoding = settings.encoding}));
    }
    settings.stats = call.has("stats");
    settings.terminal = terminal;
    const std::string& color = call.value("color");
    settings.color = color == "always" || (color == "auto" && terminal && environment_allows_color());
    if (!verb.algorithms.empty()) {
        read_algorithm(call, verb, settings);
        read_compared(call, verb, settings);
        if (call.has("explored")) {
            call.parse("explored", is_graphml);
            settings.explored = call.value("explored");
        }
        settings.replay = call.has("replay") ? call.value("replay") : "";
    }
    if (call.has("max-expansions")) {
        settings.limits.max_expansions = call.integer("max-expansions");
    }
    if (call.has("max-memory")) {
        settings.limits.max_memory = call.parse("max-memory", parse_memory_size);
    }
    if (call.has("timeout")) {
        settings.limits.timeout.emplace(std::min(call.number("timeout"), longest_timeout_seconds));
    }
    settings.limits.threads =
        call.has("threads") ? static_cast<unsigned>(call.integer("threads", 1, most_threads)) : usable_cores();
    return settings;
}

} // namespace forage::plugin::detail
