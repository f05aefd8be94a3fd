#pragma once

// Local search where direction matters, because of hours or one-way costs. Lateness is allowed at a price.

#include <forage/random.hpp>
#include <forage/tour/search/neighbourhood.hpp>
#include <forage/tour/search/schedule.hpp>

#include <array>

namespace forage::tour::detail {

struct Route {
    Round stops;
    std::vector<std::size_t> place_of; ///< Stop 0 is at place 0, and again at the last.
    Schedule forward;                  ///< Leg `i` leaves place `i`.
    Schedule backward;                 ///< This is the same for the round in reverse.
    double lateness = 0;
    double price = 0; ///< A unit of lateness costs this much.
};

/// The stretch from place `first` up to `middle` changes places with that from `middle` up to `end`, which may be
/// empty.
struct Exchange {
    std::size_t first = 0, middle = 0, end = 0;
    bool reverses_first = false, reverses_second = false;
    double price = 0; ///< A kick sets a new price of lateness.
};

class RouteProblem {
public:
    using State = Route;
    using Move = Exchange;

    RouteProblem(const Instance& instance, const Neighbourhood& near, const Round& start)
        : instance_{&instance}, near_{&near}, start_{&start}, last_{start.size() - 1},
          movable_end_{ends_at_a_stop(instance) ? last_ - 1 : last_}, hours_matter_{hours_matter(instance)} {}

    [[nodiscard]] Round round_of(const Route& route) const { return route.stops; }

    [[nodiscard]] Route random_state(Random& /*random*/) const {
        Route route{*start_, std::vector<std::size_t>(last_), Schedule{last_}, Schedule{last_}};
        refresh(route, 1, last_);
        route.price = instance_->speed * (route.lateness > 0 ? 1e4 : 1e12);
        return route;
    }

    [[nodiscard]] std::size_t place_count() const { return last_; }
    [[nodiscard]] bool is_feasible(const Route& route) const { return route.lateness == 0; }

    [[nodiscard]] double score(const Route& route) const {
        return -cost_of(route.forward, 0, last_) - penalty(route.price, route.lateness);
    }

    /// Tries the moves that give a stop a cheaper leg from or to a neighbour. A late route also shifts the stop.
    void moves(const Route& route, std::size_t stop, auto&& offer) const {
        const double relief = penalty(route.price, route.lateness);
        double most = 2 * near_->grid; // Rounding in the times could explain a lesser gain.
        const auto consider = [&](Exchange move) {
            move.price = route.price;
            if (const double gain = is_valid(move) ? gain_of(route, move, relief, most) : 0; gain > most) {
                most = gain;
                offer(move, gain);
            }
        };
        const std::size_t tail = route.place_of[stop];
        const std::size_t head = head_place(route, stop);
        if (instance_->end == anywhere) {
            join(route, tail, last_, route.forward[tail].cost, consider);
        }
        for (const Neighbour next : near_->after[stop]) {
            join(route, tail, head_place(route, next.stop), route.forward[tail].cost - next.cost, consider);
        }
        for (const Neighbour previous : near_->before[stop]) {
            join(route, route.place_of[previous.stop], head, route.forward[head - 1].cost - previous.cost, consider);
        }
        for (std::size_t shift = 1; relief > 0 && shift < last_; shift += 1 + (shift / 2)) {
            consider({tail, tail + 1, tail + 1 + shift});
            consider({tail - shift, tail, tail + 1});
        }
    }

    void apply(Route& route, const Exchange& move) const {
        reverse_parts(route, move);
        std::rotate(&route.stops[move.first], &route.stops[move.middle], &route.stops[move.end]);
        refresh(route, move.first, move.end);
        route.price = move.price;
    }

    /// The price may stay, since it changes only in a route that is on time.
    void undo(Route& route, const Exchange& move) const {
        std::rotate(&route.stops[move.first], &route.stops[new_middle(move)], &route.stops[move.end]);
        reverse_parts(route, move);
        refresh(route, move.first, move.end);
    }

    void touched(const Route& route, const Exchange& move, auto&& touch) const {
        for (const std::size_t cut : {move.first, new_middle(move), move.end}) {
            touch(route.stops[cut - 1]);
            touch(route.stops[cut]);
        }
    }

    /// Makes a few exchanges in one region, and prefers those that keep the hours. A low price lets the climb cross
    /// late routes and a high one keeps it from ending on one, so each kick draws its own.
    void kick(const Route& route, Random& random, auto&& make) const {
        const bool is_late = route.lateness > 0;
        const double price = is_late ? route.price : instance_->speed * static_cast<double>(1U << random.below(10));
        std::size_t stop = is_late && random.below(2) == 0 ? late_stop(route, random) : random.below(last_);
        const std::size_t reach = std::size_t{4} << random.below(4);
        for (std::uint64_t left = 1 + random.below(3); left > 0; --left) {
            Exchange move;
            for (int tries = 0; tries < 4 && (!is_valid(move) || lateness_after(route, move) > route.lateness);
                 ++tries) {
                move = random_exchange(route, stop, reach, random);
            }
            if (is_valid(move)) {
                move.price = price;
                make(move, gain_of(route, move, penalty(price, route.lateness), -unlimited));
            }
            stop = any_neighbour(stop, random);
        }
    }

private:
    static std::size_t new_middle(const Exchange& move) { return move.first + move.end - move.middle; }

    [[nodiscard]] bool is_valid(const Exchange& move) const {
        return move.first >= 1 && move.first < move.middle && move.middle <= move.end && move.end <= movable_end_ &&
               (move.middle < move.end || move.reverses_first);
    }

    [[nodiscard]] std::size_t head_place(const Route& route, std::size_t stop) const {
        return stop == 0 ? last_ : route.place_of[stop];
    }

    [[nodiscard]] double leg(std::size_t from, std::size_t to) const {
        return near_->rounded(cost_in_round(*instance_, from, to));
    }

    [[nodiscard]] double penalty(double price, double lateness) const { return near_->on_grid(price * lateness); }

    /// A missing leg counts as lateness too, so that no route with one is feasible.
    [[nodiscard]] Stretch stretch(std::size_t from, std::size_t to) const {
        const double cost = cost_in_round(*instance_, from, to);
        const double time = leg_time(*instance_, from, cost == no_leg ? 0 : cost);
        return {instance_->stops[to].opens - time, closing_in_round(*instance_, to) + (grace / 2) - time, time,
                cost == no_leg ? 100 * near_->typical_cost / instance_->speed : 0, near_->rounded(cost)};
    }

    static double cost_of(const Schedule& schedule, std::size_t first, std::size_t end) {
        double cost = 0;
        schedule.for_each(first, end, [&](const Stretch& part) { cost += part.cost; });
        return cost;
    }

    static void reverse_parts(Route& route, const Exchange& move) {
        if (move.reverses_first) {
            std::reverse(&route.stops[move.first], &route.stops[move.middle]);
        }
        if (move.reverses_second) {
            std::reverse(&route.stops[move.middle], &route.stops[move.end]);
        }
    }

    void refresh(Route& route, std::size_t first, std::size_t end) const {
        const Round& stops = route.stops;
        for (std::size_t place = first; place < end; ++place) {
            route.place_of[stops[place]] = place;
        }
        route.forward.set(first - 1, end, [&](std::size_t leg) { return stretch(stops[leg], stops[leg + 1]); });
        route.backward.set(last_ - end, last_ - first + 1,
                           [&](std::size_t leg) { return stretch(stops[last_ - leg], stops[last_ - leg - 1]); });
        Courier courier{instance_->stops[0].opens};
        route.forward.for_each(0, last_, [&](const Stretch& part) { courier.travel(part); });
        route.lateness = courier.lateness;
    }

    /// Calls `visit(from, to)` with the first and last place of each stretch that a move leaves between its outer cuts.
    static void for_each_part(const Exchange& move, const auto& visit) {
        if (move.middle < move.end) {
            move.reverses_second ? visit(move.end - 1, move.middle) : visit(move.middle, move.end - 1);
        }
        move.reverses_first ? visit(move.middle - 1, move.first) : visit(move.first, move.middle - 1);
    }

    /// It may stop counting once the lateness is above `enough`.
    [[nodiscard]] double lateness_after(const Route& route, const Exchange& move, double enough = unlimited) const {
        Courier courier{instance_->stops[0].opens};
        const auto travel = [&](const Stretch& part) { courier.travel(part); };
        std::size_t at = move.first - 1;
        route.forward.for_each(0, at, travel);
        const auto follow = [&](std::size_t from, std::size_t to) {
            if (courier.lateness <= enough) {
                travel(stretch(route.stops[at], route.stops[from]));
                from <= to ? route.forward.for_each(from, to, travel)
                           : route.backward.for_each(last_ - from, last_ - to, travel);
                at = to;
            }
        };
        for_each_part(move, follow);
        follow(move.end, last_);
        return courier.lateness;
    }

    /// `relief` is the present penalty. A gain that cannot be above `to_beat` need not be exact.
    [[nodiscard]] double gain_of(const Route& route, const Exchange& move, double relief, double to_beat) const {
        double gain = relief + route.forward[move.first - 1].cost + route.forward[move.end - 1].cost +
                      (move.middle < move.end ? route.forward[move.middle - 1].cost : 0);
        std::size_t at = move.first - 1;
        for_each_part(move, [&](std::size_t from, std::size_t to) {
            gain -= leg(route.stops[at], route.stops[from]);
            if (from > to && !near_->is_symmetric) {
                gain += cost_of(route.forward, to, from) - cost_of(route.backward, last_ - from, last_ - to);
            }
            at = to;
        });
        gain -= leg(route.stops[at], route.stops[move.end]);
        const bool stays_on_time = !hours_matter_ && route.lateness == 0 && gain > 0;
        if (gain <= to_beat || stays_on_time) {
            return gain;
        }
        return gain - penalty(move.price, lateness_after(route, move, (gain - to_beat) / move.price));
    }

    /// Considers the moves that add a leg from the place `tail` to the place `head`, if that has `gain` in hand.
    void join(const Route& route, std::size_t tail, std::size_t head, double gain, const auto& consider) const {
        if (gain <= 0 || head == tail + 1 || head == tail) {
            return;
        }
        const bool leads_on = tail < head;
        if (leads_on) {
            consider({tail + 1, head + 1, head + 1, true});
            consider({tail, head, head, true});
        }
        // With a third cut on the way from the head round to the tail, each stretch keeps its direction.
        const auto cut_also = [&](std::size_t cut) {
            if (leads_on) {
                consider(cut > head ? Exchange{tail + 1, head, cut} : Exchange{cut, tail + 1, head});
            } else {
                consider({head, cut, tail + 1});
            }
        };
        for (std::size_t length = 1; length <= 3; ++length) {
            cut_also(head + length);
            cut_also(tail + 1 - length);
        }
        for (std::size_t length = 2; length <= 3; ++length) {
            const std::size_t before_head = head + 1 - length;
            const std::size_t after_tail = tail + length;
            consider(leads_on ? Exchange{tail + 1, before_head, head + 1, false, true}
                              : Exchange{before_head, head + 1, tail + 1, true, false});
            consider(leads_on ? Exchange{tail, after_tail, head, true, false}
                              : Exchange{head, tail, after_tail, false, true});
        }
        gain += route.forward[head - 1].cost;
        for (const Neighbour next : near_->after[route.stops[head - 1]]) {
            if (next.cost >= gain) {
                break;
            }
            cut_also(head_place(route, next.stop));
        }
    }

    [[nodiscard]] std::size_t any_neighbour(std::size_t stop, Random& random) const {
        const std::vector<Neighbour>& list = random.below(2) == 0 ? near_->after[stop] : near_->before[stop];
        return list.empty() ? stop : list[random.below(list.size())].stop;
    }

    /// Each cut lies within `reach` places of a stop, or at a stop that is near it.
    [[nodiscard]] Exchange random_exchange(const Route& route, std::size_t stop, std::size_t reach,
                                           Random& random) const {
        std::array<std::size_t, 3> cuts{route.place_of[stop] + random.below(2)};
        for (std::size_t next = 1; next < cuts.size(); ++next) {
            const std::size_t further = cuts[next - 1] + random.below((2 * reach) + 1);
            stop = any_neighbour(stop, random);
            cuts[next] =
                random.below(2) == 0 ? further - std::min(further, reach) : route.place_of[stop] + random.below(2);
        }
        std::ranges::sort(cuts);
        return {std::max<std::size_t>(cuts[0], 1), cuts[1], std::min(cuts[2], movable_end_), random.below(4) == 0,
                random.below(4) == 0};
    }

    /// The later a stop is reached, the more likely it is chosen.
    [[nodiscard]] std::size_t late_stop(const Route& route, Random& random) const {
        const double share = random.fraction() * route.lateness;
        Courier courier{instance_->stops[0].opens};
        std::size_t place = 0;
        while (place < last_ && courier.lateness <= share) {
            courier.travel(route.forward[place++]);
        }
        return route.stops[place];
    }

    const Instance* instance_;
    const Neighbourhood* near_;
    const Round* start_;
    std::size_t last_;
    std::size_t movable_end_;
    bool hours_matter_;
};

} // namespace forage::tour::detail
