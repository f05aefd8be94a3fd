#include "help.hpp"
#include "options/common_options.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace forage::plugin::detail {

namespace {

// Names and choices are only compared and quoted. `compgen -W` would expand them.
constexpr std::string_view completion_logic = R"bash(
# FLAG KIND CHOICE...
_forage_option() {
    flags+=("$1")
    if [[ $1 == "$asked" ]]; then
        kind=$2
        choices=("${@:3}")
    fi
}

# Sets flags, and the kind and choices of option $1, for the problem and verb so far.
_forage_look_up() {
    local asked=$1
    flags=() choices=() kind=flag has_files=
    _forage_options "$problem" "${verb:-solve}"
}

_forage_offer() {
    local name
    for name; do
        if [[ $name == "$current"* ]]; then
            printf -v name %q "$name"
            COMPREPLY+=("$name")
        fi
    done
}

# Bash lists files itself, with their quoting, when nothing else is offered.
_forage_offer_files() {
    if ((${#COMPREPLY[@]} == 0)); then
        compopt -o default 2>/dev/null
    fi
}

_forage() {
    local current=${COMP_WORDS[COMP_CWORD]-} problem='' verb='' pending='' only_arguments='' arguments=0
    local at word kind has_files flags=() choices=() verbs=() problems=()
    COMPREPLY=()
    for ((at = 1; at < COMP_CWORD; ++at)); do
        word=${COMP_WORDS[at]}
        if [[ -n $pending ]]; then
            [[ $word == = ]] || pending= # bash cuts --name=value into three words
        elif [[ -z $only_arguments && $word == -- ]]; then
            only_arguments=yes
        elif [[ -z $only_arguments && $word == -?* ]]; then
            _forage_look_up "$word"
            [[ $kind == flag ]] || pending=$word
        elif [[ -z $problem ]]; then
            [[ $word == help ]] || problem=$word
            _forage_verbs "$problem"
        elif ((arguments++ == 0)); then
            for kind in "${verbs[@]}"; do
                [[ $word != "$kind" ]] || verb=$word
            done
        fi
    done

    _forage_look_up "$pending"
    if [[ -n $pending ]]; then
        [[ $current != = ]] || current=
        _forage_offer "${choices[@]}"
        [[ $kind != file ]] || _forage_offer_files
    elif [[ -z $only_arguments && $current == -* ]]; then
        _forage_offer "${flags[@]}"
    elif [[ -z $problem ]]; then
        _forage_problems
        _forage_offer "${problems[@]}"
    else
        # Where solve is the only verb, its argument is what the user is after.
        if ((arguments == 0)) && [[ ${verbs[*]} != solve ]]; then
            _forage_offer "${verbs[@]}"
        fi
        [[ -z $has_files ]] || _forage_offer_files
    fi
    return 0
}

complete -F _forage forage
)bash";

std::string bash_word(const std::string& text) { return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'"; }

std::string bash_names(const auto& named) {
    std::string words;
    for (const auto& one : named) {
        words += ' ' + bash_word(one.name);
    }
    return words;
}

std::string bash_options(std::span<const Option> options, std::string_view indent) {
    std::string lines;
    for (const Option& option : options) {
        std::string takes = option.kind == Kind::flag ? "flag" : "value";
        if (is_file(option.kind) || option.value_name == "FILE") { // a list of files says so by name
            takes = "file";
        }
        for (const std::string& choice : option.choices) {
            takes += ' ' + bash_word(choice);
        }
        lines += fmt::format("{}_forage_option {} {}\n", indent, bash_word(flag_of(option)), takes);
        if (option.letter != 0 && option.name.size() > 1) {
            lines += fmt::format("{}_forage_option {} {}\n", indent, bash_word(std::string{'-', option.letter}), takes);
        }
    }
    return lines;
}

std::string bash_verb(const Plugin& plugin, const Verb& verb) {
    const bool has_files = std::ranges::any_of(verb.arguments, is_file, &Argument::kind);
    return fmt::format("    {})\n{}{}        ;;\n", bash_word(plugin.name + ' ' + verb.name),
                       bash_options(own_options(verb), "        "), has_files ? "        has_files=yes\n" : "");
}

} // namespace

std::string bash_completion(std::span<const Plugin> plugins) {
    std::string verbs;
    std::string options;
    for (const Plugin& plugin : plugins) {
        verbs += fmt::format("    {}) verbs=({} ) ;;\n", bash_word(plugin.name), bash_names(plugin.verbs));
        for (const Verb& verb : plugin.verbs) {
            options += bash_verb(plugin, verb);
        }
    }
    return fmt::format(R"(# shellcheck shell=bash
# Bash completion for forage, generated from its option declarations.

_forage_problems() {{
    problems=({} list )
}}

_forage_verbs() {{
    case $1 in
{}    esac
}}

_forage_options() {{
{}    case "$1 $2" in
    ' solve') _forage_option --version flag ;;
    'list solve') ;;
{}    *) has_files=yes ;; # a problem from a plugin file
    esac
}}
{})",
                       bash_names(plugins), verbs, bash_options(common_options(), "    "), options, completion_logic);
}

} // namespace forage::plugin::detail
