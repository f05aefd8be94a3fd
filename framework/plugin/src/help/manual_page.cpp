#include "help.hpp"
#include "options/options.hpp"

#include <forage/text/strings.hpp>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/core.h>

#include <array>

namespace forage::plugin::detail {

namespace {

constexpr std::string_view manual_opening = R"(.nh
.ad l
.SH NAME
forage \- solve problems by state-space search
.SH SYNOPSIS
.nf
\fBforage\fR PROBLEM [VERB] [ARGUMENTS] [OPTIONS]
\fBforage\fR PROBLEM [VERB] \fB\-\-help\fR
\fBforage list\fR | \fB\-\-help\fR | \fB\-\-version\fR
.fi
.SH DESCRIPTION
The verb is \fBsolve\fR when left out.
Answers go to standard output, and messages to standard error.
A FILE of \fB\-\fR, or none, is standard input.
Positions are ROW,COL, from 0.
The problems are:
)";

// Left alone, roff would obey some of these and typeset the others, so that a pasted example would not run.
std::string roff_character(std::uint32_t code) {
    constexpr std::u32string_view special = U"\\-'\"`^~";
    constexpr std::array escapes{"\\e", "\\-", "\\(aq", "\\(dq", "\\(ga", "\\(ha", "\\(ti"};
    if (const std::size_t place = special.find(code); place != std::u32string_view::npos) {
        return escapes.at(place);
    }
    const char plain = code < ' ' || code > '~' ? ' ' : static_cast<char>(code);
    return code >= 0xA0 ? fmt::format("\\[u{:04X}]", code) : std::string{plain};
}

// The result is one line of roff, which is never a request.
std::string roff_text(std::string_view text) {
    std::string roff = "\\&";
    while (!text.empty()) {
        roff += roff_character(text::take_code_point(text).value_or(0xFFFD));
    }
    return roff;
}

std::string roff_entry(std::string_view term, std::string_view explanation) {
    return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff_text(term), roff_text(explanation));
}

std::string roff_options(std::span<const Option> options) {
    std::string roff;
    for (const Option& option : options) {
        roff += roff_entry(term_of(option), explanation_of(option));
    }
    return roff;
}

// Prose is filled to the reader's width. An indented line keeps its shape.
std::string roff_lines(std::string_view text) {
    std::string roff;
    while (!text.empty()) {
        const std::string_view line = text::take_until('\n', text);
        if (line.empty()) {
            roff += ".PP\n";
        } else {
            roff += line.starts_with(' ') ? ".nf\n" + roff_text(line) + "\n.fi\n" : roff_text(line) + '\n';
        }
    }
    return roff;
}

std::string roff_verb(const Plugin& plugin, const Verb& verb) {
    std::string roff = fmt::format(".SS \"{}\"\n{}\n", roff_text(usage_of(plugin, verb)), roff_text(verb.summary));
    for (const Argument& argument : verb.arguments) {
        roff += roff_entry(argument.name, argument.help);
    }
    roff += roff_options(own_options(verb));
    if (!verb.example.empty()) {
        roff += ".PP\nExample:\n.RS 4\n.EX\n" + roff_lines(verb.example) + ".EE\n.RE\n";
    }
    return roff;
}

} // namespace

std::string manual_page(std::span<const Plugin> plugins) {
    // With no date, the same sources always give the same page.
    std::string page = ".TH FORAGE 1 \"\" \"forage " FORAGE_VERSION "\" \"User Commands\"\n";
    page += manual_opening;
    for (const Plugin& plugin : plugins) {
        page += roff_entry(plugin.name, plugin.summary);
    }
    page += ".SH OPTIONS\nEvery problem has these.\n" + roff_options(common_options());
    for (const Plugin& plugin : plugins) {
        page += fmt::format(".SH \"{}\"\n", roff_text(boost::to_upper_copy(plugin.name, std::locale::classic())));
        page += roff_lines(plugin.description.empty() ? plugin.summary : plugin.description);
        for (const Verb& verb : plugin.verbs) {
            page += roff_verb(plugin, verb);
        }
    }
    page += ".SH EXIT STATUS\n" + roff_lines(exit_codes) + ".SH ENVIRONMENT\n";
    page += roff_entry("FORAGE_PLUGIN_PATH", "Folders to load more problems from.");
    page += roff_entry("NO_COLOR", "Turns colour off, unless --color always is given.");
    page += roff_entry("XDG_CACHE_HOME", "Where tables that forage builds are kept.");
    return page;
}

} // namespace forage::plugin::detail
