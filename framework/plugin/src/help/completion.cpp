#include "help.hpp"
#include "options/options.hpp"

namespace forage::plugin::detail {

namespace {

struct Offer {
    std::vector<std::string> names{};
    bool takes_files = false; ///< if no name fits
};

Offer offer_after(std::span<const std::string> words, bool wants_flag, std::span<const Plugin> plugins) {
    std::vector<Option> options = common_options();
    const std::size_t place = find_argument(words, options);
    const Plugin* const plugin = place < words.size() ? find_named(plugins, words[place]) : nullptr;
    Offer offer;
    if (plugin != nullptr) {
        const auto rest = words.subspan(place + 1);
        const std::size_t first = find_argument(rest, options_of_any_verb(*plugin));
        const Verb* const named = first < rest.size() ? find_named(plugin->verbs, rest[first]) : nullptr;
        if (const Verb* const verb = named != nullptr ? named : find_named(plugin->verbs, default_verb)) {
            std::ranges::move(own_options(*verb), std::back_inserter(options));
            offer.takes_files = std::ranges::any_of(verb->arguments, is_file, &Argument::kind);
        }
        // Where solve is the only verb, its argument is what the user is after.
        if (first == rest.size() && names_of(plugin->verbs) != std::vector{std::string{default_verb}}) {
            offer.names = names_of(plugin->verbs);
        }
    } else if (place == words.size()) {
        options.push_back({.name = "version", .kind = Kind::flag});
        offer.names = names_of(plugins);
        offer.names.emplace_back("list");
    } else {
        offer.takes_files = true; // The problem may come from `--plugin`, which is not loaded for this.
    }
    if (std::ranges::find(words, "--") != words.end()) {
        return offer;
    }
    const Option* const pending = words.empty() ? nullptr : option_spelt(words.back(), options);
    if (pending != nullptr && pending->kind != Kind::flag) {
        return {pending->choices, is_file(pending->kind) || pending->value_name == "FILE"};
    }
    if (wants_flag) {
        offer = {};
        std::ranges::transform(options, std::back_inserter(offer.names), flag_of);
    }
    return offer;
}

} // namespace

std::string completions(std::span<const Plugin> plugins, std::vector<std::string> words) {
    // Bash cuts --name=value into three words.
    const std::string typed = words.back() == "=" ? "" : words.back();
    words.pop_back();
    std::erase(words, "=");
    const bool is_help = !words.empty() && words.front() == "help";
    const Offer offer = offer_after(std::span{words}.subspan(is_help ? 1 : 0), typed.starts_with('-'), plugins);
    std::string lines;
    for (const std::string& name : offer.names) {
        if (name.starts_with(typed)) {
            lines += name + '\n';
        }
    }
    return lines.empty() && offer.takes_files ? "\n" : lines;
}

} // namespace forage::plugin::detail
