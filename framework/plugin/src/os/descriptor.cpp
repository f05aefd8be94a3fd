#include "descriptor.hpp"

#include "signals.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace forage::plugin::detail {

namespace {

// A signal that comes just before a wait does not end it, so no wait is longer than this.
constexpr int longest_wait_milliseconds = 100;

bool wait_until(int descriptor, short event, int milliseconds) {
    pollfd request{.fd = descriptor, .events = event, .revents = 0};
    return ::poll(&request, 1, milliseconds) > 0;
}

// Returns 0, or the error number.
int try_write(int descriptor, std::string_view bytes) noexcept {
    while (!bytes.empty()) {
        const auto written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            wait_until(descriptor, POLLOUT, longest_wait_milliseconds);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

} // namespace

void write_all(int descriptor, std::string_view bytes) {
    if (const int error_number = try_write(descriptor, bytes); error_number != 0) {
        throw WriteFailed{error_number};
    }
}

void write_or_drop(int descriptor, std::string_view bytes) noexcept { try_write(descriptor, bytes); }

bool is_ready(int descriptor, int milliseconds) { return wait_until(descriptor, POLLIN, milliseconds); }

bool is_regular_file(int descriptor) {
    struct stat status{};
    return ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

std::size_t read_some(int descriptor, char* buffer, std::size_t capacity) {
    while (!is_interrupted()) {
        if (!wait_until(descriptor, POLLIN, longest_wait_milliseconds)) {
            continue;
        }
        const auto count = ::read(descriptor, buffer, capacity);
        // Ctrl-C also ends the program that feeds a pipe; what that leaves is not the whole input.
        if (count > 0 || (count == 0 && !is_interrupted())) {
            return static_cast<std::size_t>(count);
        }
        if (count < 0 && errno != EINTR && errno != EAGAIN) {
            throw std::system_error{errno, std::generic_category()};
        }
    }
    throw Interrupted{};
}

} // namespace forage::plugin::detail
