// The second search of a query goes back from the arrival, a whole ride at a time. It keeps to the places and times
// that the first search could reach, which are few.

#include <forage/astar.hpp>
#include <forage/transit/search/stages.hpp>

namespace forage::transit::detail {
namespace {

class Backward {
public:
    using Cost = std::int64_t;

    /// The traveller must be at the node by `time`. Where that is ready to board, or aboard at a trip's end, a ride
    /// follows: on this run, between these two of the timetable's calls.
    struct State {
        Node node;
        std::int32_t time;
        std::uint32_t first = 0;
        std::uint32_t last = 0;
        std::uint32_t run = 0;

        bool operator==(const State&) const = default;
    };

    Backward(const Question& question, std::int32_t arrival, std::span<const std::int32_t> earliest)
        : question_(question), network_(question.network), changes_(network_.changes), timetable_(network_.timetable),
          earliest_(earliest), end_(network_.node_count()), arrival_(arrival), is_one_ride_away_(end_) {
        for (const Walk& walk : question.first.walks) {
            for (const Berth berth : changes_.alighting_berths[walk.stop]) {
                for (std::uint32_t place : timetable_.calls_at[berth]) {
                    while (!timetable_.calls[place].is_last) {
                        is_one_ride_away_[network_.arrived_at(timetable_.calls[++place].alighting)] = 1;
                    }
                }
            }
        }
    }

    [[nodiscard]] State start() const { return {end_, arrival_}; }
    [[nodiscard]] bool is_goal(const State& state) const { return state.node == end_ + 1; }
    [[nodiscard]] Node dominance_key(const State& state) const { return state.node; }
    [[nodiscard]] std::int32_t resource(const State& state) const { return arrival_ - state.time; }

    [[nodiscard]] Cost heuristic(const State& state) const {
        if (network_.is_ready(state.node)) {
            return first_walk_to(state) != nullptr ? 0 : ride_cost;
        }
        return state.node >= end_                                                     ? 0
               : network_.is_aboard(state.node) || is_one_ride_away_[state.node] != 0 ? ride_cost
                                                                                      : 2 * ride_cost;
    }

    void successors(const State& state, auto&& emit) const {
        if (state.node == end_) {
            for (const Walk& walk : question_.last.walks) {
                for (const Berth berth : changes_.alighting_berths[walk.stop]) {
                    alight(berth, walk, arrival_, emit);
                }
            }
        } else if (const Walk* const walk = first_walk_to(state)) {
            emit(State{end_ + 1, state.time - walk->seconds}, cost_of(*walk)); // Another ride would be one too many.
        } else if (network_.is_ready(state.node)) {
            for (Berth at = state.node; at != Changes::no_berth; at = changes_.parents[at]) {
                for (const auto [berth, seconds] : changes_.into[at]) {
                    alight(berth, {changes_.stops[berth], changes_.stops[at], seconds}, state.time, emit);
                }
            }
        } else if (network_.is_aboard(state.node)) {
            ride_to(network_.call_of(state.node), state.time, emit);
        } else {
            for (const std::uint32_t call : timetable_.calls_at[network_.berth_of(state.node)]) {
                if (timetable_.calls[call].may_alight && earliest_[network_.on_reaching(call)] <= state.time) {
                    ride_to(call, state.time, emit);
                }
            }
        }
    }

    /// The path runs backwards. The first walk is left as late as can be, and any other begins at once.
    [[nodiscard]] std::vector<Leg> legs(const std::vector<State>& path) const {
        std::vector<Leg> legs;
        for (std::size_t step = path.size() - 1; step > 0; --step) {
            const State& state = path[step];
            if (!is_goal(state) && (network_.is_ready(state.node) || network_.is_aboard(state.node))) {
                legs.push_back(ride_of(state));
                continue;
            }
            const State& next = path[step - 1];
            const StopNumber from = is_goal(state) ? first_walk_to(next)->end : network_.stop_of(state.node);
            const StopNumber to = step == 1 ? question_.last.at(from)->end : network_.stop_of(next.node);
            if (from != to) {
                const Time begins = legs.empty() ? network_.time_of(state.time) : legs.back().arrival;
                legs.push_back({from, to, begins, begins + std::chrono::seconds{next.time - state.time}});
            }
        }
        return legs;
    }

private:
    /// All the walks of a journey cost less than one ride.
    static constexpr Cost ride_cost = 1 << 20;

    static Cost cost_of(const Walk& walk) { return walk.stop == walk.end ? 0 : walk.seconds + 1; }

    [[nodiscard]] const Walk* first_walk_to(const State& state) const {
        const Walk* const walk =
            network_.is_ready(state.node) ? question_.first.at(network_.stop_of(state.node)) : nullptr;
        return walk != nullptr && walk->seconds <= state.time - question_.departure ? walk : nullptr;
    }

    [[nodiscard]] bool is_ready_by(Berth berth, std::int32_t time) const {
        while (berth != Changes::no_berth && earliest_[Network::ready_at(berth)] > time) {
            berth = changes_.parents[berth];
        }
        return berth != Changes::no_berth;
    }

    /// The traveller gets off at the berth, and has walked on by `time`.
    void alight(Berth berth, const Walk& walk, std::int32_t time, auto& emit) const {
        if (const Node arrived = network_.arrived_at(berth); earliest_[arrived] <= time - walk.seconds) {
            emit(State{arrived, time - walk.seconds}, cost_of(walk));
        }
    }

    /// It takes the last run that arrives in time, from each call at which the traveller could be on it.
    void ride_to(std::uint32_t last, std::int32_t time, auto& emit) const {
        const Timetable::LineCall& end = timetable_.calls[last];
        const auto runs = timetable_.runs_at(end);
        auto after = std::ranges::upper_bound(runs, time - end.soonest, {}, &Run::start);
        while (after != runs.begin() && after[-1].arrival(end.index) > time) {
            --after;
        }
        if (after == runs.begin()) {
            return;
        }
        const Run& run = after[-1];
        const auto number = static_cast<std::uint32_t>(&run - timetable_.runs.data());
        std::uint32_t place = last;
        for (std::uint32_t index = end.index;
             index > 0 && earliest_[network_.on_reaching(place)] <= run.arrival(index);) {
            const Timetable::LineCall& call = timetable_.calls[--place];
            if (const std::int32_t leaves = run.departure(--index);
                call.may_board && is_ready_by(call.boarding, leaves)) {
                emit(State{Network::ready_at(call.boarding), leaves, place, last, number}, ride_cost);
            }
        }
        if (timetable_.calls[place].index == 0) {
            for (const std::uint32_t before : timetable_.linked_calls[place]) {
                if (const Node aboard = network_.on_reaching(before); earliest_[aboard] != never) {
                    emit(State{aboard, earliest_[aboard], place, last, number}, ride_cost);
                }
            }
        }
    }

    [[nodiscard]] Leg ride_of(const State& state) const {
        const Timetable::LineCall& first = timetable_.calls[state.first];
        const Timetable::LineCall& last = timetable_.calls[state.last];
        const Run& run = timetable_.runs[state.run];
        return {first.stop,
                last.stop,
                network_.time_of(run.departure(first.index)),
                network_.time_of(run.arrival(last.index)),
                run.trip,
                {run.calls + first.index, run.calls + last.index + 1},
                network_.is_aboard(state.node)};
    }

    const Question& question_;
    const Network& network_;
    const Changes& changes_;
    const Timetable& timetable_;
    std::span<const std::int32_t> earliest_;
    Node end_; ///< The journey's end and its beginning follow the network's own nodes.
    std::int32_t arrival_;
    std::vector<std::uint8_t> is_one_ride_away_; ///< A line leads to such a node from a stop of the first walks.
};

} // namespace

Journey fewest_rides(const Question& question, std::int32_t arrival, std::span<const std::int32_t> earliest,
                     const Options& options) {
    Journey journey{{Status::solved}, {}, question.network.time_of(arrival)};
    if (const Walk& walk = question.direct; walk.seconds > arrival - question.departure) {
        const Backward problem{question, arrival, earliest};
        const auto way = astar(problem, options);
        if (!way) {
            return {way};
        }
        journey.stats = way.stats;
        journey.legs = problem.legs(way.path);
    } else if (walk.stop != walk.end || walk.seconds > 0) {
        journey.legs.push_back({walk.stop, walk.end, question.network.time_of(question.departure), journey.arrival});
    }
    journey.departure = journey.legs.empty() ? journey.arrival : journey.legs[0].departure;
    return journey;
}

} // namespace forage::transit::detail
