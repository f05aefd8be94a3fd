#include <forage/plugin/input.hpp>

#include "descriptor.hpp"
#include "signals.hpp"

#include <fcntl.h>

#include <system_error>

namespace forage::plugin::detail {

Source::Source(int opened, bool owned, std::string name, const std::string& encoding)
    : descriptor{opened}, is_owned{owned},
      lines{
          text::LineReader::from_function([this](char* buffer, std::size_t capacity) { return pull(buffer, capacity); },
                                          std::move(name), {.encoding = encoding})} {}

Source::Source(std::string_view bytes, std::string name, const std::string& encoding)
    : lines{text::LineReader::from_string(bytes, std::move(name), {.encoding = encoding})} {}

Source::~Source() {
    if (is_owned) {
        ::close(descriptor);
    }
}

std::unique_ptr<Source> Source::open(const std::string& path, const std::string& encoding) {
    // Opening a named pipe waits for its writer.
    while (!is_interrupted()) {
        if (const int opened = ::open(path.c_str(), O_RDONLY | O_CLOEXEC); opened >= 0) {
            return std::make_unique<Source>(opened, true, path, encoding);
        }
        if (errno != EINTR) {
            throw text::InputError{path.empty() ? "''" : path,
                                   "cannot open: " + std::generic_category().message(errno)};
        }
    }
    throw Interrupted{};
}

std::size_t Source::pull(char* buffer, std::size_t capacity) const {
    if (before_waiting && !is_ready(descriptor)) {
        before_waiting();
    }
    while (!is_interrupted()) {
        if (!is_ready(descriptor, longest_wait_milliseconds)) {
            continue;
        }
        const auto count = ::read(descriptor, buffer, capacity);
        if (count > 0 && copy != nullptr) {
            copy->append(buffer, static_cast<std::size_t>(count));
        }
        // Ctrl-C also ends the program that feeds a pipe; what that leaves is not the whole input.
        if (count > 0 || (count == 0 && !is_interrupted())) {
            return static_cast<std::size_t>(count);
        }
        if (count < 0 && errno != EINTR && errno != EAGAIN) {
            throw text::InputError{lines.source(), "cannot read: " + std::generic_category().message(errno)};
        }
    }
    throw Interrupted{};
}

} // namespace forage::plugin::detail
