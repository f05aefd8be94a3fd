#pragma once

// These take apart JSON that a `JsonWriter` wrote. They build no tree, so a number keeps its digits.

#include <forage/text/nested_lists.hpp>
#include <forage/text/strings.hpp>

namespace forage::plugin::detail {

/// Removes the next key or value from a list of them, and returns it. It is empty at the end of the list.
inline std::string_view take_json(std::string_view& list) {
    const auto is_gap = [](char byte) { return byte == ',' || byte == ':' || text::is_blank(byte); };
    while (!list.empty() && is_gap(list.front())) {
        list.remove_prefix(1);
    }
    std::size_t end = 0;
    int depth = 0;
    for (bool is_in_text = false; end < list.size() && (is_in_text || depth > 0 || !is_gap(list[end])); ++end) {
        const char byte = list[end];
        is_in_text ^= byte == '"';
        end += byte == '\\' ? 1 : 0;
        depth += is_in_text ? 0 : int{byte == '{' || byte == '['} - int{byte == '}' || byte == ']'};
    }
    const std::string_view taken = list.substr(0, end);
    list.remove_prefix(taken.size());
    return taken;
}

/// What lies between the brackets of an array or an object, or between a string's quotes.
inline std::string_view inside(std::string_view json) { return json.substr(1, json.size() - 2); }

inline std::string unescaped(std::string_view json) {
    std::string plain{inside(json)};
    if (plain.find('\\') != std::string::npos) {
        text::read_nested_lists('[' + std::string{json} + ']', {}, [&plain](const text::ListItem& item) {
            if (item.depth == 1) {
                plain = item.text;
            }
        });
    }
    return plain;
}

/// The value of one of an object's members, or nothing.
inline std::string_view find_member(std::string_view members, std::string_view name) {
    for (std::string_view key = take_json(members); !key.empty(); key = take_json(members)) {
        if (const std::string_view value = take_json(members); inside(key) == name) {
            return value;
        }
    }
    return {};
}

} // namespace forage::plugin::detail
