#pragma once

#include <forage/text/lines.hpp>

#include <memory>
#include <string>
#include <utility>

namespace forage::plugin {

namespace detail {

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

    std::size_t pull(char* buffer, std::size_t capacity) const;

    int descriptor = -1;
    bool is_owned = false;
    bool is_literal = false;
    std::function<void()> before_waiting; ///< called when the next read would have to wait
    std::string* copy = nullptr;          ///< if set, what is read is kept here, for other ranks
    text::LineReader lines;
};

} // namespace detail

/// An input is an opened file, standard input, or text typed as an argument. It is decoded as it is read, and Ctrl-C
/// interrupts it.
class Input {
public:
    /// Returns what messages call it: the path, `<stdin>` or `argument`.
    [[nodiscard]] const std::string& name() const { return source_->lines.source(); }

    /// Tells whether the argument was the text itself.
    [[nodiscard]] bool is_literal() const { return source_->is_literal; }

    [[nodiscard]] text::LineReader& lines() { return source_->lines; }

    /// Returns the rest of the text, with `\n` line ends.
    [[nodiscard]] std::string read_all() { return lines().read_rest(); }

    /// Returns `reader(read_all())`, adding this input's name to an `InputError` that has none.
    template <class Reader>
    auto parse(Reader&& reader) {
        try {
            return std::forward<Reader>(reader)(read_all());
        } catch (const text::InputError& error) {
            throw error.in(name());
        }
    }

private:
    friend class Invocation;

    explicit Input(std::unique_ptr<detail::Source> source) : source_{std::move(source)} {}

    std::unique_ptr<detail::Source> source_;
};

} // namespace forage::plugin
