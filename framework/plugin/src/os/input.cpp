#include <forage/plugin/input.hpp>

#include "descriptor.hpp"
#include "signals.hpp"
#include "source.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace forage::plugin {

namespace detail {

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

std::size_t Source::pull(char* buffer, std::size_t capacity) {
    if (before_waiting && !is_ready(descriptor)) {
        before_waiting();
    }
    try {
        const std::size_t count = read_some(descriptor, buffer, capacity);
        if (copy) {
            copy->append(buffer, count);
        }
        return count;
    } catch (const std::system_error& error) {
        throw text::InputError{lines.source(), "cannot read: " + error.code().message()};
    }
}

} // namespace detail

Input::Input(std::unique_ptr<detail::Source> source) : source_{std::move(source)} {}
Input::Input(Input&& other) noexcept = default;
Input& Input::operator=(Input&& other) noexcept = default;
Input::~Input() = default;

const std::string& Input::name() const { return source_->lines.source(); }

bool Input::is_literal() const { return source_->is_literal; }

text::LineReader& Input::lines() { return source_->lines; }

std::string Input::read_all() { return source_->lines.read_rest(); }

} // namespace forage::plugin
