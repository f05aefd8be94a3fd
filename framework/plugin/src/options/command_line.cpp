#include "command_line.hpp"

#include "common_options.hpp"
#include "option_parser.hpp"
#include "unknown_verb.hpp"

#include <forage/plugin/usage_error.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace forage::plugin::detail {

namespace {

using Request = CommandLine::Request;

template <class Named>
const Named* find_named(std::span<const Named> all, std::string_view name) {
    const auto found = std::ranges::find(all, name, &Named::name);
    return found == all.end() ? nullptr : &*found;
}

template <class Named>
std::vector<std::string> names_of(std::span<const Named> all) {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const Named& one : all) {
        names.push_back(one.name);
    }
    return names;
}

std::string suggestion(std::string_view typed, std::span<const std::string> names) {
    const auto nearest = text::nearest_match(typed, names);
    return nearest ? fmt::format(" (did you mean {}?)", *nearest) : "";
}

// The verb is not known until options are told from arguments, so the first parse knows every verb's options.
std::vector<Option> options_of_all_verbs(const Plugin& plugin) {
    std::vector<Option> options = options_of(find_named<Verb>(plugin.verbs, default_verb));
    for (const Verb& verb : plugin.verbs) {
        std::ranges::move(verb_options(verb), std::back_inserter(options));
    }
    options.push_back(algorithm_option({}));
    return options;
}

bool is_positional(const ParsedWord& word) { return word.name.empty(); }

bool has_option(std::span<const ParsedWord> parsed, std::string_view name) {
    return find_named(parsed, name) != nullptr;
}

[[noreturn]] void refuse_option(const std::string& typed, const CommandLine& line, std::span<const Option> known) {
    const std::string name = typed.substr(std::min(typed.size(), typed.find_first_not_of('-')));
    if (line.plugin != nullptr && find_named(known, name) == nullptr) {
        for (const Verb& verb : line.plugin->verbs) {
            if (find_named<Option>(verb.options, name) != nullptr) {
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

void check_choice(const Option& option, const std::string& typed, const CommandLine& line) {
    if (option.name == "algorithm" && option.choices.empty()) {
        throw UsageError{fmt::format("--algorithm: 'forage {} {}' offers no choice of algorithm", line.plugin->name,
                                     line.verb->name)};
    }
    for (const std::string& name : option.name == "algorithm" ? algorithms_in(typed, *line.verb) : std::vector{typed}) {
        if (!option.choices.empty() && std::ranges::find(option.choices, name) == option.choices.end()) {
            throw UsageError{fmt::format("{}: {} does not fit here{}; choose from {}", flag_of(option),
                                         text::excerpt(name), suggestion(name, option.choices),
                                         fmt::join(option.choices, ", "))};
        }
    }
}

void bind_options(CommandLine& line, std::span<const ParsedWord> parsed, std::span<const Option> options) {
    for (const Option& option : options) {
        Value value{.label = flag_of(option), .texts = {}};
        for (const ParsedWord& word : parsed) {
            if (word.name != option.name) {
                continue;
            }
            check_choice(option, word.value, line);
            if (value.is_given && option.kind != Kind::list && word.value != value.texts.front()) {
                throw UsageError{fmt::format("{} is given twice, as {} and {}", value.label,
                                             text::excerpt(value.texts.front()), text::excerpt(word.value))};
            }
            value.texts.push_back(word.value);
            value.is_given = true;
        }
        if (!value.is_given && option.required) {
            throw UsageError{fmt::format("{} is required: {}", value.label, option.help)};
        }
        if (!value.is_given && !option.default_value.empty()) {
            value.texts.push_back(option.default_value);
        }
        if (!line.values.emplace(option.name, std::move(value)).second) {
            throw std::logic_error{fmt::format("the plugin declares {}, which is taken", flag_of(option))};
        }
        if (option.letter != 0 && std::ranges::count(options, option.letter, &Option::letter) > 1) {
            throw std::logic_error{fmt::format("the plugin declares -{}, which is taken", option.letter)};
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
        const bool is_verb = find_named<Verb>(line.plugin->verbs, words.front()) != nullptr;
        throw UsageError{fmt::format("unexpected argument {}; {}", text::excerpt(words.front()),
                                     is_verb ? "a verb comes straight after the problem's name"
                                             : "it lacks its option, or is part of a value that needs quotes")};
    }
}

// Positional words, after the first `skipped`.
std::vector<std::string> arguments_in(std::span<const ParsedWord> parsed, std::size_t skipped) {
    std::vector<std::string> arguments;
    for (const ParsedWord& word : parsed) {
        if (is_positional(word) && skipped == 0) {
            arguments.push_back(word.value);
        } else if (is_positional(word)) {
            --skipped;
        }
    }
    return arguments;
}

void refuse_unknown_options(std::span<const ParsedWord> parsed, const CommandLine& line,
                            std::span<const Option> known) {
    for (const ParsedWord& word : parsed) {
        if (!word.is_known) {
            refuse_option(word.name, line, known);
        }
    }
}

void parse_for_plugin(CommandLine& line, std::span<const std::string> words, std::size_t leading_arguments) {
    const std::span<const Verb> verbs = line.plugin->verbs;
    const auto first_parse = parse_options(words, options_of_all_verbs(*line.plugin));
    const auto arguments = arguments_in(first_parse, leading_arguments);
    line.verb = arguments.empty() ? nullptr : find_named(verbs, arguments.front());
    // Decided again, since only now is `--from -home` known to hold a value.
    line.request = leading_arguments > 1 || has_option(first_parse, "help") ? Request::help : Request::run;
    if (line.request == Request::help) {
        return;
    }
    if (line.verb != nullptr) {
        ++leading_arguments;
    } else {
        line.verb = find_named(verbs, default_verb);
        line.doubtful_word = doubtful_word(*line.plugin, arguments);
    }
    if (line.verb == nullptr) {
        throw UsageError{arguments.empty() ? fmt::format("'forage {}' needs a verb; choose from {}", line.plugin->name,
                                                         fmt::join(names_of(verbs), ", "))
                                           : unknown_verb(*line.plugin, arguments.front())};
    }
    const auto options = options_of(line.verb);
    const auto parsed = parse_options(words, options);
    try {
        refuse_unknown_options(parsed, line, options);
        bind_arguments(line, arguments_in(parsed, leading_arguments));
        bind_options(line, parsed, options);
    } catch (const UsageError&) {
        if (!line.doubtful_word.empty() && std::ranges::all_of(first_parse, &ParsedWord::is_known) &&
            was_meant_as_verb(*line.plugin, *line.verb, arguments)) {
            throw UsageError{unknown_verb(*line.plugin, line.doubtful_word)};
        }
        throw;
    }
}

} // namespace

const Value& CommandLine::at(std::string_view name) const {
    const auto found = values.find(name);
    if (found == values.end()) {
        throw std::logic_error{fmt::format("the plugin reads '{}', which its verb does not declare", name)};
    }
    return found->second;
}

const std::string& CommandLine::value(std::string_view name) const {
    const Value& found = at(name);
    if (found.texts.empty()) {
        throw UsageError{found.label + " is required"};
    }
    return found.texts.front();
}

std::int64_t CommandLine::integer(std::string_view name, std::int64_t least, std::int64_t most) const {
    return parse(name, [=](std::string_view typed) {
        const auto parsed = text::parse_integer(typed);
        if (!parsed || *parsed < least || *parsed > most) {
            const bool is_open = most == std::numeric_limits<std::int64_t>::max() && (parsed || typed.size() < 19);
            throw text::InputError{fmt::format("{} is not a whole number from {} {}", text::excerpt(typed), least,
                                               is_open ? "up" : fmt::format("to {}", most))};
        }
        return *parsed;
    });
}

double CommandLine::number(std::string_view name, double least, double most) const {
    return parse(name, [=](std::string_view typed) {
        const auto parsed = text::parse_real(typed);
        if (!parsed || *parsed < least || *parsed > most) {
            const bool is_open = most == std::numeric_limits<double>::max();
            throw text::InputError{fmt::format("{} is not a number from {} {}", text::excerpt(typed), least,
                                               is_open ? "up" : fmt::format("to {}", most))};
        }
        return *parsed;
    });
}

void CommandLine::rethrow_named(std::string_view name, const text::InputError& error) const {
    throw text::InputError{error.source().empty() ? at(name).label : error.source(), error.line(), error.column(),
                           error.cause()};
}

CommandLine parse_command_line(std::span<const Plugin> plugins, std::span<const std::string> words) {
    CommandLine line;
    std::vector<Option> options = common_options();
    options.push_back(algorithm_option({}));
    options.push_back({.name = "version", .kind = Kind::flag});
    const auto parsed = parse_options(words, options);
    const auto arguments = arguments_in(parsed, 0);
    const std::size_t name_at = !arguments.empty() && arguments.front() == "help" ? 1 : 0;
    if (name_at == 1 || has_option(parsed, "help")) {
        line.request = Request::help;
        line.wants_short_help = name_at == 0 && std::ranges::find(words, "--help") == words.end();
    } else if (has_option(parsed, "version")) {
        line.request = Request::version;
        return line;
    }
    const bool is_list = arguments.size() == name_at + 1 && arguments.back() == "list";
    if (arguments.size() == name_at || is_list) {
        refuse_unknown_options(parsed, line, options);
        if (line.request != Request::help && !is_list) {
            throw UsageError{fmt::format("name a problem: {}", fmt::join(names_of(plugins), ", "))};
        }
        line.request = line.request == Request::help ? Request::help : Request::list;
        return line;
    }
    line.plugin = find_named(plugins, arguments[name_at]);
    if (line.plugin == nullptr) {
        refuse_unknown_options({parsed.begin(), std::ranges::find_if(parsed, is_positional)}, line, options);
        auto names = names_of(plugins);
        const std::string listed = fmt::to_string(fmt::join(names, ", "));
        names.emplace_back("list");
        throw UsageError{arguments[name_at] == "list"
                             ? "'forage list' takes no argument"
                             : fmt::format("unknown problem {}{}; choose from {}", text::excerpt(arguments[name_at]),
                                           suggestion(arguments[name_at], names), listed)};
    }
    parse_for_plugin(line, words, name_at + 1);
    return line;
}

} // namespace forage::plugin::detail
