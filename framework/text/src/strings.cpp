#include <forage/text/strings.hpp>

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

namespace forage::text {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours each count 1.
std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> current(right.size() + 1);
    std::iota(current.begin(), current.end(), std::size_t{0});
    auto previous = current;
    auto before_previous = current;
    for (std::size_t i = 1; i <= left.size(); ++i) {
        before_previous.swap(previous);
        previous.swap(current);
        current[0] = i;
        for (std::size_t j = 1; j <= right.size(); ++j) {
            const std::size_t replacement = left[i - 1] == right[j - 1] ? 0 : 1;
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + replacement});
            if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1]) {
                current[j] = std::min(current[j], before_previous[j - 2] + 1);
            }
        }
    }
    return current.back();
}

/// These are the C1 controls, the line and paragraph separators, and the embeddings, overrides and isolates of
/// direction.
bool is_control_beyond_ascii(char32_t code) {
    return (code >= 0x80 && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

/// utf8proc takes quadratic time to sort a run of accents.
bool has_long_run_of_marks(std::string_view text) {
    constexpr std::size_t longest = 1000;
    std::size_t run = 0;
    while (run + text.size() > longest && run <= longest) {
        const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(take_code_point(text).value_or(0)));
        run = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? run + 1 : 0;
    }
    return run > longest;
}

} // namespace

std::string to_lower(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(text, lower.begin(), [](char character) { return to_lower(character); });
    return lower;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, [](char one, char other) { return to_lower(one) == to_lower(other); });
}

std::optional<char32_t> take_code_point(std::string_view& text) {
    utf8proc_int32_t code_point = 0;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): utf8proc takes unsigned bytes.
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    const utf8proc_ssize_t length = utf8proc_iterate(bytes, std::ssize(text), &code_point);
    // The length is negative for malformed text, and 0 for empty text.
    text.remove_prefix(length < 0 ? 1 : static_cast<std::size_t>(length));
    return length > 0 ? std::optional{static_cast<char32_t>(code_point)} : std::nullopt;
}

void append_code_point(std::string& text, char32_t code_point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
}

bool is_ascii(std::string_view text) {
    unsigned char bits = 0; // With no early exit, the compiler takes many bytes at once.
    for (const char byte : text) {
        bits |= static_cast<unsigned char>(byte);
    }
    return bits < 0x80;
}

std::size_t find_malformed(std::string_view text) {
    for (std::string_view rest = is_ascii(text) ? "" : text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        if (static_cast<unsigned char>(rest.front()) < 0x80) {
            rest.remove_prefix(1);
        } else if (!take_code_point(rest)) {
            return offset;
        }
    }
    return std::string_view::npos;
}

std::string nfc(std::string_view name) {
    // These bytes start the characters that NFC never changes: Latin, Cyrillic, Han and most Hangul syllables.
    const auto is_stable = [](unsigned char byte) {
        return byte < 0xcc || byte == 0xd0 || byte == 0xd1 || (byte >= 0xe4 && byte <= 0xed && byte != 0xea);
    };
    if (std::ranges::all_of(name, is_stable) || has_long_run_of_marks(name)) {
        return std::string{name};
    }
    utf8proc_uint8_t* composed = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                                     &composed, static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<void, void (*)(void*)> owner{composed, std::free};
    return length < 0 ? std::string{name} : std::string{composed, composed + length};
}

std::string_view first_character(std::string_view text) {
    std::string_view rest = text;
    take_code_point(rest);
    return text.substr(0, text.size() - rest.size());
}

std::size_t count_characters(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80; }));
}

std::string printable(std::string_view text, std::string_view kept) {
    std::string shown;
    shown.reserve(text.size());
    while (!text.empty()) {
        const std::string_view rest = text;
        const auto code = take_code_point(text);
        if (!code || ((*code < 0x20 || *code == 0x7f) && kept.find(rest.front()) == std::string_view::npos)) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(rest.front()));
        } else if (is_control_beyond_ascii(*code)) {
            shown += fmt::format("\\u{:04x}", std::uint32_t{*code});
        } else {
            shown += rest.substr(0, rest.size() - text.size());
        }
    }
    return shown;
}

std::optional<std::string> nearest_match(std::string_view typed, std::span<const std::string> names) {
    const std::string wanted = to_lower(typed);
    std::optional<std::string> nearest;
    std::size_t least = std::string::npos;
    for (const std::string& name : names) {
        const std::string lower = to_lower(name);
        const std::size_t distance = edit_distance(wanted, lower);
        const bool close = distance <= (std::max(wanted.size(), lower.size()) + 1) / 3 ||
                           (wanted.size() >= 3 && lower.starts_with(wanted));
        if (close && distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

} // namespace forage::text
