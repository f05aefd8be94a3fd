#pragma once

#include <forage/text/lines.hpp>

#include <memory>
#include <string>
#include <utility>

namespace forage::plugin {

namespace detail {
struct Source;
} // namespace detail

/// An input is an opened file, standard input, or text typed as an argument. It is decoded as it is read, and Ctrl-C
/// interrupts it.
class Input {
public:
    Input(const Input&) = delete;
    Input(Input&& other) noexcept;
    Input& operator=(const Input&) = delete;
    Input& operator=(Input&& other) noexcept;
    ~Input();

    /// Returns what messages call it: the path, `<stdin>` or `argument`.
    [[nodiscard]] const std::string& name() const;

    /// Tells whether the argument was the text itself.
    [[nodiscard]] bool is_literal() const;

    [[nodiscard]] text::LineReader& lines();

    /// Returns the rest of the text, with `\n` line ends.
    [[nodiscard]] std::string read_all();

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

    explicit Input(std::unique_ptr<detail::Source> source);

    std::unique_ptr<detail::Source> source_;
};

} // namespace forage::plugin
