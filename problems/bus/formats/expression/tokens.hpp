#pragma once

// A schedule is cut into words, numbers and symbols. This header is private to the library.

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace forage::bus::detail {

struct Token {
    enum class Kind : std::uint8_t { number, name, symbol, end };

    Kind kind = Kind::end;
    std::string_view spelling{};
    std::size_t offset = 0;
    std::int64_t number = 0;
};

/// Returns the tokens, the last of which is `end`. Throws ExpressionError.
[[nodiscard]] std::vector<Token> tokenize(std::string_view written);

} // namespace forage::bus::detail
