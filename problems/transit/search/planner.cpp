#include <forage/transit/planner.hpp>

#include <forage/astar.hpp>
#include <forage/distances.hpp>
#include <forage/transit/search/networks.hpp>
#include <forage/transit/search/stages.hpp>

#include <atomic>
#include <future>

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
            return {{way.status, way.limit}};
        }
        (way ? in_time : too_late) = question.departure;
    }
    const auto way = leave_at(in_time);
    return way ? fewest_rides(question, way.path.back().time, earliest, remaining_limits(options, spent))
               : Journey{{way.status, way.limit}};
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

} // namespace

Networks& networks_of(const Planner& planner) { return *planner.networks_; }

Journey plan_journey(const Planner& planner, const Request& request, const Options& options,
                     const OnwardSearch& search) {
    return networks_of(planner).search<Journey>(request, options, [&](Question question, const Options& limits) {
        return plan_in_stages(std::move(question), request.is_arrival, limits, search);
    });
}

MatrixRows::MatrixRows(const Planner& planner, const MatrixRequest& request)
    : networks_(&networks_of(planner)), request_(&request) {
    networks_->check({.time = request.time, .within = request.within});
    for (const Site& site : request.destinations) {
        destinations_.emplace_back(networks_->feed, networks_->changes.walking, networks_->changes.walks_into, site);
    }
}

TravelTimes MatrixRows::row(std::size_t origin, const Options& options) const {
    const Request request{.from = request_->origins[origin], .time = request_->time, .within = request_->within};
    return networks_->search<TravelTimes>(request, options, [&](const Question& question, const Options& limits) {
        std::vector<std::int32_t> times;
        TravelTimes row{alight_everywhere(question, limits, times)};
        for (const Access& last : row ? std::span{destinations_} : std::span<const Access>{}) {
            std::int64_t least = direct_walk(question.first, last, networks_->changes.walking.metres).seconds;
            for (const Walk& walk : last.walks) {
                least = std::min(least, std::int64_t{times[walk.stop]} + walk.seconds - question.departure);
            }
            const std::chrono::seconds taken{least};
            row.seconds.push_back(taken <= request.within ? std::optional{taken} : std::nullopt);
        }
        return row;
    });
}

} // namespace detail

Planner::Planner(const Feed& feed, double walk_metres)
    : networks_(std::make_shared<detail::Networks>(feed, walk_metres)) {}

Journey Planner::plan(const Request& request, const Options& options) const {
    Stats onward;
    const auto search = [&onward](const detail::Onward& problem, const Options& limits, detail::Arrivals observer) {
        auto way = astar(problem, limits, observer);
        onward += way.stats;
        return way;
    };
    Journey journey = detail::plan_journey(*this, request, options, search);
    journey.stats += onward;
    return journey;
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
    const detail::MatrixRows matrix{*this, request};
    const std::size_t threads = std::max(options.threads, 1U);
    Outcome whole{Status::solved};
    // A few rows for each thread pay for starting it.
    for (std::size_t first = 0; first < request.origins.size(); first += 32 * threads) {
        std::vector<TravelTimes> rows(std::min(32 * threads, request.origins.size() - first));
        std::atomic<std::size_t> next = 0;
        const auto work = [&](const Options& limits) {
            for (std::size_t row = next++; row < rows.size(); row = next++) {
                rows[row] = matrix.row(first + row, limits);
                next += rows[row] ? 0 : rows.size();
            }
        };
        std::vector<std::future<void>> helpers;
        while (helpers.size() + 1 < std::min(threads, rows.size())) {
            helpers.push_back(
                std::async(std::launch::async, work,
                           Options{options.max_expansions, options.max_memory, options.timeout, options.stop}));
        }
        work(options);
        std::ranges::for_each(helpers, &std::future<void>::get);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            whole.stats += rows[row].stats;
            if (!rows[row]) {
                return {rows[row].status, rows[row].limit, whole.stats};
            }
            on_row(first + row, rows[row]);
        }
    }
    return whole;
}

} // namespace forage::transit
