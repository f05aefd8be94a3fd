#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace forage::text {

inline constexpr std::size_t max_list_depth = 64;

struct ListItem {
    /// A `constant` is `true`, `false` or `null`, or Python's `True`, `False` or `None`.
    enum class Kind : std::uint8_t { open, close, string, number, constant };

    Kind kind;
    std::string_view text;     ///< It is a string's unescaped value, else `spelling`, and lasts for the call.
    std::string_view spelling; ///< It views the item in the input, quotes included.
    std::size_t depth;         ///< It is 0 for the outermost brackets, and 2 for a cell of a grid.
    std::size_t offset;        ///< The item starts at this byte of the input, as `error_at` wants.

    [[nodiscard]] bool is_bracket() const { return kind == Kind::open || kind == Kind::close; }
};

/// Tells whether text starts as nested lists do: with `[` or `(`, perhaps after `name =`.
[[nodiscard]] bool looks_like_nested_lists(std::string_view text);

/// Reads one list in JSON or Python spelling, and reports its items in order. It takes lists and tuples, a leading
/// `name =`, trailing commas, `#` comments and a final `;`. Anything else is an InputError in `source`.
/// One that `on_item` throws with no source or line gets those of the item.
void read_nested_lists(std::string_view text, std::string_view source,
                       const std::function<void(const ListItem&)>& on_item, std::size_t first_line = 1);

} // namespace forage::text
