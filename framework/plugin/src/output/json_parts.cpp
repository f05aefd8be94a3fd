#include "json_parts.hpp"

#include <forage/text/strings.hpp>

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace forage::plugin::detail {

std::string_view take_json(std::string_view& list) {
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

std::string unescaped(std::string_view json) {
    std::string text;
    for (std::string_view rest = inside(json); !rest.empty();) {
        const std::string_view escape = rest.substr(std::min(rest.find('\\'), rest.size()), 6);
        text += rest.substr(0, rest.find('\\'));
        if (escape.size() < 2) {
            break;
        }
        if (escape[1] == 'u') {
            utf8proc_int32_t code = 0;
            std::from_chars(escape.data() + 2, escape.data() + escape.size(), code, 16);
            std::array<utf8proc_uint8_t, 4> bytes{};
            text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
        } else {
            const std::size_t control = std::string_view{"nrtbf"}.find(escape[1]);
            text += control == std::string_view::npos ? escape[1] : "\n\r\t\b\f"[control];
        }
        rest.remove_prefix(rest.find('\\') + (escape[1] == 'u' ? escape.size() : 2));
    }
    return text;
}

std::string_view find_member(std::string_view members, std::string_view name) {
    for (std::string_view key = take_json(members); !key.empty(); key = take_json(members)) {
        if (const std::string_view value = take_json(members); inside(key) == name) {
            return value;
        }
    }
    return {};
}

} // namespace forage::plugin::detail
