// Boost.Program_options reads, checks and lays out the options. These functions give it the declarations.

#include "options.hpp"

#include <forage/plugin/invocation.hpp>
#include <forage/text/strings.hpp>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/variables_map.hpp>
#include <fmt/core.h>

#include <sstream>

namespace forage::plugin::detail {

namespace {

namespace options = boost::program_options;

// `-3,4`, `-7 // 2` and a puzzle with dashes for its blanks are values, although they start like options.
bool starts_like_an_option(std::string_view word) {
    const std::size_t name = word.starts_with("--") ? 2 : 1;
    return word == "--" || (word.size() > name && word.front() == '-' && text::is_letter(word[name]));
}

char letter_of(const Option& option) { return option.name.size() == 1 ? option.name.front() : option.letter; }

const Option* with_letter(std::span<const Option> declared, char letter) {
    const auto found = std::ranges::find(declared, letter, letter_of);
    return found == declared.end() ? nullptr : &*found;
}

std::string_view up_to_equals(std::string_view word) { return word.substr(0, word.find('=')); }

// Boost would read `-horizon` as a group of letters that starts with `-h`, and `-number` as `-n umber`.
bool lacks_a_dash(std::string_view word, std::span<const Option> declared) {
    const std::string_view flag = up_to_equals(word);
    if (flag.size() < 3 || flag[1] == '-') {
        return false;
    }
    const Option* const first = with_letter(declared, flag[1]);
    return find_named(declared, flag.substr(1)) != nullptr ||
           (first != nullptr && first->kind == Kind::flag && with_letter(declared, flag[2]) == nullptr);
}

// Boost takes the next word as a value even if it is a long option, so `--svg --json` would write a file of that name.
bool is_long_option(std::string_view word) {
    const std::string_view flag = up_to_equals(word);
    const auto is_in_name = [](char byte) { return text::is_letter(byte) || text::is_digit(byte) || byte == '-'; };
    const bool is_comparison = word.substr(flag.size()).starts_with("=="); // as in the expression `--t==1`
    return word.starts_with("--") && starts_like_an_option(word) && std::ranges::all_of(flag, is_in_name) &&
           !is_comparison;
}

std::vector<options::option> take_special_word(std::vector<std::string>& words, std::span<const Option> declared) {
    options::option taken;
    const std::string& word = words.front();
    if (!word.starts_with('-')) {
        return {};
    }
    if (!starts_like_an_option(word)) {
        taken.value = {word};
    } else if (lacks_a_dash(word, declared)) {
        taken.string_key = word;
    } else if (word.find('=') == word.size() - 1) {
        throw UsageError{word.substr(0, word.size() - 1) + " has no value after the ="};
    } else if (word.find('=') == 2) { // Boost would keep the = of `-n=3` in the value.
        taken.string_key = word.substr(0, 2);
        taken.value = {word.substr(3)};
    } else {
        return {};
    }
    taken.original_tokens = {word};
    words.erase(words.begin());
    return {taken};
}

options::options_description describe(std::span<const Option> declared, Values& values, unsigned width = 80) {
    options::options_description description{width, width / 2};
    for (const Option& option : declared) {
        const char letter = letter_of(option);
        const auto [value, is_new] = values.emplace(option.name, Value{.label = flag_of(option), .texts = {}});
        if (!is_new || (letter != 0 && with_letter(declared, letter) != &option)) {
            throw std::logic_error{fmt::format("the plugin declares {}, which is taken", flag_of(option))};
        }
        const std::string names = letter != 0 ? option.name + ',' + letter : option.name;
        std::string explanation = explanation_of(option);
        std::ranges::replace(explanation, '\t', ' '); // Boost would take it for an indent.
        auto* const semantic = options::value(&value->second.texts)->value_name(value_name_of(option));
        description.add_options()(names.c_str(), option.kind == Kind::flag ? semantic->zero_tokens() : semantic,
                                  explanation.c_str());
        if (!option.default_value.empty()) {
            semantic->default_value({option.default_value}, "");
        }
    }
    return description;
}

} // namespace

const Option* option_spelt(std::string_view word, std::span<const Option> declared) {
    if (!starts_like_an_option(word)) {
        return nullptr;
    }
    return word.size() == 2 ? with_letter(declared, word[1]) : find_named(declared, word.substr(2));
}

std::size_t find_argument(std::span<const std::string> words, std::span<const Option> declared) {
    std::size_t place = 0;
    while (place < words.size() && starts_like_an_option(words[place])) {
        const std::string_view word = words[place++];
        if (word == "--") {
            break;
        }
        const Option* const option = option_spelt(word, declared);
        place += option != nullptr && option->kind != Kind::flag ? 1 : 0;
    }
    return std::min(place, words.size());
}

std::vector<std::string> parse_options(std::span<const std::string> words, std::span<const Option> declared,
                                       Values& values) {
    namespace style = options::command_line_style;
    constexpr std::size_t most_words = 10'000; // Boost's time grows with the square of their number.
    if (words.size() > most_words) {
        throw UsageError{fmt::format("a command line may have {} words, and this has more", most_words)};
    }
    const options::options_description description = describe(declared, values);
    try {
        const auto parsed =
            options::command_line_parser{std::vector<std::string>{words.begin(), words.end()}}
                .options(description)
                .style(style::unix_style & ~style::allow_guessing)
                .extra_style_parser([declared](auto& rest) { return take_special_word(rest, declared); })
                .allow_unregistered()
                .run();
        for (const options::option& option : parsed.options) {
            const std::vector<std::string>& typed = option.original_tokens;
            if (option.unregistered) {
                throw UnknownOption{std::string{up_to_equals(typed.empty() ? option.string_key : typed[0])}};
            }
            if (typed.size() == 2 && is_long_option(typed[1])) {
                throw UsageError{fmt::format("{} needs a value before {}; if that is the value, join the two with =",
                                             typed[0], text::excerpt(typed[1]))};
            }
        }
        options::variables_map given;
        options::store(parsed, given);
        options::notify(given);
        for (const auto& [key, value] : given) {
            values.at(key).is_given = !value.defaulted();
        }
        return options::collect_unrecognized(parsed.options, options::include_positional);
    } catch (const options::error& error) {
        throw UsageError{error.what()};
    }
}

std::string option_table(std::span<const Option> declared, unsigned column, unsigned width) {
    Values unused;
    std::ostringstream printed;
    describe(declared, unused, width).print(printed, column);
    std::istringstream lines{printed.str()};
    std::string table;
    for (std::string line; std::getline(lines, line);) {
        table.append(text::trim_end(line)).push_back('\n');
    }
    return table;
}

} // namespace forage::plugin::detail
