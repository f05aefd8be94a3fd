#pragma once

// The declarations alone turn words into a plugin, a verb and values.

#include "option_parser.hpp"

#include <forage/text/error.hpp>

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace forage::plugin::detail {

/// A command line that agrees with the declarations.
struct CommandLine {
    enum class Request : std::uint8_t { run, help, version, list };

    Request request = Request::run;
    const Plugin* plugin = nullptr;
    const Verb* verb = nullptr; ///< may be null for help
    Values values;
    std::string verb_hint;         ///< what to add to an error, if the first argument may be a mistyped verb
    bool wants_short_help = false; ///< `-h`, rather than `--help`

    /// Finds the problem and the verb, and then reads the other words by their declarations. Throws `UsageError`.
    void parse_words(std::span<const Plugin> plugins, std::vector<std::string> words);

    /// Throws `std::logic_error` for a name that was not declared.
    [[nodiscard]] const Value& at(std::string_view name) const;

    // `Invocation` documents these.
    [[nodiscard]] bool has(std::string_view name) const { return at(name).is_given; }
    [[nodiscard]] const std::string& value(std::string_view name) const;
    [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t least = 0,
                                       std::int64_t most = std::numeric_limits<std::int64_t>::max()) const;
    [[nodiscard]] double number(std::string_view name, double least = 0,
                                double most = std::numeric_limits<double>::max()) const;
    auto parse(std::string_view name, const auto& reader) const {
        try {
            return reader(value(name));
        } catch (const text::InputError& error) {
            throw error.in(at(name).label);
        }
    }
};

/// Whether the words have this flag. That needs no declaration, since a flag is never taken for a value.
bool has_flag(std::span<const std::string> words, std::string_view flag);

} // namespace forage::plugin::detail
