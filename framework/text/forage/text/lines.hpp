#pragma once

// Text arrives as UTF-8, with or without a mark, unless the options name another encoding. Lines end in LF, CRLF or CR,
// and the last may have no end. What comes out is always well-formed UTF-8 without NUL.
// Input that gzip packed is unpacked first, and every limit holds for what comes out.

#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace forage::text {
namespace detail {
class Decoder;
} // namespace detail

/// A line's views last until the next call that reads from its reader.
struct Line {
    std::string_view text;      ///< It lacks the line end and trailing blanks.
    std::size_t number = 0;     ///< The first line is 1.
    std::string_view untrimmed; ///< It keeps the trailing blanks.
};

struct ReadOptions {
    /// A longer line, in bytes, is an InputError.
    std::size_t max_line_length = std::size_t{256} << 20U;
    /// This is the name by which iconv knows the encoding. Empty means UTF-8.
    std::string encoding{};
};

/// Streams the decoded lines of a file, standard input or a string, in memory bounded by the longest line.
/// It throws InputError for what is not text; after that it is at its end.
class LineReader {
public:
    using Pull = std::function<std::size_t(char*, std::size_t)>;

    static constexpr std::size_t default_max_size = std::size_t{1} << 30U;

    /// Reads a file. A path of `-` is standard input, named `<stdin>`.
    [[nodiscard]] static LineReader open(const std::string& path, const ReadOptions& options = {});
    /// Reads a copy of `bytes`, which errors call `source`.
    [[nodiscard]] static LineReader from_string(std::string_view bytes, std::string source = {},
                                                const ReadOptions& options = {});
    /// Reads what `pull(buffer, size)` gives, up to a count of 0. It is called only when a line is missing, and its
    /// exceptions pass through.
    [[nodiscard]] static LineReader from_function(Pull pull, std::string source, const ReadOptions& options = {});

    LineReader(LineReader&& other) noexcept;
    LineReader& operator=(LineReader&& other) noexcept;
    ~LineReader();

    [[nodiscard]] std::optional<Line> next() {
        if (begin_ == complete_ && !fill_line()) {
            return std::nullopt;
        }
        const Line line = line_at(begin_, ++number_);
        last_begin_ = begin_;
        begin_ += line.untrimmed.size() + 1;
        return line;
    }

    /// Returns the next line that holds more than blanks, or nothing at the end.
    [[nodiscard]] std::optional<Line> next_nonempty() {
        auto line = next();
        while (line && line->text.empty()) {
            line = next();
        }
        return line;
    }

    /// Makes the line just read come again. Call it before any other read.
    void put_back() {
        number_ -= begin_ != last_begin_ ? 1 : 0;
        begin_ = last_begin_;
    }

    /// Returns the next `count` non-empty lines, which stay unread. Fewer come at the end of input, or past 16 MiB.
    /// Unless `waits`, it waits for a pipe or a terminal only until it has one line.
    [[nodiscard]] std::vector<Line> peek(std::size_t count, bool waits = true);

    /// Drops the lines up to this number, as `--skip-rows` asks.
    void skip_to(std::size_t number) {
        while (number_ < number && next()) {
        }
    }

    /// Tells whether `next_nonempty` would return without waiting for a pipe or a terminal. It counts as a read.
    [[nodiscard]] bool ready() { return look_ahead(1, 0); }

    /// Returns all unread lines, untrimmed, each ending in `\n`. More than `max_size` bytes is an InputError.
    [[nodiscard]] std::string read_rest(std::size_t max_size = default_max_size);

    [[nodiscard]] const std::string& source() const { return source_; }
    /// Returns the number of the line last read, or 0 before the first.
    [[nodiscard]] std::size_t line_number() const { return number_; }
    [[nodiscard]] InputError error(std::string_view cause, std::size_t column = 0) const {
        return {source_, number_, column, cause};
    }

private:
    LineReader(Pull pull, std::function<bool()> can_pull, std::string source, const ReadOptions& options);

    [[nodiscard]] Line line_at(std::size_t offset, std::size_t number) const {
        const std::string_view rest{&buffer_[offset], complete_ - offset};
        const std::string_view untrimmed{rest.data(), rest.find('\n')};
        return {.text = trim_end(untrimmed), .number = number, .untrimmed = untrimmed};
    }

    /// Buffers `count` non-empty lines, and waits for the first `waits_for`. Returns false if the rest need waiting.
    bool look_ahead(std::size_t count, std::size_t waits_for);
    bool fill_line();
    void read_piece();
    [[noreturn]] void fail_to_decode(std::size_t offset);
    [[noreturn]] void fail(std::size_t offset, std::string_view cause);

    std::string source_;
    ReadOptions options_;
    std::unique_ptr<detail::Decoder> decoder_;
    std::string buffer_; // [begin_, complete_) holds whole unread lines, and the start of another follows.
    std::size_t begin_ = 0;
    std::size_t complete_ = 0;
    std::size_t last_begin_ = 0;
    std::size_t number_ = 0;
    bool at_end_ = false;
};

/// Returns the whole decoded text of a file, or of standard input for `-`, with every line ending in `\n`.
[[nodiscard]] std::string read_text(const std::string& path, std::size_t max_size = LineReader::default_max_size);

} // namespace forage::text
