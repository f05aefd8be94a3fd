#include "help.hpp"

#include "options/options.hpp"

#include <forage/plugin/json_writer.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>

#include <iterator>
#include <utility>

namespace forage::plugin::detail {

namespace {

constexpr std::size_t help_width = 80;
constexpr std::size_t option_column = 24;
constexpr std::size_t name_column = 14;

// Further lines start at `indent`. A line end in `words` is kept.
void append_wrapped(std::string& help, std::string lead, std::string_view words, std::size_t indent) {
    std::string line = std::move(lead);
    const auto end_line = [&] {
        help.append(text::trim_end(line)).push_back('\n');
        line.assign(indent, ' ');
    };
    do {
        std::string_view rest = text::take_until('\n', words);
        for (bool is_first = true; !rest.empty(); is_first = false) {
            const std::string_view word = text::take_until(' ', rest);
            if (!is_first && text::count_characters(line) + text::count_characters(word) > help_width) {
                end_line();
            }
            line.append(word).push_back(' ');
        }
        end_line();
    } while (!words.empty());
}

void append_row(std::string& help, std::string_view term, std::string_view explanation, std::size_t column) {
    std::string lead = fmt::format("  {}  ", term);
    if (lead.size() > column && !explanation.empty()) {
        append_wrapped(help, std::exchange(lead, {}), {}, 0);
    }
    append_wrapped(help, fmt::format("{:{}}", lead, column), explanation, column);
}

// Paragraphs are filled anew, as in the manual page. An indented line stays on its own.
void append_prose(std::string& help, std::string_view prose) {
    const auto is_running_text = [](std::string_view line) { return !line.empty() && !text::is_blank(line.front()); };
    while (!prose.empty()) {
        std::string paragraph{text::take_until('\n', prose)};
        while (is_running_text(paragraph) && is_running_text(prose)) {
            paragraph.append(" ").append(text::take_until('\n', prose));
        }
        const std::string_view words = text::trim_start(paragraph);
        const std::size_t indent = paragraph.size() - words.size();
        append_wrapped(help, std::string(indent, ' '), words, indent);
    }
}

// These are never wrapped, so that they can be pasted.
void append_examples(std::string& help, std::string_view examples) {
    while (!examples.empty()) {
        help += fmt::format("    {}\n", text::take_until('\n', examples));
    }
}

std::string spelling_of(const Option& option) {
    return option.kind == Kind::flag ? flag_of(option) : flag_of(option) + ' ' + value_name_of(option);
}

// With no verbs, all of them.
std::vector<Option> common_options_of(std::span<const Verb> verbs) {
    std::vector<Option> options = common_options();
    std::erase_if(options, [verbs](const Option& option) {
        return !verbs.empty() && std::ranges::none_of(verbs, [&](const Verb& verb) { return is_useful(option, verb); });
    });
    return options;
}

void append_common_options(std::string& help, std::span<const Verb> verbs) {
    help += "\nShared options:\n" + option_table(common_options_of(verbs), option_column, help_width);
}

void append_usage(std::string& help, const Plugin& plugin, const Verb& verb) {
    append_wrapped(help += '\n', "Usage: ", usage_of(plugin, verb), 9);
    if (!verb.summary.empty()) {
        append_wrapped(help, "  ", verb.summary, 2);
    }
}

void append_verb(std::string& help, const Plugin& plugin, const Verb& verb) {
    append_usage(help, plugin, verb);
    const std::vector<Option> options = own_options(verb);
    if (!verb.arguments.empty() || !options.empty()) {
        help += '\n';
    }
    for (const Argument& argument : verb.arguments) {
        append_row(help, argument.name, argument.help, option_column);
    }
    help += option_table(options, option_column, help_width);
    if (!verb.example.empty()) {
        help += "\n  Example:\n";
        append_examples(help, verb.example);
    }
}

void append_first_example(std::string& help, const Verb& verb) {
    append_examples(help, std::string_view{verb.example}.substr(0, verb.example.find('\n')));
}

// One verb shows the names of its options, and several show only their own names.
void append_short_form(std::string& help, const Plugin& plugin, std::span<const Verb> verbs) {
    if (verbs.size() == 1) {
        append_usage(help, plugin, verbs.front());
        std::vector<std::string> flags;
        std::ranges::transform(own_options(verbs.front()), std::back_inserter(flags), flag_of);
        std::ranges::transform(common_options_of(verbs), std::back_inserter(flags), flag_of);
        append_wrapped(help += '\n', "Options: ", fmt::to_string(fmt::join(flags, " ")), 2);
    } else {
        help += fmt::format("\nUsage: forage {} [VERB] [ARGUMENTS] [OPTIONS]\n\nVerbs:\n", plugin.name);
        for (const Verb& verb : verbs) {
            append_row(help, verb.name, verb.summary, name_column);
        }
    }
    if (!verbs.empty() && !verbs.front().example.empty()) {
        append_first_example(help += "\nExample:\n", verbs.front());
    }
    help += "\n--help explains the options.\n";
}

} // namespace

std::string usage_of(const Plugin& plugin, const Verb& verb) {
    std::string usage = "forage " + plugin.name;
    if (verb.name != default_verb) {
        usage += ' ' + verb.name;
    } else if (plugin.verbs.size() > 1) {
        usage += " [" + verb.name + ']';
    }
    for (const Argument& argument : verb.arguments) {
        const std::string name = argument.kind == Kind::list ? argument.name + "..." : argument.name;
        usage += argument.required ? ' ' + name : " [" + name + ']';
    }
    for (const Option& option : verb.options) {
        if (option.required) {
            usage += ' ' + spelling_of(option);
        }
    }
    return usage + " [OPTIONS]";
}

std::string term_of(const Option& option) {
    const bool has_two_names = option.letter != 0 && option.name.size() > 1;
    return (has_two_names ? fmt::format("-{}, ", option.letter) : "") + spelling_of(option);
}

std::vector<Option> own_options(const Verb& verb) {
    std::vector<Option> options = verb_options(verb);
    std::erase_if(options, [&verb](const Option& option) { return !is_useful(option, verb); });
    return options;
}

std::string plugin_list(std::span<const Plugin> plugins, bool as_json) {
    std::size_t width = 0;
    for (const Plugin& plugin : plugins) {
        width = std::max(width, plugin.name.size());
    }
    std::string list;
    for (const Plugin& plugin : plugins) {
        if (as_json) {
            JsonWriter{list}.begin_object().field("name", plugin.name).field("summary", plugin.summary).end_object();
        } else {
            list += fmt::format("{:{}}  {}", plugin.name, width, plugin.summary);
        }
        list += '\n';
    }
    return list;
}

std::string program_help(std::span<const Plugin> plugins, bool is_short) {
    std::string help = "forage solves problems by state-space search.\n\n"
                       "Usage: forage PROBLEM [VERB] [ARGUMENTS] [OPTIONS]\n"
                       "       forage PROBLEM --help\n"
                       "       forage list | --help | --version\n\n"
                       "Problems:\n";
    for (const Plugin& plugin : plugins) {
        append_row(help, plugin.name, plugin.summary, name_column);
    }
    if (is_short) {
        return help + "\n--help adds examples, the shared options and the exit codes.\n";
    }
    help += "\nExamples:\n";
    for (const Plugin& plugin : plugins) {
        if (!plugin.verbs.empty()) {
            append_first_example(help, plugin.verbs.front());
        }
    }
    append_common_options(help, {});
    return help.append("\n").append(exit_codes);
}

std::string plugin_help(const Plugin& plugin, const Verb* only, bool is_short) {
    const std::span<const Verb> verbs = only != nullptr ? std::span{only, 1} : std::span{plugin.verbs};
    std::string help;
    append_wrapped(help, fmt::format("forage {}: ", plugin.name), plugin.summary, 2);
    if (is_short) {
        append_short_form(help, plugin, verbs);
        return help;
    }
    if (!plugin.description.empty()) {
        append_prose(help += '\n', plugin.description);
    }
    for (const Verb& verb : verbs) {
        append_verb(help, plugin, verb);
    }
    append_common_options(help, verbs);
    return help;
}

} // namespace forage::plugin::detail
