#pragma once

// Unbuffered reading and writing that Ctrl-C can interrupt and whose failures are not lost.

#include <cstddef>
#include <string_view>

namespace forage::plugin::detail {

/// Standard output failed. It is no `std::exception`, so that it cannot pass for one query's error.
struct WriteFailed {
    int error_number;
};

/// Writes everything, or throws `WriteFailed`.
void write_all(int descriptor, std::string_view bytes);

/// Writes a message; if that fails there is nowhere left to say so.
void write_or_drop(int descriptor, std::string_view bytes) noexcept;

/// Whether a read would return within this time.
bool is_ready(int descriptor, int milliseconds = 0);

bool is_regular_file(int descriptor);

/// Waits for input and reads what there is; 0 is the end. Throws `Interrupted` or `std::system_error`.
std::size_t read_some(int descriptor, char* buffer, std::size_t capacity);

} // namespace forage::plugin::detail
