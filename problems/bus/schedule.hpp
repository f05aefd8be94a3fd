#pragma once

#include <forage/common/position.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <utility>

namespace forage::bus {

/// Time counts the steps since the start.
using Time = std::int64_t;

/// A schedule says where a bus is at each time.
class Schedule {
public:
    /// Takes any pure function from time to a `Position`, or to a pair, tuple or array of row and column.
    template <std::invocable<Time> Function>
        requires(!std::same_as<Function, Schedule>)
    Schedule(Function function)
        : position_at_([function = std::move(function)](Time time) {
              const auto [row, col] = std::invoke(function, time);
              return Position{row, col};
          }) {}

    Position operator()(Time time) const { return position_at_(time); }

private:
    std::function<Position(Time)> position_at_;
};

} // namespace forage::bus
