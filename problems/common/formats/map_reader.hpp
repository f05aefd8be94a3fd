#pragma once

// This header is private to the problems.

#include <forage/common/formats/cell_reader.hpp>
#include <forage/common/map.hpp>

#include <array>

namespace forage::common {

/// Reads a map of floor and walls, or a maze.
class MapReader final : CellReader {
public:
    using CellReader::CellReader;

    /// Call it once.
    [[nodiscard]] Map read();

    // These end the error for a cell that means nothing.
    std::string_view advice_on_numbers;
    std::string_view advice_on_symbols;

    std::vector<double> costs; ///< It stays empty unless symbols have costs.
    // These are the first two cells with each kind of mark, by their places in reading order.
    std::vector<std::size_t> starts;
    std::vector<std::size_t> goals;

private:
    [[nodiscard]] std::size_t size() const override { return cells_.size(); }
    void add_run(std::string_view run) override;
    void add_cell(std::string_view written) override;

    [[nodiscard]] bool is_drawing() const;
    void read_drawing();
    std::size_t add_known(std::string_view run);
    void add_symbol(std::string_view symbol, std::size_t column);
    Terrain terrain_of(std::string_view symbol, std::size_t column);

    std::optional<bool> has_digits_;
    std::array<Terrain, 256> known_{};
    std::vector<Terrain> cells_;
};

} // namespace forage::common
