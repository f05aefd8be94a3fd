#include "options.hpp"

#include <forage/plugin/algorithms.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>

#include <array>
#include <iterator>

namespace forage::plugin::detail {

std::vector<Option> table_options_of(const Verb& verb) {
    const auto count = std::ranges::count(verb.arguments, Kind::table, &Argument::kind) +
                       std::ranges::count(verb.options, Kind::table, &Option::kind);
    if (count == 0) {
        return {};
    }
    const std::string table = count == 1 ? "the table" : "the first table";
    std::vector<Option> options{
        {.name = "skip-rows", .value_name = "N", .help = "drop the first N lines of " + table},
        {.name = "columns",
         .value_name = "LIST",
         .help = "the columns of " + table + ": headings or numbers from 1, in order, or ROLE=HEADING,..."}};
    for (const Option& option : verb.options) {
        if (count > 1 && option.kind == Kind::table) {
            const std::string help = ", for " + flag_of(option);
            options.push_back({.name = option.name + "-skip-rows", .value_name = "N", .help = "--skip-rows" + help});
            options.push_back({.name = option.name + "-columns", .value_name = "LIST", .help = "--columns" + help});
        }
    }
    return options;
}

std::vector<Option> verb_options(const Verb& verb) {
    std::vector<Option> options = verb.options;
    std::ranges::move(table_options_of(verb), std::back_inserter(options));
    options.push_back({.name = "algorithm",
                       .value_name = "NAME",
                       .help = "how to search",
                       .default_value = verb.algorithms.empty() ? "" : verb.algorithms.front(),
                       .choices = verb.algorithms});
    if (!verb.algorithms.empty()) {
        options.push_back({.name = "compare",
                           .help = "run every algorithm, or those of --algorithm A,B,C, for 10 seconds each or "
                                   "--timeout, and print a table",
                           .kind = Kind::flag});
        options.push_back(output_option("explored", "write the first 10,000 states seen to a .dot or .graphml file"));
        options.push_back(output_option("replay", "write an .html page that plays the search back"));
    }
    if (offers(verb, WeightedAstar::name)) {
        options.push_back({.name = "suboptimality",
                           .value_name = "W",
                           .help = "search by weighted-astar, for a cost within W times the least",
                           .default_value = fmt::format("{:g}", Tuning{}.suboptimality)});
    }
    if (offers(verb, Beam::name)) {
        options.push_back({.name = "beam-width",
                           .value_name = "N",
                           .help = "search by beam, keeping N states at each depth",
                           .default_value = std::to_string(Tuning{}.beam_width)});
    }
    if (std::ranges::any_of(options, is_output)) {
        options.push_back({.name = "force", .help = "replace a file that forage did not write", .kind = Kind::flag});
    }
    return options;
}

std::vector<Option> common_options() {
    return {
        {.name = "json", .help = "print one JSON object a line, one for each query", .kind = Kind::flag},
        {.name = "csv", .help = "print the same fields as a table, for a spreadsheet", .kind = Kind::flag},
        {.name = "encoding",
         .value_name = "NAME",
         .help = "the inputs' encoding, such as windows-1252 (default: UTF-8)"},
        {.name = "stats", .help = "report states expanded, generated and stored, memory and time", .kind = Kind::flag},
        {.name = "max-expansions", .value_name = "N", .help = "stop a query after N expansions"},
        {.name = "max-memory",
         .value_name = "SIZE",
         .help = "stop a query at this much memory, such as 512M or 2G (default: most of what is free)"},
        {.name = "timeout", .value_name = "SECONDS", .help = "stop a query after this long"},
        {.name = "threads", .value_name = "N", .help = "use at most N threads (default: all cores)"},
        {.name = "color",
         .value_name = "WHEN",
         .help = "use colour",
         .default_value = "auto",
         .choices = {"auto", "always", "never"}},
        {.name = "plugin",
         .value_name = "FILE",
         .help = "load a problem from a shared module; so does each folder in FORAGE_PLUGIN_PATH",
         .kind = Kind::list},
        {.name = "help", .help = "show the whole help; -h shows a short form", .kind = Kind::flag, .letter = 'h'},
    };
}

std::vector<Option> options_of(const Verb* verb) {
    std::vector<Option> options = common_options();
    std::ranges::move(verb_options(verb != nullptr ? *verb : Verb{}), std::back_inserter(options));
    return options;
}

std::vector<Option> options_of_any_verb(const Plugin& plugin) {
    std::vector<Option> options = options_of(find_named(plugin.verbs, default_verb));
    for (const Verb& verb : plugin.verbs) {
        std::ranges::move(verb_options(verb), std::back_inserter(options));
    }
    return options;
}

bool is_useful(const Option& option, const Verb& verb) {
    constexpr std::array of_a_search{"stats", "max-expansions", "max-memory", "timeout", "threads"};
    constexpr std::array of_a_choice{"algorithm", "compare"};
    const auto is_among = [&](const auto& names) { return std::ranges::find(names, option.name) != names.end(); };
    if (std::ranges::count(verb.options, option.name, &Option::name) != 0) {
        return true;
    }
    const auto is_useful_output = [&verb](const Option& other) { return is_output(other) && is_useful(other, verb); };
    if (option.name == "force") {
        return std::ranges::any_of(verb_options(verb), is_useful_output);
    }
    const auto is_input = [](const Option& other) { return is_file(other.kind) && !is_output(other); };
    if (option.name == "encoding" && verb.arguments.empty() && std::ranges::none_of(verb.options, is_input)) {
        return false;
    }
    if (option.name == "csv" && !is_useful({.name = "json"}, verb)) {
        return false;
    }
    return !is_among(verb.unused_options) && (verb.searches || !is_among(of_a_search)) &&
           (verb.algorithms.size() > 1 || !is_among(of_a_choice));
}

bool offers(const Verb& verb, std::string_view algorithm) {
    return std::ranges::find(verb.algorithms, algorithm) != verb.algorithms.end();
}

std::vector<std::string> algorithms_in(std::string_view list) {
    std::vector<std::string> names;
    while (list.find(',') != std::string_view::npos) {
        names.emplace_back(text::trim(list.substr(0, list.find(','))));
        list = text::trim(list.substr(list.find(',') + 1));
    }
    names.emplace_back(list);
    return names;
}

std::string flag_of(const Option& option) { return (option.name.size() == 1 ? "-" : "--") + option.name; }

std::string value_name_of(const Option& option) {
    const char* const unnamed = is_file(option.kind) ? "FILE" : "VALUE";
    return option.value_name.empty() ? unnamed : option.value_name;
}

std::string explanation_of(const Option& option) {
    std::string explanation = option.help;
    if (!option.choices.empty()) {
        explanation += fmt::format("{}{}", explanation.empty() ? "" : ": ", fmt::join(option.choices, ", "));
    }
    if (!option.default_value.empty()) {
        explanation += fmt::format(" (default: {})", option.default_value);
    }
    return explanation;
}

} // namespace forage::plugin::detail
