#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace forage::plugin {

/// A console holds a dialogue with the user. Meanwhile SIGINT, SIGTERM and SIGHUP end the input, and not the program.
class Console {
public:
    virtual ~Console() = default;

    /// Shows what was written and waits for a line. It returns nothing once input ends or cannot be read, output fails,
    /// or a signal comes. It never throws for these, so the dialogue can still save the user's work.
    virtual std::optional<std::string> read_line() = 0;

    virtual void write(std::string_view text) = 0;

    /// Returns the signal that ended the input, or 0.
    [[nodiscard]] virtual int signal() const = 0;
};

} // namespace forage::plugin
