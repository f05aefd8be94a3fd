#include <forage/boggle/formats.hpp>
#include <forage/boggle/plugin/parts.hpp>
#include <forage/plugin/invocation.hpp>
#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>

namespace forage::boggle::detail {

bool may_be_board(std::string_view argument) {
    return std::ranges::none_of(std::array{".txt", ".csv", ".tsv", ".json"},
                                [&](const char* ending) { return text::to_lower(argument).ends_with(ending); });
}

std::string join_rows(const std::vector<std::string>& arguments) {
    // Arguments that are mostly single letters are tiles, as they would be inside one pair of quotes.
    const auto is_letter = [](const std::string& argument) { return text::count_characters(argument) == 1; };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(arguments, is_letter)) > arguments.size()) {
        return fmt::to_string(fmt::join(arguments, " "));
    }
    for (const std::string& argument : arguments) {
        const auto refuse = [&](std::string_view cause) {
            throw text::InputError(
                fmt::format("several arguments are the rows of one board, but {} {}", text::excerpt(argument), cause));
        };
        if (std::error_code ignored; !may_be_board(argument) || std::filesystem::is_regular_file(argument, ignored)) {
            refuse("is the name of a file; a word list goes after --dict, and rows can be joined with '/'");
        }
        if (text::trim(argument).empty()) {
            refuse("is empty");
        }
        if (argument.find('/', 1) < argument.size() - 1) {
            refuse("holds more than one row");
        }
    }
    return fmt::to_string(fmt::join(arguments, "/"));
}

std::vector<plugin::Option> with_word_list_options(std::vector<plugin::Option> options) {
    using plugin::Kind;
    options.insert(
        options.end(),
        {{.name = "dict",
          .value_name = "FILE",
          .help = "a word list, in place of the built-in one",
          .kind = Kind::file},
         {.name = "min-length", .value_name = "N", .help = "the fewest letters in a word", .default_value = "3"},
         {.name = "keep-names", .help = "count the list's capitalised entries too", .kind = Kind::flag},
         {.name = "keep-accents", .help = "tell accented letters from plain ones", .kind = Kind::flag}});
    return options;
}

Dictionary load_dictionary(const plugin::Invocation& call) {
    const WordRules rules{static_cast<std::size_t>(call.integer("min-length", 1)), call.has("keep-names"),
                          call.has("keep-accents")};
    if (!call.has("dict")) {
        return Dictionary::built_in(rules);
    }
    return call.open("dict").parse([&](std::string_view text) { return read_dictionary(text, rules); });
}

} // namespace forage::boggle::detail
