#pragma once

// The framework adds these options to those that a verb declares.

#include <forage/plugin/declaration.hpp>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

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

} // namespace forage::plugin::detail
