#pragma once

#include <forage/text/lines.hpp>

#include <iconv.h>
#define ZLIB_CONST
#include <zlib.h>

namespace forage::text::detail {

/// Turns bytes into text with `\n` line ends, a piece at a time, so that every limit holds for what comes out.
class Decoder {
public:
    enum class Status : std::uint8_t { more, end, malformed };

    /// Without an encoding, the bytes pass unchecked. `can_pull` tells whether `pull` would return without waiting.
    Decoder(LineReader::Pull pull, std::function<bool()> can_pull, std::string source, const std::string& encoding);
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { inflateEnd(&stream_); }

    [[nodiscard]] bool ready() const { return !unread_.empty() || can_pull_(); }

    /// Appends the next piece or, at bytes that the encoding does not have, the text before them.
    Status append(std::string& text);

private:
    std::string_view pull(std::size_t kept = 0);
    std::string_view read();
    std::size_t unpack();
    bool convert(std::string& text, std::string_view bytes);
    void unify_line_ends(std::string& text, std::size_t begin);

    LineReader::Pull pull_;
    std::function<bool()> can_pull_;
    std::string source_;
    std::string pulled_, unpacked_;
    std::string_view unread_;
    std::optional<bool> is_packed_;
    z_stream stream_{};
    bool is_between_members_ = false;
    std::unique_ptr<void, int (*)(void*)> converter_{nullptr, iconv_close};
    std::string unconverted_; // A character may be split between two pieces.
    bool after_carriage_return_ = false;
};

} // namespace forage::text::detail
