#pragma once

#include <forage/tour/formats.hpp>

namespace forage::tour::detail {

/// These say where a matrix has its names.
struct MatrixLayout {
    std::size_t header_line = 0;
    std::size_t side = 0;   ///< This field holds a row's name.
    bool has_corner = true; ///< The header has a cell above the rows' names.
};

[[nodiscard]] InstanceFile read_named_matrix(text::LineReader& lines, const MatrixLayout& layout);
[[nodiscard]] Instance read_bare_matrix(text::LineReader& lines);
[[nodiscard]] Instance read_counted_matrix(text::LineReader& lines);
[[nodiscard]] InstanceFile read_tsplib(text::LineReader& lines);

/// A table without a header holds `x y` or `name x y`. With `legs`, it needs names and no coordinates.
enum class StopColumns : std::uint8_t { coordinates, name_first, with_legs };

[[nodiscard]] InstanceFile read_stop_table(text::LineReader& lines, const ReadOptions& options, StopColumns columns);

/// Tells whether a row of headings names both coordinates.
[[nodiscard]] bool names_coordinates(std::span<const std::string> row);

} // namespace forage::tour::detail
