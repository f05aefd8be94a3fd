#include <forage/text/lines.hpp>

#include "decoder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace forage::text {
namespace {

constexpr std::size_t max_look_ahead = std::size_t{16} << 20U;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

bool can_read(int descriptor, int milliseconds) {
    pollfd request{.fd = descriptor, .events = POLLIN, .revents = 0};
    return ::poll(&request, 1, milliseconds) > 0;
}

} // namespace

LineReader::LineReader(Pull pull, std::function<bool()> can_pull, std::string source, const ReadOptions& options)
    : source_(std::move(source)), options_(options),
      decoder_(std::make_unique<detail::Decoder>(std::move(pull), std::move(can_pull), source_, options.encoding)) {}

LineReader::LineReader(LineReader&& other) noexcept = default;
LineReader& LineReader::operator=(LineReader&& other) noexcept = default;
LineReader::~LineReader() = default;

LineReader LineReader::open(const std::string& path, const ReadOptions& options) {
    const std::string source = path == "-" ? "<stdin>" : path;
    // Without O_NONBLOCK, opening a named pipe would wait for its writer.
    const int file = path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        throw InputError(source, "cannot open: " + std::generic_category().message(errno));
    }
    const auto pull = [file, source, closer = std::shared_ptr<void>{nullptr, [file](void*) { ::close(file); }}](
                          char* buffer, std::size_t size) {
        while (true) {
            if (const ssize_t count = can_read(file, -1) ? ::read(file, buffer, size) : -1; count >= 0) {
                return static_cast<std::size_t>(count);
            }
            if (errno != EINTR && errno != EAGAIN) {
                throw InputError(source, "cannot read: " + std::generic_category().message(errno));
            }
        }
    };
    return {pull, [file] { return can_read(file, 0); }, source, options};
}

LineReader LineReader::from_string(std::string_view bytes, std::string source, const ReadOptions& options) {
    auto pull = [bytes = std::string{bytes}, offset = std::size_t{0}](char* buffer, std::size_t size) mutable {
        const std::size_t count = bytes.copy(buffer, size, offset);
        offset += count;
        return count;
    };
    return {std::move(pull), [] { return true; }, std::move(source), options};
}

LineReader LineReader::from_function(Pull pull, std::string source, const ReadOptions& options) {
    return {std::move(pull), [] { return false; }, std::move(source), options};
}

std::vector<Line> LineReader::peek(std::size_t count, bool waits) {
    // Reading moves the buffer, so views are taken only once enough of it is there.
    look_ahead(count, waits ? count : 1);
    std::vector<Line> lines;
    const std::size_t end = std::min(complete_, begin_ + max_look_ahead);
    for (std::size_t offset = begin_, number = number_; offset < end && lines.size() < count;) {
        const Line line = line_at(offset, ++number);
        offset += line.untrimmed.size() + 1;
        if (!line.text.empty()) {
            lines.push_back(line);
        }
    }
    return lines;
}

bool LineReader::look_ahead(std::size_t count, std::size_t waits_for) {
    for (std::size_t found = 0, ahead = 0; found < count && ahead < max_look_ahead;) {
        if (begin_ + ahead < complete_) {
            const Line line = line_at(begin_ + ahead, 0);
            ahead += line.untrimmed.size() + 1;
            found += line.text.empty() ? 0U : 1U;
        } else if (at_end_ || (found >= waits_for && !decoder_->ready())) {
            return at_end_;
        } else {
            read_piece();
        }
    }
    return true;
}

std::string LineReader::read_rest(std::size_t max_size) {
    while (!at_end_ && buffer_.size() - begin_ <= max_size) {
        read_piece();
    }
    if (buffer_.size() - begin_ > max_size) {
        fail(begin_ + max_size, fmt::format("the input is larger than the limit of {} bytes", max_size));
    }
    std::string rest = std::exchange(buffer_, {});
    rest.erase(0, begin_);
    begin_ = complete_ = last_begin_ = 0;
    return rest;
}

bool LineReader::fill_line() {
    last_begin_ = begin_;
    while (begin_ == complete_ && !at_end_) {
        read_piece();
    }
    return begin_ != complete_;
}

void LineReader::read_piece() {
    buffer_.erase(0, begin_);
    complete_ -= begin_;
    begin_ = last_begin_ = 0;

    const std::size_t fresh = buffer_.size();
    try {
        at_end_ = !decoder_->append(buffer_);
    } catch (const InputError&) {
        at_end_ = true; // A batch reads on after an error, and must not meet this one again.
        buffer_.resize(complete_);
        throw;
    }
    if (const std::size_t nul = buffer_.find('\0', fresh); nul != std::string::npos) {
        fail_to_decode(nul);
    }
    if (at_end_ && buffer_.size() > complete_ && buffer_.back() != '\n') {
        buffer_ += '\n';
    }
    const std::size_t last_end = std::string_view{buffer_}.substr(fresh).rfind('\n');
    for (std::size_t start = complete_; buffer_.size() - start > options_.max_line_length;) {
        const std::size_t end = buffer_.find('\n', start);
        if (end - start > options_.max_line_length) {
            fail(start, fmt::format("the line is longer than the limit of {} bytes", options_.max_line_length));
        }
        start = end + 1;
    }
    if (last_end == std::string_view::npos) {
        return;
    }
    const std::size_t end = fresh + last_end + 1;
    if (const std::size_t bad = find_malformed({&buffer_[complete_], end - complete_}); bad != std::string::npos) {
        fail_to_decode(complete_ + bad);
    }
    if (number_ == 0 && complete_ == 0 && buffer_.starts_with(byte_order_mark)) {
        begin_ = last_begin_ = byte_order_mark.size();
    }
    complete_ = end;
}

void LineReader::fail_to_decode(std::size_t offset) {
    fail(offset,
         fmt::format("this is not text in {}; name its encoding with --encoding, such as windows-1252 or utf-16",
                     options_.encoding.empty() ? "UTF-8" : printable(options_.encoding)));
}

void LineReader::fail(std::size_t offset, std::string_view cause) {
    const std::string unread = std::exchange(buffer_, {});
    const std::size_t begin = begin_;
    begin_ = complete_ = last_begin_ = 0;
    at_end_ = true;
    throw error_at(source_, std::string_view{unread}.substr(begin), offset - begin, cause, number_ + 1);
}

std::string read_text(const std::string& path, std::size_t max_size) {
    return LineReader::open(path).read_rest(max_size);
}

} // namespace forage::text
