#pragma once

#include <forage/bus/chase.hpp>
#include <forage/options.hpp>

namespace forage::bus {

/// Returns a shortest walk, as any optimal search of `chase` would, in time that grows with the walk plus the map.
///
/// The walker can wait, so a bus can be caught at time t exactly when it is then at most t steps from the start. Only
/// the map is searched, and its cells are the expansions.
[[nodiscard]] Walk catch_bus(const Chase& chase, const Options& options = {});

/// Returns the shortest walk to one bus on the open grid.
///
///     auto walk = forage::bus::catch_bus({0, 0}, [](auto t) { return std::pair{1, t - 3}; });
[[nodiscard]] Walk catch_bus(Position start, Schedule schedule, const Options& options = {});

} // namespace forage::bus
