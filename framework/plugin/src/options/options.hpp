#pragma once

// The options that a verb accepts, which are its own and the common ones, and the words that give them values.

#include <forage/plugin/declaration.hpp>

#include <algorithm>
#include <map>
#include <span>
#include <string_view>

namespace forage::plugin::detail {

inline constexpr std::string_view default_verb = "solve";

/// The first of a range's elements with this name, or null.
auto find_named(const auto& all, std::string_view name) {
    const auto found = std::ranges::find_if(all, [name](const auto& one) { return one.name == name; });
    return found == all.end() ? nullptr : &*found;
}

std::vector<std::string> names_of(const auto& all) {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const auto& one : all) {
        names.push_back(one.name);
    }
    return names;
}

std::vector<Option> common_options();

/// `--skip-rows` and `--columns`, for each of the verb's tables.
std::vector<Option> table_options_of(const Verb& verb);

/// The verb's own options, and those that its tables, algorithms and outputs bring.
std::vector<Option> verb_options(const Verb& verb);

/// All that a verb accepts; with no verb, what every verb does.
std::vector<Option> options_of(const Verb* verb);

/// These tell an option's value from the verb, which is not known yet.
std::vector<Option> options_of_any_verb(const Plugin& plugin);

/// Whether an option that the verb accepts is of any use to it, and so belongs in its help.
bool is_useful(const Option& option, const Verb& verb);

inline Option output_option(const char* name, std::string help) {
    return {.name = name, .help = std::move(help), .kind = Kind::file, .role = Option::Role::output};
}

inline bool is_output(const Option& option) { return option.role == Option::Role::output; }

inline bool is_file(Kind kind) { return kind == Kind::file || kind == Kind::table; }

bool offers(const Verb& verb, std::string_view algorithm);

/// `--from`, or `-n` for a name of one letter.
std::string flag_of(const Option& option);

std::string value_name_of(const Option& option);

/// An option's help, with its choices and default.
std::string explanation_of(const Option& option);

/// The names in a value of `--algorithm`, which commas separate. There is at least one.
std::vector<std::string> algorithms_in(std::string_view list);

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
