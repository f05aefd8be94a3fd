#pragma once

#include <forage/text/strings.hpp>

namespace forage::plugin::detail {

/// Removes the first character of `text` and returns its bytes, or those of U+FFFD if XML cannot hold it.
inline std::string_view take_xml_character(std::string_view& text) {
    const std::string_view whole = text;
    const char32_t code = text::take_code_point(text).value_or(0);
    const bool fits = code < ' ' ? code == '\t' || code == '\n' || code == '\r' : code != 0xFFFE && code != 0xFFFF;
    return fits ? whole.substr(0, whole.size() - text.size()) : "\uFFFD";
}

/// Replaces what neither XML nor DOT can hold, and cuts a long text short.
inline std::string as_label(std::string_view rest, std::size_t most_bytes) {
    std::string label;
    while (!rest.empty() && label.size() < most_bytes) {
        const std::string_view character = take_xml_character(rest);
        label += character == "\r" || character == "\x7f" ? "\uFFFD" : character;
    }
    return rest.empty() ? label : label + "...";
}

} // namespace forage::plugin::detail
