#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace forage::text {

/// Readers throw this for input that cannot be used. `what()` reads `file:3:7: cause`, without the parts that are empty
/// or 0.
class InputError : public std::runtime_error {
public:
    /// `source` names the file or option. The shorter forms leave out parts of the place.
    InputError(std::string_view source, std::size_t line, std::size_t column, std::string_view cause);
    InputError(std::string_view source, std::size_t line, std::string_view cause)
        : InputError(source, line, 0, cause) {}
    InputError(std::string_view source, std::string_view cause) : InputError(source, 0, 0, cause) {}
    explicit InputError(std::string_view cause) : InputError({}, 0, 0, cause) {}

    [[nodiscard]] const std::string& source() const { return source_; }
    // These count from 1, and are 0 when unknown. A column counts characters.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::size_t column() const { return column_; }
    [[nodiscard]] const std::string& cause() const { return cause_; }

    /// Returns this error, with `source` if it names none.
    [[nodiscard]] InputError in(std::string_view source) const {
        return {source_.empty() ? source : source_, line_, column_, cause_};
    }

private:
    std::string source_;
    std::size_t line_;
    std::size_t column_;
    std::string cause_;
};

/// Returns the error for the byte at `offset` of a text that starts on line `first_line` of `source`.
[[nodiscard]] InputError error_at(std::string_view source, std::string_view text, std::size_t offset,
                                  std::string_view cause, std::size_t first_line = 1);

/// Returns a user's text for a message: in single quotes, cut after 40 characters, with control characters escaped.
[[nodiscard]] std::string excerpt(std::string_view text);

} // namespace forage::text
