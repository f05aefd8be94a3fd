#pragma once

// Decimal weights become whole numbers of a small unit, so that they add as they are written, in any order.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace forage::graph::detail {

using Units = std::int64_t;

/// Up to this cost, a few paths can be added with no test for overflow.
inline constexpr Units safe_cost = Units{1} << 61U;

inline constexpr int most_digits = 18;

inline constexpr auto powers_of_ten = [] {
    std::array<Units, most_digits + 1> powers{1};
    for (std::size_t power = 1; power < powers.size(); ++power) {
        powers[power] = 10 * powers[power - 1];
    }
    return powers;
}();

inline Units ten_to(int power) { return powers_of_ten[static_cast<std::size_t>(std::min(power, most_digits))]; }

struct Decimal {
    Units digits = 0;
    int exponent = 0;
};

/// The shortest digits that give a double are those that its author wrote.
inline Decimal as_written(double weight) {
    std::array<char, 32> text{};
    const char* const end =
        std::to_chars(text.begin(), text.end(), std::abs(weight), std::chars_format::scientific).ptr;
    Decimal decimal;
    int length = 0;
    const char* at = text.data();
    for (; *at != 'e'; ++at) {
        if (*at != '.') {
            decimal.digits = 10 * decimal.digits + static_cast<Units>(*at - '0');
            ++length;
        }
    }
    std::from_chars(at + (at[1] == '+' ? 2 : 1), end, decimal.exponent);
    decimal.exponent -= length - 1;
    return decimal;
}

struct ScaledWeights {
    std::vector<Units> weights;
    int exponent; ///< The unit is this power of ten.
};

/// The unit is the last digit of any weight, or the least in which the `longest` path is a safe cost. There is no
/// result if that rounds away digits that matter.
inline std::optional<ScaledWeights> scale_to_units(std::span<const double> weights, long double longest) {
    constexpr double most_change = 1e-6;
    constexpr double most_mean_change = 1e-10;
    std::vector<Decimal> decimals;
    decimals.reserve(weights.size());
    int exponent = 0;
    for (const double weight : weights) {
        exponent = std::min(exponent, decimals.emplace_back(as_written(weight)).exponent);
    }
    if (longest > 0) {
        exponent = std::max(exponent, static_cast<int>(std::ceil(std::log10(1.001L * longest / safe_cost))));
    }
    ScaledWeights scaled{.weights = {}, .exponent = exponent};
    scaled.weights.reserve(weights.size());
    double changes = 0;
    for (const auto& [digits, place] : decimals) {
        if (place >= exponent || digits == 0) {
            scaled.weights.push_back(digits * ten_to(std::max(place - exponent, 0)));
            continue;
        }
        const Units unit = ten_to(exponent - place);
        const Units rounded = scaled.weights.emplace_back((digits + unit / 2) / unit) * unit;
        const double change = static_cast<double>(std::abs(rounded - digits)) / static_cast<double>(digits);
        changes += change;
        if (change > most_change || changes > most_mean_change * static_cast<double>(weights.size())) {
            return std::nullopt;
        }
    }
    return scaled;
}

/// The result is the double that is nearest to so many units.
inline double to_real(Units units, int exponent) {
    constexpr Units exact_in_double = Units{1} << 53U;
    if (units <= exact_in_double && exponent <= 0 && exponent >= -most_digits) {
        return static_cast<double>(units) / static_cast<double>(ten_to(-exponent));
    }
    std::array<char, 32> text{};
    char* const mark = std::to_chars(text.begin(), text.end() - 1, units).ptr;
    *mark = 'e';
    double real = 0;
    std::from_chars(text.data(), std::to_chars(mark + 1, text.end(), exponent).ptr, real);
    return real;
}

} // namespace forage::graph::detail
