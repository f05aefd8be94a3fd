#pragma once

// Seeded towns that use every rule, and a slow planner that follows the manual word for word.

#include <forage/transit/journey.hpp>

#include <cmath>
#include <random>
#include <set>

namespace forage::transit::oracle {

inline constexpr int unreached = 1'000'000'000;
inline constexpr Date monday = std::chrono::year{2024} / 5 / 6;
inline constexpr StopNumber stop_count = 14;

class Town {
public:
    explicit Town(unsigned seed) : random_{seed} {
        add_stops();
        add_trips();
        add_rules();
    }

    unsigned below(unsigned count) { return static_cast<unsigned>(random_() % count); }
    int minutes_below(unsigned count) { return 60 * static_cast<int>(below(count)); }
    Place any_place() { return {below(25) / 1000.0, 179.995 + (below(10) / 1000.0)}; }
    Site any_site() { return below(4) == 0 ? Site{any_place()} : Site{below(stop_count)}; }

    Feed feed{.routes = {"1", "2", "3"},
              .services = {{127, monday - std::chrono::days{1}, monday + std::chrono::days{1}},
                           {127, monday + std::chrono::days{1}, monday + std::chrono::days{1}}},
              .first_day = monday,
              .last_day = monday};

private:
    /// The first two stops are stations. Of the last two locations, one is a hall and the other a boarding area.
    void add_stops() {
        for (StopNumber stop = 0; stop < stop_count; ++stop) {
            feed.stops.push_back(
                {.place = below(10) > 0 ? std::optional{any_place()} : std::nullopt, .is_station = stop < 2});
            if (stop >= 2 && stop < 6) {
                feed.stops[stop].station = stop % 2;
                feed.stops[stop % 2].platforms.push_back(stop);
            }
        }
        feed.locations = {2, 3, 4, 5, std::nullopt, 2};
        for (unsigned count = below(7); count > 0; --count) {
            feed.pathways.push_back({below(6), below(6), minutes_below(4)});
        }
    }

    void add_trips() {
        std::vector<Call> calls;
        for (int line = 0; line < 6; ++line) {
            // Some lines end as the one before does.
            calls.erase(calls.begin(), below(3) == 0 && line > 0 ? calls.end() - 2 : calls.end());
            for (unsigned count = 2 + below(4); count > 0; --count) {
                calls.insert(calls.begin(), {2 + below(12), 0, 0, below(8) > 0, below(8) > 0});
            }
            for (int trip = 0; trip < 4; ++trip) {
                feed.trips.push_back({.route = below(3),
                                      .service = below(8) == 0 ? 1U : 0U,
                                      .first_call = static_cast<std::uint32_t>(feed.calls.size()),
                                      .call_count = static_cast<std::uint32_t>(calls.size())});
                if (below(8) == 0) {
                    feed.trips.back().frequencies.push_back({0, 3600, 1200});
                }
                for (int time = minutes_below(90) + (below(6) == 0 ? 86'400 : 0); Call call : calls) {
                    call.arrival = time += minutes_below(8);
                    call.departure = time += minutes_below(2);
                    feed.calls.push_back(call);
                }
            }
        }
    }

    /// Returns some rides, and a stop or station at which they call.
    std::pair<Transfer::Rides, StopNumber> any_rides(const Call& call) {
        const auto place = static_cast<std::uint32_t>(&call - feed.calls.data());
        const auto trip = std::ranges::upper_bound(feed.trips, place, {}, &Trip::first_call) - 1;
        const std::array<Transfer::Rides, 3> kinds{
            {{}, {.route = trip->route}, {.trip = static_cast<std::uint32_t>(trip - feed.trips.begin())}}};
        return {kinds.at(below(3)), below(2) == 0 ? feed.stops[call.stop].station.value_or(call.stop) : call.stop};
    }

    void add_rules() {
        const auto any_call = [&] { return &feed.calls[below(static_cast<unsigned>(feed.calls.size()))]; };
        for (StopNumber stop = below(2) * stop_count; stop < stop_count; ++stop) {
            feed.transfers.push_back({stop, stop, false, 180});
        }
        for (unsigned count = 20 * below(4); count > 0; --count) {
            const Call* const off = any_call();
            const Call* on = any_call();
            for (const bool is_at_one_stop = below(3) > 0; is_at_one_stop && on->stop != off->stop;) {
                on = any_call();
            }
            const auto [arriving, from] = any_rides(*off);
            const auto [leaving, to] = any_rides(*on);
            feed.transfers.push_back({from, to, below(3) == 0,
                                      below(4) > 0 ? std::optional{5 * minutes_below(3)} : std::nullopt, arriving,
                                      leaving});
        }
        for (unsigned count = 4 * below(4); count > 0; --count) {
            const std::uint32_t next = below(24);
            feed.trips[below(24)].continuations.push_back(next);
        }
    }

    std::mt19937 random_;
};

/// It tries every vehicle once for each number of rides.
class RideByRide {
public:
    explicit RideByRide(const Feed& feed) : feed_{feed} {
        for (std::uint32_t number = 0; number < feed.trips.size(); ++number) {
            const Trip& trip = feed.trips[number];
            trip_of_.insert(trip_of_.end(), trip.call_count, number);
            for (int run = 0; run < (trip.frequencies.empty() ? 3 : 9); ++run) {
                const int start = trip.frequencies.empty() ? 0 : (run / 3 * 1200) - feed.calls_of(trip)[0].departure;
                if (trip.service == 0 || run % 3 == 2) {
                    runs_.emplace(number, (((run % 3) - 1) * 86'400) + start);
                }
            }
        }
        time_walks();
        for (const Call& off : feed.calls) {
            auto& changes = changes_.emplace_back();
            for (std::size_t on = 0; on < feed.calls.size(); ++on) {
                if (const int seconds = change(off, feed.calls[on]); seconds != unreached) {
                    changes.emplace_back(on, seconds);
                }
            }
        }
    }

    /// Both calls lie in the feed.
    [[nodiscard]] int change(const Call& off, const Call& on) const {
        const Transfer* const rule = rule_for(off.stop, on.stop, trip_of(off), trip_of(on));
        if (rule == nullptr) {
            return is_near(off.stop, on.stop) ? on_foot_[off.stop][on.stop] : unreached;
        }
        return rule->is_forbidden ? unreached : rule->seconds.value_or(on_foot_[off.stop][on.stop]);
    }

    /// Times a journey's first walk or its last, or one that is both.
    [[nodiscard]] int walk(const Site& from, const Site& to) const {
        int least = from.place && to.place ? straight(from.place, to.place) : unreached;
        for (const StopNumber stop : platforms(to)) {
            least = std::min(least, straight(from.place, feed_.stops[stop].place));
        }
        for (const StopNumber start : platforms(from)) {
            least = std::min(least, straight(feed_.stops[start].place, to.place));
            for (const StopNumber end : platforms(to)) {
                least = std::min(least, walks_[start][end]);
            }
        }
        return least;
    }

    /// Returns the earliest arrival, and the fewest rides for that.
    [[nodiscard]] std::pair<int, int> between(const Site& from, const Site& to, int time) const {
        std::array<int, stop_count> first{};
        std::array<int, stop_count> last{};
        for (StopNumber stop = 2; stop < stop_count; ++stop) {
            first[stop] = walk(from, {stop});
            last[stop] = walk({stop}, to);
        }
        Progress now{.best = {time + walk(from, to), 0}, .arrived = std::vector(feed_.calls.size(), unreached)};
        for (const Call& call : feed_.calls) {
            now.ready.push_back(time + first[call.stop]);
        }
        for (int rides = 1;; ++rides) {
            const Progress before = now;
            for (const Run& run : runs_) {
                ride(run, before, now,
                     [&](StopNumber stop, int at) { now.best = std::min(now.best, {at + last[stop], rides}); });
            }
            if (now.ready == before.ready && now.aboard == before.aboard) {
                return now.best;
            }
        }
    }

private:
    using Run = std::pair<std::uint32_t, int>; ///< a trip, and what its times are shifted by

    struct Progress {
        std::pair<int, int> best;
        std::vector<int> arrived; ///< at each of the feed's calls
        std::vector<int> ready{};
        std::set<Run> aboard{};
    };

    void ride(const Run& run, const Progress& before, Progress& now, const auto& on_alight) const {
        const Trip& trip = feed_.trips[run.first];
        const std::uint32_t end = trip.first_call + trip.call_count;
        bool is_aboard = before.aboard.contains(run);
        for (std::uint32_t at = trip.first_call + 1; at < end; ++at) {
            const Call& left = feed_.calls[at - 1];
            is_aboard = is_aboard || (left.may_board && before.ready[at - 1] <= left.departure + run.second);
            const int time = feed_.calls[at].arrival + run.second;
            if (is_aboard && feed_.calls[at].may_alight && time < now.arrived[at]) {
                now.arrived[at] = time;
                on_alight(feed_.calls[at].stop, time);
                for (const auto& [on, seconds] : changes_[at]) {
                    now.ready[on] = std::min(now.ready[on], time + seconds);
                }
            }
        }
        for (const std::uint32_t next : trip.continuations) {
            const int least_shift =
                feed_.calls[end - 1].arrival + run.second - feed_.calls_of(feed_.trips[next])[0].departure;
            const auto found = runs_.lower_bound({next, least_shift});
            if (is_aboard && found != runs_.end() && *found < Run{next, least_shift + 86'400}) {
                now.aboard.insert(*found);
            }
        }
    }

    static int straight(const std::optional<Place>& from, const std::optional<Place>& to, double most = 400) {
        const double metres = from && to ? metres_between(*from, *to) : INFINITY;
        return metres <= most ? static_cast<int>(std::ceil(metres / 1.25)) : unreached;
    }

    [[nodiscard]] std::vector<StopNumber> platforms(const Site& site) const {
        return site.empty() || site[0] >= 2 ? std::vector<StopNumber>(site) : feed_.stops[site[0]].platforms;
    }

    [[nodiscard]] std::uint32_t trip_of(const Call& call) const { return trip_of_[&call - feed_.calls.data()]; }

    [[nodiscard]] bool is_indoors(StopNumber from, StopNumber to) const {
        return feed_.stops[from].station && feed_.stops[from].station == feed_.stops[to].station;
    }

    [[nodiscard]] bool is_near(StopNumber from, StopNumber to) const {
        return from == to || is_indoors(from, to) ||
               straight(feed_.stops[from].place, feed_.stops[to].place) != unreached;
    }

    [[nodiscard]] const Transfer* rule_for(StopNumber from, StopNumber to, std::optional<std::uint32_t> arriving,
                                           std::optional<std::uint32_t> leaving) const {
        const auto fits = [&](StopNumber named, StopNumber stop, const Transfer::Rides& rides, auto trip) {
            return (named == stop || feed_.stops[stop].station == named) &&
                   (rides.trip ? rides.trip == trip
                               : !rides.route || (trip && feed_.trips[*trip].route == rides.route));
        };
        const Transfer* best = nullptr;
        std::array<int, 4> best_rank{};
        for (const Transfer& rule : feed_.transfers) {
            if (fits(rule.from, from, rule.arriving, arriving) && fits(rule.to, to, rule.leaving, leaving)) {
                const std::array<int, 4> rank{rule.arriving.trip.has_value() + rule.leaving.trip.has_value(),
                                              rule.arriving.route.has_value() + rule.leaving.route.has_value(),
                                              rule.from == from, rule.to == to};
                best = rank >= best_rank ? &rule : best;
                best_rank = std::max(best_rank, rank);
            }
        }
        return best;
    }

    [[nodiscard]] int along_pathways(StopNumber from, StopNumber to) const {
        std::vector<int> times;
        times.reserve(feed_.locations.size());
        for (const auto& stop : feed_.locations) {
            times.push_back(stop == from ? 0 : unreached);
        }
        int least = unreached;
        for (std::size_t step = 0; step < times.size(); ++step) {
            for (const Pathway& way : feed_.pathways) {
                times[way.to] = std::min(times[way.to], times[way.from] + way.seconds);
                least = feed_.locations[way.to] == to ? std::min(least, times[way.to]) : least;
            }
        }
        return least;
    }

    void time_walks() {
        for (StopNumber from = 2; from < stop_count; ++from) {
            for (StopNumber to = 2; to < stop_count; ++to) {
                const int line = straight(feed_.stops[from].place, feed_.stops[to].place, 1e9);
                const int outdoors = line == unreached ? 120 : std::max(line, is_indoors(from, to) ? 120 : 0);
                const int chain = from == to ? 0 : along_pathways(from, to);
                on_foot_[from][to] = chain != unreached ? chain : outdoors;
                const Transfer* const rule = rule_for(from, to, {}, {});
                walks_[from][to] =
                    is_near(from, to) || (rule != nullptr && !rule->is_forbidden) ? on_foot_[from][to] : unreached;
            }
        }
    }

    const Feed& feed_;
    std::vector<std::uint32_t> trip_of_;
    std::set<Run> runs_;
    std::array<std::array<int, stop_count>, stop_count> on_foot_{}, walks_{};
    std::vector<std::vector<std::pair<std::size_t, int>>> changes_; ///< from each of the feed's calls to others
};

} // namespace forage::transit::oracle
