#include <forage/transit/search/network.hpp>

#include <bit>

namespace forage::transit::detail {

Network::Network(const Changes& all_changes, Timetable runs)
    : changes(all_changes), timetable(std::move(runs)), berth_count_(static_cast<Berth>(changes.stops.size())),
      stops_(changes.stops) {
    const auto& calls = timetable.calls;
    stops_.insert(stops_.end(), changes.stops.begin(), changes.stops.end());
    for (std::uint32_t place = 0; place < calls.size(); ++place) {
        const auto& call = calls[place];
        if (call.may_alight && (call.is_last ? timetable.linked_calls[place].empty()
                                             : call.may_board && changes.is_free(call.alighting))) {
            nodes_.push_back(arrived_at(call.alighting));
        } else {
            nodes_.push_back(node_count());
            calls_.push_back(place);
            stops_.push_back(call.stop);
        }
    }
    std::vector<std::vector<std::uint32_t>> leaving(berth_count_);
    for (std::uint32_t place = 0; place < calls.size(); ++place) {
        for (Berth at = calls[place].boarding; calls[place].may_board && at != Changes::no_berth;
             at = changes.parents[at]) {
            leaving[at].push_back(place);
        }
    }
    const auto target = [this](std::uint32_t place) { return nodes_[place + 1]; };
    for (std::vector<std::uint32_t>& places : leaving) {
        std::ranges::sort(places, {}, target);
        for (auto first = places.begin(), end = first; first != places.end(); first = end) {
            end = std::ranges::upper_bound(places, target(*first), {}, target);
            add_link({first, end});
        }
        first_links_.push_back(static_cast<std::uint32_t>(links_.size()));
    }
    index_rides();
}

/// Joins the lines that leave these calls for one node. A departure is of no use if a later one arrives as early.
void Network::add_link(std::span<const std::uint32_t> parallel) {
    const auto first = static_cast<std::uint32_t>(rides_.size());
    links_.push_back({nodes_[parallel[0] + 1], timetable.calls[parallel[0]].first_run - first});
    for (const std::uint32_t place : parallel) {
        const Timetable::LineCall& call = timetable.calls[place];
        for (const Run& run : timetable.runs_at(call)) {
            rides_.push_back({run.departure(call.index), run.arrival(call.index + 1)});
        }
    }
    if (parallel.size() > 1) {
        std::sort(rides_.begin() + first, rides_.end());
        std::size_t kept = first;
        for (const Ride ride : std::span{rides_}.subspan(first)) {
            while (kept > first && rides_[kept - 1].arrival >= ride.arrival) {
                --kept;
            }
            rides_[kept++] = ride;
        }
        rides_.resize(kept);
    }
    rides_.emplace_back();
}

void Network::index_rides() {
    constexpr std::size_t rides_a_period = 4;
    const auto span = static_cast<std::size_t>(timetable.span);
    period_bits_ = static_cast<unsigned>(std::bit_width(span * rides_a_period * links_.size() / (rides_.size() + 1)));
    const std::size_t periods = links_.empty() ? 0 : (span >> period_bits_) + 1;
    first_rides_.resize(periods * links_.size());
    for (std::uint32_t link = 0, ride = 0; link < links_.size(); ++link) {
        for (std::size_t period = 0; period < periods; ++period) {
            while (rides_[ride].departure < static_cast<std::int32_t>(period << period_bits_)) {
                ++ride;
            }
            first_rides_[(period * links_.size()) + link] = ride;
        }
        while (rides_[ride++].departure != never) {
        }
    }
}

std::size_t Network::bytes() const {
    const auto of = [](const auto&... lists) { return (std::span{lists}.size_bytes() + ...); };
    return of(timetable.calls, timetable.runs, nodes_, calls_, stops_, first_links_, links_, rides_, first_rides_) +
           timetable.calls_at.bytes() + timetable.linked_calls.bytes();
}

/// The bearings come from the least time of each step, with no waiting.
std::vector<Bearings> Network::take_bearings() const {
    Lists<Hop> hops;
    Node centre = 0;
    for (Berth berth = 0; berth < berth_count_; ++berth, hops.end_list()) {
        for (std::uint32_t link = first_links_[berth]; link < first_links_[berth + 1]; ++link) {
            std::int32_t least = Bearings::out_of_sight;
            for (const Ride* ride = &rides_[first_rides_[link]]; ride->departure != never; ++ride) {
                least = std::min(least, ride->arrival - ride->departure);
            }
            hops.add({links_[link].to, least});
        }
        centre = changes.into[berth].size() * (first_links_[berth + 1] - first_links_[berth]) >
                         changes.into[centre].size() * (first_links_[centre + 1] - first_links_[centre])
                     ? berth
                     : centre;
    }
    for (Berth berth = 0; berth < berth_count_; ++berth, hops.end_list()) {
        std::ranges::for_each(changes.from[berth], [&](const Hop& change) { hops.add(change); });
    }
    for (const std::uint32_t place : calls_) {
        const Timetable::LineCall& call = timetable.calls[place];
        if (call.may_alight) {
            hops.add({arrived_at(call.alighting), 0});
        }
        for (const std::uint32_t next : call.is_last ? timetable.linked_calls[place] : std::span{&place, 1}) {
            const Timetable::LineCall& left = timetable.calls[next];
            const auto taken = [&](const Run& run) {
                return run.arrival(left.index + 1) - (call.is_last ? run.start : run.arrival(left.index));
            };
            hops.add({nodes_[next + 1], taken(*std::ranges::min_element(timetable.runs_at(left), {}, taken))});
        }
        hops.end_list();
    }
    return detail::take_bearings(hops, centre);
}

} // namespace forage::transit::detail
