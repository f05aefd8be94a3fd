#pragma once

// The table of `--compare`, and what it gives away.

#include "answers.hpp"

namespace forage::plugin::detail {

/// How one algorithm did.
struct Trial {
    std::string_view algorithm;
    Findings found;
};

/// The row of the last trial so far, out of `count`. The first has the heading above it.
std::string comparison_lines(std::span<const Trial> trials, std::size_t count);

/// A warning if an algorithm that promises the least cost did not find it; otherwise empty.
std::string find_disagreement(std::span<const Trial> trials);

/// An amount in powers of `base`, which is 1000 or 1024: "1.5M".
std::string with_prefix(double amount, double base, std::string_view gap = {});

/// Bytes for people: "1.5 MiB".
std::string format_bytes(std::uint64_t bytes);

/// Four decimals, or as many as show two digits of a shorter time.
std::string format_seconds(double seconds);

} // namespace forage::plugin::detail
