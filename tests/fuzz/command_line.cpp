#include "targets.hpp"

#include <forage/plugin/algorithms.hpp>
#include <forage/plugin/command.hpp>
#include <forage/plugin/invocation.hpp>

#include <fcntl.h>

#include <algorithm>
#include <string>
#include <vector>

namespace forage::fuzz {
namespace {

/// Has every kind of option. Its verbs answer nothing, so no word can make them read or write a file.
plugin::Plugin every_option() {
    using plugin::Kind;
    const auto read_values = [](plugin::Invocation& call) {
        static_cast<void>(call.integer("n", -5));
        static_cast<void>(call.number("rate", 0, 1));
        require(call.value("tone") == "low" || call.value("tone") == "high", "a value is one of the choices");
    };
    const std::vector<plugin::Option> options{
        {.name = "n", .value_name = "N", .default_value = "1"},
        {.name = "rate", .value_name = "R", .default_value = "0.5", .letter = 'r'},
        {.name = "tone", .value_name = "T", .default_value = "low", .choices = {"low", "high"}},
        {.name = "loud", .kind = Kind::flag, .letter = 'l'},
        {.name = "say", .value_name = "TEXT", .kind = Kind::list}};
    return {.name = "toy",
            .verbs = {{.arguments = {{.name = "FILE", .kind = Kind::file}},
                       .options = options,
                       .algorithms = plugin::AllAlgorithms::names(),
                       .run = read_values},
                      {.name = "echo",
                       .arguments = {{.name = "WORDS", .kind = Kind::list, .required = true}},
                       .options = options,
                       .run = read_values}}};
}

} // namespace

/// Parses `lines` as a command line, a word a line.
static void parse_words(std::string_view lines) {
    if (lines.find("--plugin") != std::string_view::npos || lines.find('\0') != std::string_view::npos) {
        return; // One would load any library that it names, and no command line can hold the other.
    }
    std::vector<std::string> words;
    while (!lines.empty()) {
        const std::size_t length = words.emplace_back(lines.substr(0, lines.find('\n'))).size();
        lines.remove_prefix(std::min(length + 1, lines.size()));
    }
    static const plugin::Plugin toy = every_option();
    static const int nowhere = ::open("/dev/null", O_RDWR | O_CLOEXEC);
    const int code = plugin::run_command({&toy, 1}, words, {.input = nowhere, .output = nowhere, .errors = nowhere});
    require(code == 0 || code == 2, "a command line is accepted or refused");
}

const Targets command_targets{{"command-line", parse_words}};

} // namespace forage::fuzz
