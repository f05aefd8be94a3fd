#include <forage/transit/search/network.hpp>

#include <bit>
#include <map>
#include <numeric>

namespace forage::transit::detail {
namespace {

/// A node aboard, with the times at which its runs arrive there and at the next call.
struct Corridor {
    using Times = std::vector<std::pair<std::int32_t, std::int32_t>>;

    Node node = 0;
    Times times{};
    std::size_t room = 32; ///< for more lines, so that joining takes linear time

    /// It takes a line in if the earlier of any two runs stays the better.
    bool join(const Times& line) {
        Times joined;
        std::ranges::merge(times, line, std::back_inserter(joined));
        const auto overtakes = [](const auto& one, const auto& next) {
            return one.first == next.first ? one.second != next.second : one.second > next.second;
        };
        if (room == 0 || std::ranges::adjacent_find(joined, overtakes) != joined.end()) {
            return false;
        }
        times = std::move(joined);
        --room;
        return true;
    }
};

} // namespace

Network::Network(const Changes& all_changes, Timetable runs)
    : changes(all_changes), timetable(std::move(runs)), berth_count_(static_cast<Berth>(changes.stops.size())),
      stops_(changes.stops) {
    const auto& calls = timetable.calls;
    stops_.insert(stops_.end(), changes.stops.begin(), changes.stops.end());
    add_nodes();
    const std::size_t timed_calls = std::transform_reduce(calls.begin(), calls.end(), std::size_t{0}, std::plus{},
                                                          std::mem_fn(&Timetable::LineCall::run_count));
    arrivals_.reserve(timed_calls);
    rides_.reserve(timed_calls + calls.size());
    std::vector<std::uint32_t> marks; // of each call's first run
    for (const auto& call : calls) {
        marks.push_back(call.index == 0 ? static_cast<std::uint32_t>(arrivals_.size()) : marks.back() + 1);
        for (const Run& run : call.is_last ? timetable.runs_at(call) : std::span<const Run>{}) {
            for (std::uint32_t index = 0; index <= call.index; ++index) {
                arrivals_.push_back(run.arrival(index));
            }
        }
    }
    add_steps(marks);
    Lists<std::uint32_t> leaving(berth_count_);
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
            add_link(marks, {first, end});
        }
        first_links_.push_back(static_cast<std::uint32_t>(links_.size()));
    }
    index_rides();
}

void Network::add_nodes() {
    constexpr std::ptrdiff_t most_tried = 4;
    std::map<std::tuple<Berth, bool, Node>, std::vector<Corridor>> corridors;
    nodes_.resize(timetable.calls.size());
    for (auto place = static_cast<std::uint32_t>(nodes_.size()); place-- > 0;) {
        const Timetable::LineCall& call = timetable.calls[place];
        nodes_[place] = node_count();
        if (call.may_alight && (call.is_last ? timetable.linked_calls[place].empty()
                                             : call.may_board && changes.is_free(call.alighting))) {
            nodes_[place] = arrived_at(call.alighting);
        } else if (!call.is_last) {
            Corridor::Times times;
            for (const Run& run : timetable.runs_at(call)) {
                times.emplace_back(run.arrival(call.index), run.arrival(call.index + 1));
            }
            auto& alike = corridors[{call.alighting, call.may_alight, nodes_[place + 1]}];
            const auto joined = std::find_if(alike.end() - std::min(std::ssize(alike), most_tried), alike.end(),
                                             [&](Corridor& corridor) { return corridor.join(times); });
            nodes_[place] = joined != alike.end() ? joined->node
                                                  : alike.emplace_back(Corridor{node_count(), std::move(times)}).node;
        }
        if (nodes_[place] == node_count()) {
            calls_.push_back(place);
            stops_.push_back(call.stop);
        }
    }
}

void Network::add_steps(std::span<const std::uint32_t> marks) {
    for (const std::uint32_t place : calls_) {
        const Timetable::LineCall& call = timetable.calls[place];
        std::vector<Step> steps;
        if (call.may_alight) {
            steps.push_back({arrived_at(call.alighting), 0});
        }
        for (const std::uint32_t left : call.is_last ? timetable.linked_calls[place] : std::span{&place, 1}) {
            steps.push_back({nodes_[left + 1], marks[left + 1] - marks[place]});
        }
        steps_.push_back(steps);
    }
}

/// Joins the lines that leave these calls for one node. A departure is of no use if a later one arrives as early.
void Network::add_link(std::span<const std::uint32_t> marks, std::span<const std::uint32_t> parallel) {
    const auto first = static_cast<std::uint32_t>(rides_.size());
    links_.push_back(nodes_[parallel[0] + 1]);
    for (const std::uint32_t place : parallel) {
        const Timetable::LineCall& call = timetable.calls[place];
        for (std::uint32_t mark = marks[place + 1]; const Run& run : timetable.runs_at(call)) {
            rides_.push_back({run.departure(call.index), run.arrival(call.index + 1), mark});
            mark += run.call_count;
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
    return of(timetable.calls, timetable.runs, nodes_, calls_, stops_, first_links_, arrivals_, links_, rides_,
              first_rides_) +
           steps_.bytes() + timetable.calls_at.bytes() + timetable.linked_calls.bytes();
}

/// The bearings come from the least time of each step, with no waiting.
std::vector<Bearings> Network::take_bearings() const {
    Lists<Hop> hops(changes.walks_from.size());
    for (Berth berth = 0; berth < berth_count_; ++berth) {
        for (const Hop& change : changes.from[berth]) {
            hops[stops_[berth]].push_back({stops_[change.to], change.seconds});
        }
    }
    for (std::uint32_t place = 0; place < timetable.calls.size(); ++place) {
        if (const auto& call = timetable.calls[place]; !call.is_last) {
            const auto taken = [&](const Run& run) { return run.arrival(call.index + 1) - run.departure(call.index); };
            hops[call.stop].push_back(
                {timetable.calls[place + 1].stop, taken(std::ranges::min(timetable.runs_at(call), {}, taken))});
        } else {
            for (const std::uint32_t first : timetable.linked_calls[place]) {
                hops[call.stop].push_back({timetable.calls[first].stop, 0});
            }
        }
    }
    const auto centre = std::ranges::max_element(hops, {}, &std::vector<Hop>::size) - hops.begin();
    std::ranges::for_each(hops, keep_quickest);
    return hops.empty() ? std::vector<Bearings>{}
                        : detail::take_bearings(PackedLists<Hop>{hops}, static_cast<StopNumber>(centre));
}

} // namespace forage::transit::detail
