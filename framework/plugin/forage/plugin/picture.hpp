#pragma once

// `--svg FILE`: a verb that can draw lists `svg_option()`, and hands an `Svg` to a `Picture`.

#include <forage/plugin/batch.hpp>
#include <forage/plugin/declaration.hpp>
#include <forage/plugin/svg.hpp>

#include <optional>

namespace forage::plugin {

[[nodiscard]] Option svg_option(std::string help = "draw the answer");

/// This is the picture that `--svg` asks for. It shows the one query, or a batch's first entry. Without `--svg` it does
/// nothing.
class Picture {
public:
    explicit Picture(const Invocation& call);

    /// Tells whether `draw` would draw this entry; ask before gathering what only a picture needs.
    [[nodiscard]] bool is_wanted(const Entry& entry = {}) const {
        return !path_.empty() && entry.index == 0 && !drawing_;
    }

    /// Keeps the `Svg` that `make()` returns, if it is wanted. Call it for a solved query, from any worker.
    void draw(const auto& make, const Entry& entry = {}) {
        if (is_wanted(entry)) {
            drawing_ = make();
        }
    }

    /// Writes the file atomically, or says that nothing was drawn. Call it once the answers are out.
    void save() const;

private:
    const Invocation* call_;
    std::string path_;
    std::optional<Svg> drawing_; // Only the worker that has the first entry touches it.
};

} // namespace forage::plugin
