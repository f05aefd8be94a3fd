#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace forage::plugin {

/// This drawing is on white paper, in pixels from the top left. Later shapes cover earlier ones. Any text is safe.
class Svg {
public:
    // The built-in pictures use these colours, which stay apart for colour-blind readers. Any SVG colour will do.
    static constexpr std::string_view ink = "#1f2937";    ///< Text has this colour by default.
    static constexpr std::string_view grey = "#6b7280";   ///< It suits lesser text and lines.
    static constexpr std::string_view pale = "#e5e7eb";   ///< It suits backgrounds.
    static constexpr std::string_view white = "#fff";     ///< The paper has this colour.
    static constexpr std::string_view blue = "#1d63c9";   ///< It suits the answer.
    static constexpr std::string_view orange = "#e8710a"; ///< It suits what must stand out beside blue.

    struct Point {
        double x = 0; ///< It grows to the right.
        double y = 0; ///< It grows downwards.
    };

    /// An empty colour paints nothing.
    struct Style {
        std::string_view fill{};
        std::string_view stroke{};
        double width = 1;
        double opacity = 1; ///< It runs from 0, which is unseen, to 1.
    };

    /// An anchor says which part of a text lies at its point.
    enum class Anchor : std::uint8_t { start, middle, end };

    struct Font {
        double size = 13; ///< It is in pixels.
        std::string_view color = ink;
        Anchor anchor = Anchor::start;
        bool bold = false;
    };

    /// Makes an empty drawing. The title is not drawn: screen readers and browser tabs show it.
    Svg(double width, double height, std::string_view title);

    void rectangle(Point corner, double width, double height, const Style& style, double radius = 0);

    void circle(Point centre, double radius, const Style& style);

    /// Draws a line through points. Those that would not show are left out, so a long line stays small.
    void line(std::span<const Point> points, const Style& style);

    void line(Point from, Point to, const Style& style);

    /// Draws a line of text, centred in height on `at`. Bytes that XML cannot hold become U+FFFD.
    void text(Point at, std::string_view text, const Font& font);

    /// Paints those squares of a grid for which `is_painted(row, col)` holds, as one compact shape. A grid of more than
    /// 1024 squares a side is sampled evenly.
    void cells(Point corner, double side, std::size_t rows, std::size_t cols, std::string_view color,
               const std::function<bool(std::size_t, std::size_t)>& is_painted);

    [[nodiscard]] std::string document() const { return body_ + "</svg>\n"; }

private:
    void end_shape(const Style& style);

    std::string body_;
};

/// Escapes text for an element, or an attribute in double quotes, in XML or HTML. Bytes that XML cannot hold become
/// U+FFFD. `Svg` does this itself.
[[nodiscard]] std::string as_xml_text(std::string_view text);

} // namespace forage::plugin
