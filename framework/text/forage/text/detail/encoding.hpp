#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace forage::text::detail {

/// Turns bytes, in pieces of any size, into text with `\n` line ends.
class Decoder {
public:
    /// Without an encoding, the bytes pass unchecked. One that iconv does not know is an InputError.
    explicit Decoder(const std::string& encoding);

    /// Appends what can be decoded so far; an empty piece is the last. Returns false at bytes that the encoding does not
    /// have, with the text before them appended.
    [[nodiscard]] bool append(std::string& text, std::string_view bytes);

private:
    bool convert(std::string& text, std::string_view bytes);
    void unify_line_ends(std::string& text, std::size_t begin);

    std::unique_ptr<void, int (*)(void*)> converter_;
    std::string pending_; // A character may be split between two pieces.
    bool after_carriage_return_ = false;
};

} // namespace forage::text::detail
