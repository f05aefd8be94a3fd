#pragma once

#include <forage/text/lines.hpp>

#include <functional>
#include <memory>
#include <string>

namespace forage::plugin::detail {

/// The bytes behind an `Input`. It never moves, since its reader points back at it.
struct Source {
    /// Reads a descriptor, and closes it in the end if it is owned.
    Source(int opened, bool owned, std::string name, const std::string& encoding = {});

    Source(std::string_view bytes, std::string name, const std::string& encoding = {});

    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source();

    /// Throws `InputError` or `Interrupted`.
    static std::unique_ptr<Source> open(const std::string& path, const std::string& encoding);

    std::size_t pull(char* buffer, std::size_t capacity);

    int descriptor = -1;
    bool is_owned = false;
    bool is_literal = false;
    std::function<void()> before_waiting; ///< called when the next read would have to wait
    std::shared_ptr<std::string> copy;    ///< if set, what is read is kept here, for other ranks
    text::LineReader lines;
};

} // namespace forage::plugin::detail
