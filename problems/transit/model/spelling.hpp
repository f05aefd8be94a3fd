#pragma once

// How names are compared with what people type.

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace forage::transit::detail {

enum class Accents : bool { drop, keep };

/// Returns a name without case, and with single blanks between its words.
[[nodiscard]] std::string fold_name(std::string_view name, Accents accents = Accents::drop);

/// Returns the place of the name that `typed` most likely means. All are folded.
[[nodiscard]] std::optional<std::size_t> likeliest_name(const std::string& typed, std::span<const std::string> names);

} // namespace forage::transit::detail
