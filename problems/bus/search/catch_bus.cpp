#include <forage/bus/catch_bus.hpp>
#include <forage/distances.hpp>
#include <forage/search_series.hpp>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

namespace forage::bus {
namespace {

/// The states are the numbers of a map's cells, with time left out.
struct MapCells {
    using State = std::uint32_t;

    const Map& map;
    Position origin;

    [[nodiscard]] State start() const { return static_cast<State>(map.terrain().index(origin)); }
    [[nodiscard]] std::size_t state_count() const { return map.terrain().size(); }

    void successors(State cell, auto&& emit) const {
        const Position at = map.terrain().position(cell);
        for (const Position offset : neighbour_offsets) {
            if (map.can_step(at, offset)) {
                emit(static_cast<State>(map.terrain().index(at + offset)));
            }
        }
    }
};

class Interception {
public:
    Interception(const Chase& chase, const Options& options) : chase_{&chase}, series_{options} {}

    Walk run() {
        try {
            measure_map();
            const std::optional<Moment> meeting = first_meeting();
            if (!series_.stopped() && meeting && meeting->time <= chase_->horizon) {
                std::vector<Position> path = walk_to(*meeting);
                return {outcome(true), std::move(path), meeting->time};
            }
            if (!series_.stopped() && (meeting || !chase_->schedules.empty())) {
                series_.stop_at(Limit::horizon);
            }
        } catch (const std::bad_alloc&) {
            series_.stop_at(Limit::memory);
        }
        return {outcome(false)};
    }

private:
    static constexpr std::uint32_t unreached = UINT32_MAX;

    [[nodiscard]] Outcome outcome(bool is_solved) const {
        Outcome whole = series_.outcome(is_solved);
        whole.stats.peak_memory += held_bytes_;
        return whole;
    }

    template <class T>
    std::vector<T> table_of(std::size_t count, T value) {
        const std::size_t room = series_.options().max_memory.value_or(PTRDIFF_MAX) - held_bytes_;
        if (count > room / sizeof(T)) {
            throw std::bad_alloc{};
        }
        held_bytes_ += count * sizeof(T);
        return std::vector<T>(count, value);
    }

    void measure_map() {
        if (const auto& map = chase_->map) {
            steps_ = table_of(map->terrain().size(), unreached);
            const auto note = [&](std::uint32_t cell, int steps) { steps_[cell] = static_cast<std::uint32_t>(steps); };
            (void)series_.run([&](const Options& left) {
                return distances(MapCells{*map, chase_->from}, note, remaining_limits(left, {}, held_bytes_));
            });
        }
    }

    [[nodiscard]] std::optional<Time> steps_to(Position cell) const {
        if (!chase_->map) {
            return Chase::open_steps(chase_->from, cell);
        }
        const auto& terrain = chase_->map->terrain();
        const std::uint32_t steps = terrain.contains(cell) ? steps_[terrain.index(cell)] : unreached;
        return steps == unreached ? std::nullopt : std::optional<Time>{steps};
    }

    /// A timetable's meeting may lie past the horizon.
    std::optional<Moment> first_meeting() {
        std::optional<Moment> first;
        for (const Moment& stop : chase_->timetable.stops()) {
            const auto steps = steps_to(stop.position);
            const auto time = steps ? chase_->timetable.next_call(stop, *steps) : std::nullopt;
            if (time && (!first || *time < first->time)) {
                first = Moment{*time, stop.position};
            }
        }
        constexpr Time between_looks_at_the_clock = 64;
        for (Time time = 0; time % between_looks_at_the_clock != 0 || series_.may_go_on(); ++time) {
            for (const Schedule& schedule : chase_->schedules) {
                const Position bus = schedule(time);
                if (const auto steps = steps_to(bus); steps && *steps <= time) {
                    first = Moment{time, bus};
                }
            }
            if (chase_->schedules.empty() || time == chase_->horizon || (first && first->time == time)) {
                break;
            }
        }
        return first;
    }

    /// The walker goes to the meeting place, and waits there.
    std::vector<Position> walk_to(const Moment& meeting) {
        std::vector<Position> path = table_of(static_cast<std::size_t>(meeting.time) + 1, meeting.position);
        path.front() = chase_->from;
        if (chase_->map) {
            for (auto time = static_cast<std::size_t>(steps_to(meeting.position).value_or(0)); time > 1; --time) {
                path[time - 1] = step_back(path[time]);
            }
        } else {
            for (std::size_t time = 0; path[time] != meeting.position; ++time) {
                path[time + 1] = step_towards(meeting, {static_cast<Time>(time), path[time]});
            }
        }
        return path;
    }

    [[nodiscard]] Position step_back(Position at) const {
        return at + *std::ranges::find_if(neighbour_offsets, [&](Position offset) {
                   return chase_->can_step(at, offset) && steps_to(at + offset) < steps_to(at);
               });
    }

    /// A corner is cut only when time is short.
    static Position step_towards(const Moment& meeting, const Moment& walker) {
        const Position way = meeting.position - walker.position;
        const Position step{std::clamp<Time>(way.row, -1, 1), std::clamp<Time>(way.col, -1, 1)};
        const bool has_time = std::abs(way.row) + std::abs(way.col) <= meeting.time - walker.time;
        return walker.position + (has_time && step.row != 0 ? Position{step.row, 0} : step);
    }

    const Chase* chase_;
    SearchSeries series_;
    std::vector<std::uint32_t> steps_; // Each cell of the map has its steps from the start.
    std::size_t held_bytes_ = 0;
};

} // namespace

Walk catch_bus(const Chase& chase, const Options& options) {
    (void)chase.start(); // It checks the chase.
    return Interception{chase, options}.run();
}

Walk catch_bus(Position start, Schedule schedule, const Options& options) {
    return catch_bus(Chase{.from = start, .schedules = {std::move(schedule)}}, options);
}

} // namespace forage::bus
