#include <forage/text/detail/encoding.hpp>
#include <forage/text/error.hpp>

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <cstring>

namespace forage::text::detail {

Decoder::Decoder(const std::string& encoding) : converter_(nullptr, iconv_close) {
    if (!encoding.empty()) {
        iconv_t opened = iconv_open("UTF-8", encoding.c_str());
        if (reinterpret_cast<std::intptr_t>(opened) == -1) {
            throw InputError{"--encoding", excerpt(encoding) + " is not known; 'iconv -l' lists the names"};
        }
        converter_.reset(opened);
    }
}

bool Decoder::append(std::string& text, std::string_view bytes) {
    const std::size_t begin = text.size();
    bool is_well_formed = true;
    if (converter_) {
        is_well_formed = convert(text, bytes);
    } else {
        text += bytes;
    }
    unify_line_ends(text, begin);
    return is_well_formed;
}

bool Decoder::convert(std::string& text, std::string_view bytes) {
    pending_ += bytes;
    char* from = pending_.data();
    std::size_t unread = pending_.size();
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
    pending_.erase(0, pending_.size() - unread);
    return error != EILSEQ && (!bytes.empty() || pending_.empty());
}

void Decoder::unify_line_ends(std::string& text, std::size_t begin) {
    if (begin == text.size()) {
        return;
    }
    // A CR ends its line at once, so that nobody waits for an LF that may never come.
    std::size_t read = begin + (after_carriage_return_ && text[begin] == '\n' ? 1 : 0);
    after_carriage_return_ = text.back() == '\r';
    std::size_t write = begin;
    while (read < text.size()) {
        const std::size_t found = text.find('\r', read);
        const std::size_t stop = found == std::string::npos ? text.size() : found;
        if (write != read) {
            std::memmove(&text[write], &text[read], stop - read);
        }
        write += stop - read;
        read = stop;
        if (found != std::string::npos) {
            read += text[found + 1] == '\n' ? 2U : 1U;
            text[write++] = '\n';
        }
    }
    text.resize(write);
}

} // namespace forage::text::detail
