#pragma once

// Boost.Program_options reads, checks and lays out the options. These functions give it the declarations.

#include <forage/plugin/declaration.hpp>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace forage::plugin::detail {

/// An option or argument of the chosen verb.
struct Value {
    std::string label;              ///< as messages call it: `--from`, `FILE`
    std::vector<std::string> texts; ///< what was given, else the default, else nothing
    bool is_given = false;
};

using Values = std::map<std::string, Value, std::less<>>;

struct UnknownOption {
    std::string typed;
};

/// The option that a word such as `--from` or `-n` names, or null.
const Option* option_spelt(std::string_view word, std::span<const Option> declared);

/// The place of the first word that is neither an option nor its value, or else the number of words.
std::size_t find_argument(std::span<const std::string> words, std::span<const Option> declared);

/// Gives each option its value, and returns the other words. Throws `UnknownOption` or `UsageError`.
std::vector<std::string> parse_options(std::span<const std::string> words, std::span<const Option> declared,
                                       Values& values);

/// The options as help lists them, with their explanations from `column` on.
std::string option_table(std::span<const Option> declared, unsigned column, unsigned width);

} // namespace forage::plugin::detail
