#pragma once

// The help, the manual page and the completion are generated from the declarations.

#include <forage/plugin/declaration.hpp>

#include <span>
#include <string>

namespace forage::plugin::detail {

inline constexpr std::string_view exit_codes =
    "Exit code: 0 solved, 1 no solution, 2 bad usage, bad input or a failed write,\n"
    "3 limit reached, 130 interrupted.\n";

std::string usage_of(const Plugin& plugin, const Verb& verb);

/// `-n, --number N`
std::string term_of(const Option& option);

/// What a verb has a use for beyond the common options.
std::vector<Option> own_options(const Verb& verb);

/// `forage --help`, or the short form of `-h`.
std::string program_help(std::span<const Plugin> plugins, bool is_short = false);

/// `forage PROBLEM --help`, for one verb or, with none, for all.
std::string plugin_help(const Plugin& plugin, const Verb* only, bool is_short = false);

std::string plugin_list(std::span<const Plugin> plugins, bool as_json);

/// forage(1), in roff.
std::string manual_page(std::span<const Plugin> plugins);

/// What the last of these words may become, one name a line. An empty line stands for the names of files.
std::string completions(std::span<const Plugin> plugins, std::vector<std::string> words);

} // namespace forage::plugin::detail
