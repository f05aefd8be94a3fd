#include <forage/common/map.hpp>

#include <fmt/core.h>

namespace forage {

void Map::require_free(Position at, const char* name) const {
    if (!terrain_.contains(at)) {
        throw std::invalid_argument(
            fmt::format("the {} at row {}, column {} is outside the map of {} rows and {} columns", name, at.row,
                        at.col, terrain_.rows(), terrain_.cols()));
    }
    if (!is_free(at)) {
        throw std::invalid_argument(fmt::format("the {} at row {}, column {} is in a wall", name, at.row, at.col));
    }
}

} // namespace forage
