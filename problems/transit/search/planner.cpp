#include <forage/transit/planner.hpp>

#include <forage/astar.hpp>
#include <forage/distances.hpp>
#include <forage/transit/search/networks.hpp>
#include <forage/transit/search/stages.hpp>

#include <future>
#include <numeric>
#include <queue>

namespace forage::transit {
namespace detail {
namespace {

Journey plan_in_stages(Question question, bool is_arrival, const Options& options, const OnwardSearch& search) {
    Stats spent;
    std::vector<std::int32_t> earliest;
    const auto leave_at = [&](std::int32_t departure) {
        question.departure = departure;
        const Onward problem{question};
        earliest.assign(problem.state_count(), never);
        auto way = search(problem, remaining_limits(options, spent), {earliest});
        spent += way.stats;
        return way;
    };
    // Leaving later never gets anyone there sooner, so halving finds the last departure that meets the deadline.
    std::int32_t in_time = question.departure;
    for (std::int32_t too_late = question.deadline + 1; is_arrival && too_late - in_time > 1;) {
        const auto way = leave_at(std::midpoint(in_time, too_late));
        if (!way && way.status != Status::no_solution) {
            return {{way.status, way.limit, spent}};
        }
        (way ? in_time : too_late) = question.departure;
    }
    const auto way = leave_at(in_time);
    Journey journey = way ? fewest_rides(question, way.path.back().time, earliest, remaining_limits(options, spent))
                          : Journey{{way.status, way.limit}};
    journey.stats += spent;
    return journey;
}

/// Finds the earliest time at which one can get off at each stop, or `never`.
Outcome alight_everywhere(const Question& question, const Options& options, std::vector<std::int32_t>& times) {
    const Network& network = question.network;
    times.assign(question.feed.stops.size(), never);
    const auto note = [&](const Onward::State& state, int /*cost*/) {
        if (!network.is_ready(state.node) && !network.is_aboard(state.node)) {
            std::int32_t& time = times[network.stop_of(state.node)];
            time = std::min(time, state.time);
        }
    };
    const Traversal walk = distances(Onward{question}, note, options);
    return {walk.status, walk.limit, walk.stats};
}

TravelTimes travel_times(std::span<const Access> destinations, const Question& question, const Options& options) {
    std::vector<std::int32_t> times;
    TravelTimes row{alight_everywhere(question, options, times)};
    for (const Access& last : destinations.first(row ? destinations.size() : 0)) {
        std::int64_t least = direct_walk(question.first, last, question.network.changes.walking.metres).seconds;
        for (const Walk& walk : last.walks) {
            least = std::min(least, std::int64_t{times[walk.stop]} + walk.seconds - question.departure);
        }
        const bool is_in_time = least <= question.deadline - question.departure;
        row.seconds.push_back(is_in_time ? std::optional{std::chrono::seconds{least}} : std::nullopt);
    }
    return row;
}

} // namespace

Networks& networks_of(const Planner& planner) { return *planner.networks_; }

Journey plan_journey(const Planner& planner, const Request& request, const Options& options,
                     const OnwardSearch& search) {
    return networks_of(planner).search<Journey>(request, options, [&](Question question, const Options& limits) {
        return plan_in_stages(std::move(question), request.is_arrival, limits, search);
    });
}

RowSolver row_solver(const Planner& planner, const MatrixRequest& matrix) {
    Networks& networks = networks_of(planner);
    networks.check({.time = matrix.time, .within = matrix.within});
    std::vector<Access> destinations;
    destinations.reserve(matrix.destinations.size());
    for (const Site& site : matrix.destinations) {
        destinations.emplace_back(networks.feed, networks.changes.walking, networks.changes.walks_into, site);
    }
    return [&networks, &matrix, ends = std::move(destinations)](std::size_t origin, const Options& options) {
        const Request request{.from = matrix.origins[origin], .time = matrix.time, .within = matrix.within};
        return networks.search<TravelTimes>(request, options, std::bind_front(travel_times, std::span{ends}));
    };
}

} // namespace detail

Planner::Planner(const Feed& feed, double walk_metres)
    : networks_(std::make_shared<detail::Networks>(feed, walk_metres)) {}

Journey Planner::plan(const Request& request, const Options& options) const {
    const auto search = [](const detail::Onward& problem, const Options& limits, detail::Arrivals observer) {
        return astar(problem, limits, observer);
    };
    return detail::plan_journey(*this, request, options, search);
}

Reach Planner::reach(const Request& request, const Options& options) const {
    const Request outward{.from = request.from, .time = request.time, .within = request.within};
    return networks_->search<Reach>(outward, options, [&](const detail::Question& question, const Options& limits) {
        const detail::Network& network = question.network;
        std::vector<std::int32_t> times;
        Reach reach{detail::alight_everywhere(question, limits, times)};
        for (StopNumber stop = 0; stop < times.size(); ++stop) {
            const detail::Walk* const first = question.first.at(stop);
            std::int64_t least = first != nullptr ? question.departure + first->seconds : detail::never;
            for (const detail::Hop& walk : network.changes.walks_into[stop]) {
                least = std::min(least, std::int64_t{times[walk.to]} + walk.seconds);
            }
            if (reach && least <= question.deadline) {
                reach.arrivals.push_back({stop, network.time_of(static_cast<std::int32_t>(least))});
            }
        }
        std::ranges::stable_sort(reach.arrivals, {}, &Arrival::time);
        return reach;
    });
}

Outcome Planner::matrix(const MatrixRequest& request,
                        const std::function<void(std::size_t, const TravelTimes&)>& on_row,
                        const Options& options) const {
    const detail::RowSolver solve = detail::row_solver(*this, request);
    const bool is_alone = options.threads <= 1;
    const Options limits =
        is_alone ? options : Options{options.max_expansions, options.max_memory, options.timeout, options.stop};
    const std::launch policy = is_alone ? std::launch::deferred : std::launch::async | std::launch::deferred;
    std::queue<std::future<TravelTimes>> ahead;
    Outcome whole{Status::solved};
    for (std::size_t origin = 0; origin < request.origins.size(); ++origin, ahead.pop()) {
        while (ahead.size() < std::clamp<std::size_t>(options.threads, 1, request.origins.size() - origin)) {
            ahead.push(std::async(policy, std::cref(solve), origin + ahead.size(), std::cref(limits)));
        }
        const TravelTimes row = ahead.front().get();
        whole.stats += row.stats;
        if (!row) {
            return {row.status, row.limit, whole.stats};
        }
        on_row(origin, row);
    }
    return whole;
}

} // namespace forage::transit
