#pragma once

#include <forage/text/strings.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>
#include <system_error>

namespace forage::text {
namespace detail {

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    text = trim(text);
    if (text.size() > 1 && text[0] == '+' && text[1] != '-') {
        text.remove_prefix(1);
    }
    Number value{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end) {
        return std::nullopt;
    }
    return value;
}

} // namespace detail

/// Reads decimal digits with an optional sign and blanks around them. Returns nothing for other text or a value that
/// does not fit.
template <std::integral Integer = std::int64_t>
[[nodiscard]] std::optional<Integer> parse_integer(std::string_view text) {
    return detail::parse_number<Integer>(text);
}

/// Reads a finite number such as `-2.5` or `1e3`, in any locale. Other text, even `nan` or `inf`, gives nothing.
[[nodiscard]] inline std::optional<double> parse_real(std::string_view text) {
    const auto value = detail::parse_number<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

/// Reads a whole number as programs write it, such as `3`, `3.0` or `3.0e+00`. `3.000` gives nothing, as it may mean
/// three thousand.
template <std::integral Integer = std::int64_t>
[[nodiscard]] std::optional<Integer> parse_whole(std::string_view text) {
    text = trim(text);
    if (const auto plain = parse_integer<Integer>(text); plain || !parse_real(text)) {
        return plain;
    }
    // The point is moved in the text, because a double would round.
    const std::size_t end = std::min(text.find_first_of("eE"), text.size());
    const std::size_t point = std::min(text.find('.'), end);
    const auto exponent = end == text.size() ? 0 : parse_integer<std::int16_t>(text.substr(end + 1));
    if (!exponent || (end == text.size() && end == point + 4 && point <= 4 && text[0] != '0')) {
        return std::nullopt;
    }
    std::string digits = std::string{text.substr(0, end)}.erase(point, 1);
    const auto length =
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(point) + *exponent, 0));
    if (digits.find_first_of("123456789", length) != std::string::npos) {
        return std::nullopt;
    }
    digits.resize(length, '0');
    return parse_real(text) == 0.0 ? Integer{0} : parse_integer<Integer>(digits);
}

/// Tells whether a field is `inf` or `infinity`, in any case, or `∞`.
[[nodiscard]] inline bool is_infinity(std::string_view field) {
    field.remove_prefix(field.starts_with('+') ? 1 : 0);
    return equal_ignoring_case(field, "inf") || equal_ignoring_case(field, "infinity") || field == "\u221e";
}

/// Tells whether a field was meant as a number, even as a bad one such as `nan` or `1.2.3`.
[[nodiscard]] inline bool is_like_number(std::string_view field) {
    const std::string rest = to_lower(field.substr(std::min(field.find_first_not_of("+-.,"), field.size())));
    return rest == "nan" || rest == "inf" || rest == "infinity" ||
           (!rest.empty() && is_digit(rest[0]) && rest.find_first_not_of("0123456789.,e+-") == std::string::npos);
}

} // namespace forage::text
