#include "command_line.hpp"

#include <forage/plugin/invocation.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>
#include <unistd.h>

namespace forage::plugin::detail {

namespace {

using Request = CommandLine::Request;

std::string choose_from(std::string_view typed, std::span<const std::string> names) {
    const auto nearest = text::nearest_match(typed, names);
    return fmt::format("{}; choose from {}", nearest ? " (did you mean " + *nearest + "?)" : "",
                       fmt::join(names, ", "));
}

std::string unknown_verb(const Plugin& plugin, std::string_view word) {
    return "unknown verb " + text::excerpt(word) + choose_from(word, names_of(plugin.verbs));
}

bool names_a_file(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

[[noreturn]] void refuse_option(const std::string& typed, const CommandLine& line) {
    const std::vector<Option>& known = line.options;
    const std::string name = typed.substr(std::min(typed.size(), typed.find_first_not_of('-')));
    if (line.plugin != nullptr && find_named(known, name) == nullptr) {
        for (const Verb& verb : line.plugin->verbs) {
            if (find_named(verb.options, name) != nullptr) {
                throw UsageError{fmt::format("{} is an option of 'forage {} {}'", typed, line.plugin->name, verb.name)};
            }
        }
        if (name == "svg") {
            throw UsageError{fmt::format("--svg: 'forage {}' draws no picture", line.plugin->name)};
        }
    }
    const auto nearest = text::nearest_match(name, names_of(known));
    throw UsageError{fmt::format("unknown option {}{}", text::excerpt(typed),
                                 nearest ? " (did you mean " + flag_of(*find_named(known, *nearest)) + "?)" : "")};
}

void check_value(const Option& option, const CommandLine& line) {
    const Value& value = line.at(option.name);
    if (!value.is_given && option.required) {
        throw UsageError{fmt::format("{} is required: {}", value.label, option.help)};
    }
    if (value.is_given && option.name == "algorithm" && option.choices.empty()) {
        throw UsageError{fmt::format("--algorithm: 'forage {} {}' offers no choice of algorithm", line.plugin->name,
                                     line.verb->name)};
    }
    for (const std::string& typed : value.texts) {
        if (option.kind != Kind::list && typed != value.texts.front()) {
            throw UsageError{fmt::format("{} is given twice, as {} and {}", value.label,
                                         text::excerpt(value.texts.front()), text::excerpt(typed))};
        }
        for (const std::string& name : option.name == "algorithm" ? algorithms_in(typed) : std::vector{typed}) {
            if (!option.choices.empty() && std::ranges::find(option.choices, name) == option.choices.end()) {
                throw UsageError{fmt::format("{}: {} does not fit here{}", value.label, text::excerpt(name),
                                             choose_from(name, option.choices))};
            }
        }
    }
}

void bind_arguments(CommandLine& line, std::span<const std::string> words) {
    for (const Argument& argument : line.verb->arguments) {
        if (words.empty() && argument.required) {
            throw UsageError{fmt::format("{} is required: {}", argument.name, argument.help)};
        }
        const auto taken = words.first(argument.kind == Kind::list || words.empty() ? words.size() : 1);
        line.values[argument.name] = {argument.name, {taken.begin(), taken.end()}, !taken.empty()};
        words = words.subspan(taken.size());
    }
    if (!words.empty()) {
        const bool is_verb = find_named(line.plugin->verbs, words.front()) != nullptr;
        throw UsageError{fmt::format("unexpected argument {}; {}", text::excerpt(words.front()),
                                     is_verb ? "a verb comes straight after the problem's name"
                                             : "it lacks its option, or is part of a value that needs quotes")};
    }
}

// Takes the verb's name out of the words. It may be left out, so a mistyped one shows only when the command fails.
void choose_verb(CommandLine& line, std::vector<std::string>& words) {
    const Plugin& plugin = *line.plugin;
    const Verb* const assumed = find_named(plugin.verbs, default_verb);
    const std::size_t place = find_argument(words, options_of_any_verb(plugin));
    const std::string word = place < words.size() ? words[place] : "";
    line.verb = find_named(plugin.verbs, word);
    if (line.verb != nullptr) {
        words.erase(words.begin() + static_cast<std::ptrdiff_t>(place));
        return;
    }
    if (line.request == Request::help) {
        return;
    }
    if (assumed == nullptr) {
        throw UsageError{word.empty()
                             ? "'forage " + plugin.name + "' needs a verb" + choose_from({}, names_of(plugin.verbs))
                             : unknown_verb(plugin, word)};
    }
    line.verb = assumed;
    const bool precedes_file = plugin.verbs.size() > 1 && place + 1 < words.size() && names_a_file(words[place + 1]);
    if (!word.empty() && !names_a_file(word) && (precedes_file || text::nearest_match(word, names_of(plugin.verbs)))) {
        line.verb_hint = unknown_verb(plugin, word);
    }
}

// There is no problem among the words, of which the first argument is at `place`.
void parse_without_problem(CommandLine& line, std::span<const Plugin> plugins, std::span<const std::string> words,
                           std::size_t place) {
    const bool is_list = place < words.size() && words[place] == "list";
    const auto arguments = parse_options(is_list ? words : words.first(place), line.options, line.values);
    if (is_list && arguments.size() > 1) {
        throw UsageError{"'forage list' takes no argument"};
    }
    if (!is_list && place < words.size()) {
        throw UsageError{"unknown problem " + text::excerpt(words[place]) +
                         choose_from(words[place], names_of(plugins))};
    }
    if (!is_list && line.request != Request::help) {
        throw UsageError{fmt::format("name a problem: {}", fmt::join(names_of(plugins), ", "))};
    }
    line.request = line.request == Request::help ? Request::help : Request::list;
}

} // namespace

const Value& CommandLine::at(std::string_view name) const {
    const auto found = values.find(name);
    if (found == values.end()) {
        throw std::logic_error{fmt::format("the plugin reads '{}', which its verb does not declare", name)};
    }
    return found->second;
}

std::string CommandLine::why_unshared() const {
    for (const Option& option : options) {
        if (is_output(option) && has(option.name)) {
            return fmt::format("a batch is not shared out with {}", flag_of(option));
        }
        if (option.role == Option::Role::seed && !has(option.name)) {
            return fmt::format("give {}, or each rank would draw its own", flag_of(option));
        }
    }
    return {};
}

bool has_flag(std::span<const std::string> words, std::string_view flag) {
    return std::ranges::find(words, flag) < std::ranges::find(words, "--");
}

void CommandLine::parse_words(std::span<const Plugin> plugins, std::vector<std::string> words) try {
    options = options_of(nullptr);
    options.push_back({.name = "version", .kind = Kind::flag});
    std::size_t place = find_argument(words, options);
    if (place < words.size() && words[place] == "help") {
        words[place] = "--help";
        place = find_argument(words, options);
    }
    wants_short_help = !has_flag(words, "--help");
    if (has_flag(words, "--help") || has_flag(words, "-h")) {
        request = Request::help;
    } else if (has_flag(words, "--version")) {
        request = Request::version;
        return;
    }
    plugin = place < words.size() ? find_named(plugins, words[place]) : nullptr;
    if (plugin == nullptr) {
        parse_without_problem(*this, plugins, words, place);
        return;
    }
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(place));
    choose_verb(*this, words);
    if (request == Request::run) {
        options = options_of(verb);
        bind_arguments(*this, parse_options(words, options, values));
        for (const Option& option : options) {
            check_value(option, *this);
        }
    }
} catch (const UnknownOption& unknown) {
    refuse_option(unknown.typed, *this);
}

} // namespace forage::plugin::detail
