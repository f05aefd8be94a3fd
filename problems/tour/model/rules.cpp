#include <forage/tour/model/rules.hpp>

#include <cmath>
#include <stdexcept>

namespace forage::tour {

std::vector<Visit> itinerary(const Instance& instance, std::span<const std::size_t> order) {
    std::vector<Visit> visits;
    double clock = 0;
    for (const std::size_t number : order) {
        const Stop& stop = instance.stops.at(number);
        Visit visit{.stop = number, .arrival = stop.opens};
        if (!visits.empty()) {
            const Visit& last = visits.back();
            const bool moves = last.stop != number;
            const double leg = moves ? instance.cost(last.stop, number) : 0;
            visit.cost = last.cost + leg;
            visit.arrival = clock + (moves ? detail::leg_time(instance, last.stop, leg) : 0);
        }
        clock = std::max(visit.arrival, stop.opens);
        visit.wait = clock - visit.arrival;
        visit.is_late = clock > stop.closes + detail::grace;
        visits.push_back(visit);
    }
    return visits;
}

detail::Rating detail::rate(const Instance& instance, const Round& round) {
    Rating rating;
    double clock = instance.stops[0].opens;
    for (std::size_t place = 1; place < round.size() && round.size() > 2; ++place) {
        const std::size_t stop = round[place];
        const double leg = cost_in_round(instance, round[place - 1], stop);
        if (leg == no_leg) {
            ++rating.missing_legs;
            continue;
        }
        rating.cost += leg;
        clock = std::max(clock + leg_time(instance, round[place - 1], leg), instance.stops[stop].opens);
        if (const double closes = closing_in_round(instance, stop); clock > closes + grace) {
            rating.lateness += clock - closes;
            clock = closes;
        }
    }
    return rating;
}

bool detail::hours_matter(const Instance& instance) {
    const double finish_by = closing_in_round(instance, ends_at_a_stop(instance) ? instance.end : 0);
    return std::any_of(instance.stops.begin() + 1, instance.stops.end(), [&](const Stop& stop) {
        return stop.closes < finish_by || (finish_by != unlimited && stop.opens > instance.stops[0].opens);
    });
}

void detail::validate(const Instance& instance) {
    const auto require = [](bool holds, const char* rule) {
        if (!holds) {
            throw std::invalid_argument{std::string{"a tour needs "} + rule};
        }
    };
    const std::size_t count = instance.stops.size();
    require(count >= 1 && count <= max_stops, "1 to 5000 stops");
    require(instance.costs.size() == count || (instance.costs.empty() && instance.distance),
            "a row of costs for each stop");
    require(instance.speed >= 1 / largest_number, "a speed above 0");
    require(instance.end < count || instance.end == anywhere, "an end among its stops");
    for (const Stop& stop : instance.stops) {
        require(std::isfinite(stop.opens) && stop.opens <= stop.closes, "windows that open before they close");
        require(std::isfinite(stop.service) && stop.service >= 0, "service times from 0");
    }
    for (std::size_t from = 0; from < instance.costs.size(); ++from) {
        require(instance.costs[from].size() == count, "a column of costs for each stop");
        for (std::size_t to = 0; to < count; ++to) {
            const double cost = instance.costs[from][to];
            require((cost >= 0 && cost <= largest_number) || cost == no_leg || from == to, "costs from 0 to 1e13");
        }
    }
}

} // namespace forage::tour
