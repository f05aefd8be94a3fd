#pragma once

// The declarations alone turn words into a plugin, a verb and values.

#include "options.hpp"

namespace forage::plugin::detail {

/// A command line that agrees with the declarations.
struct CommandLine {
    enum class Request : std::uint8_t { run, help, version, list };

    Request request = Request::run;
    const Plugin* plugin = nullptr;
    const Verb* verb = nullptr;  ///< may be null for help
    std::vector<Option> options; ///< all that the verb accepts
    Values values;
    std::string verb_hint;         ///< what to add to an error, if the first argument may be a mistyped verb
    bool wants_short_help = false; ///< `-h`, rather than `--help`

    /// Finds the problem and the verb, and then reads the other words by their declarations. Throws `UsageError`.
    void parse_words(std::span<const Plugin> plugins, std::vector<std::string> words);

    /// Throws `std::logic_error` for a name that was not declared.
    [[nodiscard]] const Value& at(std::string_view name) const;

    [[nodiscard]] bool has(std::string_view name) const { return at(name).is_given; }

    /// Why ranks may not share a batch; empty if they may.
    [[nodiscard]] std::string why_unshared() const;
};

/// Whether the words have this flag. That needs no declaration, since a flag is never taken for a value.
bool has_flag(std::span<const std::string> words, std::string_view flag);

/// Throws `UsageError` if an output option names a file that must not be replaced.
void check_output_files(const CommandLine& line, int standard_input, int standard_output);

/// Throws `UsageError` if an output option names this file, which is about to be read.
void check_is_no_output(const CommandLine& line, const std::string& input);

/// Writes a file atomically. HTML and XML get `file_mark` here; another format must hold it already.
void write_marked(const std::string& path, std::string content);

} // namespace forage::plugin::detail
