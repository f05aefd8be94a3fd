#pragma once

#include <forage/text/lines.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace forage::plugin::detail {

/// The bytes behind an `Input`. It never moves, since its reader points back at it.
struct Source {
    /// Reads a descriptor, and closes it in the end if it is owned.
    Source(int opened, bool owned, std::string name, const std::string& encoding = {});

    explicit Source(std::string_view literal);

    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source();

    /// Throws `InputError` or `Interrupted`.
    static std::unique_ptr<Source> open(const std::string& path, const std::string& encoding);

    std::size_t pull(char* buffer, std::size_t capacity);

    int descriptor = -1;
    bool is_owned = false;
    std::function<void()> before_waiting; ///< called when the next read would have to wait
    std::shared_ptr<std::string> copy;    ///< if set, what is read is kept here, for other ranks
    std::optional<std::size_t> replayed;  ///< if set, `copy` is read instead, from here
    text::LineReader lines;
};

} // namespace forage::plugin::detail
