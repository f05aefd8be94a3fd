#pragma once

// Unbuffered reading and writing whose failures are not lost.

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>

namespace forage::plugin::detail {

/// A signal that comes just before a wait does not end it, so no wait is longer than this.
inline constexpr int longest_wait_milliseconds = 100;

/// Standard output failed. It is no `std::exception`, so that it cannot pass for one query's error.
struct WriteFailed {
    int error_number;
};

/// Whether a read, or another `event`, would return within this time.
inline bool is_ready(int descriptor, int milliseconds = 0, short event = POLLIN) {
    pollfd request{.fd = descriptor, .events = event, .revents = 0};
    return ::poll(&request, 1, milliseconds) > 0;
}

/// Returns 0, or the error number. A message may ignore that, since there is nowhere left to report it.
inline int try_write(int descriptor, std::string_view bytes) noexcept {
    while (!bytes.empty()) {
        const auto written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            is_ready(descriptor, longest_wait_milliseconds, POLLOUT);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

inline bool is_regular_file(int descriptor) {
    struct stat status{};
    return ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

} // namespace forage::plugin::detail
