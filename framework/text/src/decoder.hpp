#pragma once

#include <forage/text/lines.hpp>

#include <iconv.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <utility>

namespace forage::text::detail {

/// Turns bytes into text with `\n` line ends, a piece at a time, so that every limit holds for what comes out.
class Decoder {
public:
    /// Without an encoding, the bytes pass unchecked. `can_pull` tells whether `pull` would return without waiting.
    Decoder(LineReader::Pull pull, std::function<bool()> can_pull, std::string source, const std::string& encoding)
        : pull_(std::move(pull)), can_pull_(std::move(can_pull)), source_(std::move(source)) {
        if (!encoding.empty()) {
            iconv_t opened = iconv_open("UTF-8", encoding.c_str());
            if (reinterpret_cast<std::intptr_t>(opened) == -1) {
                throw InputError{"--encoding", excerpt(encoding) + " is not known; 'iconv -l' lists the names"};
            }
            converter_.reset(opened);
        }
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { inflateEnd(&stream_); }

    [[nodiscard]] bool ready() const { return !unread_.empty() || can_pull_(); }

    /// Appends the next piece, and returns false at the end. A NUL stands for bytes that the encoding does not have.
    bool append(std::string& text) {
        const std::string_view bytes = read();
        const std::string converted = converter_ ? convert(bytes) : "";
        // A CR ends its line at once, so that nobody waits for an LF that may never come.
        for (std::string_view rest = converter_ ? converted : bytes; !rest.empty();) {
            rest.remove_prefix(after_carriage_return_ && rest[0] == '\n' ? 1 : 0);
            after_carriage_return_ = rest.find('\r') != std::string_view::npos;
            text += take_until('\r', rest);
            if (after_carriage_return_) {
                text += '\n';
            }
        }
        return !bytes.empty();
    }

private:
    static constexpr std::size_t piece_size = std::size_t{64} << 10U;
    static constexpr std::string_view gzip_magic = "\x1f\x8b"; // No text starts so.

    std::string_view pull(std::size_t kept = 0) {
        return {pulled_.data(), kept + pull_(&pulled_[kept], pulled_.size() - kept)};
    }

    std::string_view read() {
        // The content decides, not the name: a pipe has none, and browsers unpack a download but keep its `.gz`.
        if (!is_packed_) {
            unread_ = pull();
            unread_ = unread_ == gzip_magic.substr(0, 1) ? pull(1) : unread_;
            is_packed_ = unread_.starts_with(gzip_magic) ||
                         (gzip_magic.starts_with(unread_) && to_lower(source_).ends_with(".gz"));
            if (!*is_packed_) {
                return std::exchange(unread_, {});
            }
            constexpr int with_gzip_header = 16;
            if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) {
                throw std::bad_alloc{};
            }
            unpacked_.resize(piece_size);
        }
        if (!*is_packed_) {
            return pull();
        }
        std::size_t count = 0;
        while ((count = unpack()) == 0) {
            unread_ = unread_.empty() ? pull() : unread_;
            if (unread_.empty()) {
                return is_between_members_ ? "" : throw InputError(source_, "the gzip data is cut short");
            }
        }
        return {unpacked_.data(), count};
    }

    std::size_t unpack() {
        // `cat a.gz b.gz` makes a file of two members, and some tools add zeros or a line end to the last.
        if (is_between_members_) {
            unread_.remove_prefix(std::min(unread_.find_first_not_of(std::string_view{"\0\r\n", 3}), unread_.size()));
            if (unread_.empty()) {
                return 0;
            }
            // zlib's own reader ignores such bytes, but they may be rows that were added with `>>`.
            if (unread_[0] != gzip_magic[0]) {
                throw InputError(source_, "the gzip data is damaged: bytes that are not packed follow its end");
            }
            inflateReset(&stream_);
        }
        stream_.next_in = reinterpret_cast<const Bytef*>(unread_.data());
        stream_.avail_in = static_cast<uInt>(unread_.size());
        stream_.next_out = reinterpret_cast<Bytef*>(unpacked_.data());
        stream_.avail_out = static_cast<uInt>(unpacked_.size());
        const int result = inflate(&stream_, Z_NO_FLUSH);
        unread_.remove_prefix(unread_.size() - stream_.avail_in);
        if (result == Z_MEM_ERROR) {
            throw std::bad_alloc{};
        }
        if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
            throw InputError(source_, std::string{"the gzip data is damaged: "} +
                                          (stream_.msg != nullptr ? stream_.msg : zError(result)));
        }
        is_between_members_ = result == Z_STREAM_END;
        return unpacked_.size() - stream_.avail_out;
    }

    std::string convert(std::string_view bytes) {
        unconverted_ += bytes;
        char* from = unconverted_.data();
        std::size_t unread = unconverted_.size();
        std::string text;
        int error = E2BIG;
        while (error == E2BIG) {
            std::size_t room = 2 * unread + 16;
            text.resize(text.size() + room);
            char* to = &text[text.size() - room];
            // With no input, iconv gives up the character that it was holding back.
            const std::size_t result = iconv(converter_.get(), bytes.empty() ? nullptr : &from, &unread, &to, &room);
            error = result == static_cast<std::size_t>(-1) ? errno : 0;
            text.resize(text.size() - room);
        }
        unconverted_.erase(0, unconverted_.size() - unread);
        return error == EILSEQ || (bytes.empty() && !unconverted_.empty()) ? text + '\0' : text;
    }

    LineReader::Pull pull_;
    std::function<bool()> can_pull_;
    std::string source_;
    std::string pulled_ = std::string(piece_size, '\0');
    std::string unpacked_;
    std::string_view unread_;
    std::optional<bool> is_packed_;
    z_stream stream_{};
    bool is_between_members_ = false;
    std::unique_ptr<void, int (*)(void*)> converter_{nullptr, iconv_close};
    std::string unconverted_; // A character may be split between two pieces.
    bool after_carriage_return_ = false;
};

} // namespace forage::text::detail
