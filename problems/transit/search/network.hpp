#pragma once

// A timetable as a graph whose steps depend on the time. A traveller is at one of its nodes: ready to board at a berth,
// just arrived at a berth, or aboard a line at one of its calls.
//
// Where a traveller may get off and on again in no time, being aboard is no better than having arrived. Such a call
// needs no node of its own, which leaves a bus network with about two nodes for each stop. Lines that make the same
// calls from some stop on share their nodes from there, unless one overtakes the other.

#include <forage/transit/search/landmarks.hpp>
#include <forage/transit/search/timetable.hpp>

namespace forage::transit::detail {

using Node = std::uint32_t;

inline constexpr std::int32_t never = INT32_MAX;

class Network {
public:
    Network(const Changes& all_changes, Timetable runs);

    /// Calls `go(node, time, mark)` for the first vehicle to each node that leaves a berth at `time` or later. Aboard,
    /// the mark tells which of a line's runs it is.
    [[gnu::always_inline]] void board(Berth berth, std::int32_t time, const auto& go) const {
        const std::uint32_t* const first_rides = first_rides_at(time);
        for (std::uint32_t link = first_links_[berth]; link < first_links_[berth + 1]; ++link) {
            const Ride* ride = &rides_[first_rides[link]];
            while (ride->departure < time) {
                ++ride;
            }
            go(links_[link], ride->arrival, ride->mark);
        }
    }

    /// Calls `go` for getting off, and for the next call.
    [[gnu::always_inline]] void ride_on(Node node, std::uint32_t mark, const auto& go) const {
        for (const Step& step : steps_[node - (2 * berth_count_)]) {
            go(step.to, arrivals_[mark + step.marks], mark + step.marks);
        }
    }

    /// A search waits on memory, so it asks early for what it will read on leaving a node.
    [[gnu::always_inline]] void prefetch(Node node, std::int32_t time, std::uint32_t mark) const {
        if (is_aboard(node)) {
            __builtin_prefetch(arrivals_.data() + mark + 1);
            return;
        }
        // Getting on again at the same stop often follows at once.
        const Berth berth = is_ready(node) ? node : berth_of(node);
        __builtin_prefetch(is_ready(node) ? static_cast<const void*>(links_.data() + first_links_[berth])
                                          : changes.from[berth].data());
        const std::uint32_t* const first_rides = first_rides_at(time);
        for (std::uint32_t link = first_links_[berth]; link < first_links_[berth + 1]; ++link) {
            __builtin_prefetch(&rides_[first_rides[link]] + 1);
        }
    }

    /// Returns the bearings of each stop, for A*. They pay only for many queries.
    [[nodiscard]] std::vector<Bearings> take_bearings() const;

    [[nodiscard]] std::uint32_t node_count() const { return static_cast<std::uint32_t>(stops_.size()); }
    [[nodiscard]] static Node ready_at(Berth berth) { return berth; }
    [[nodiscard]] Node arrived_at(Berth berth) const { return berth_count_ + berth; }
    [[nodiscard]] Node on_reaching(std::uint32_t call) const { return nodes_[call]; }
    [[nodiscard]] bool is_ready(Node node) const { return node < berth_count_; }
    [[nodiscard]] bool is_aboard(Node node) const { return node >= 2 * berth_count_; }
    [[nodiscard]] Berth berth_of(Node arrived) const { return arrived - berth_count_; }
    [[nodiscard]] std::uint32_t call_of(Node aboard) const { return calls_[aboard - (2 * berth_count_)]; }
    [[nodiscard]] StopNumber stop_of(Node node) const { return stops_[node]; }
    [[nodiscard]] Time time_of(std::int32_t seconds) const { return timetable.zero + std::chrono::seconds{seconds}; }
    [[nodiscard]] std::size_t bytes() const;

    const Changes& changes;
    const Timetable timetable;

private:
    /// A step from aboard moves the mark on by so much, modulo 2^32.
    struct Step {
        Node to = 0;
        std::uint32_t marks = 0;
    };

    struct Ride {
        std::int32_t departure = never;
        std::int32_t arrival = never;
        std::uint32_t mark = 0;

        auto operator<=>(const Ride&) const = default;
    };

    [[nodiscard]] const std::uint32_t* first_rides_at(std::int32_t time) const {
        return first_rides_.data() + ((static_cast<std::size_t>(time) >> period_bits_) * links_.size());
    }

    void add_nodes();
    void add_steps(std::span<const std::uint32_t> marks);
    void add_link(std::span<const std::uint32_t> marks, std::span<const std::uint32_t> parallel);
    void index_rides();

    std::uint32_t berth_count_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> calls_;
    std::vector<StopNumber> stops_;
    std::vector<std::uint32_t> first_links_{0}; ///< of each berth
    std::vector<std::int32_t> arrivals_;        ///< A mark is a place here, where each run has its times in order.
    PackedLists<Step> steps_;
    std::vector<Node> links_; ///< Vehicles go from a berth to each of these.
    std::vector<Ride> rides_; ///< A link has its own in order, and then one that never leaves.
    /// A search waits on memory, so a binary search is slow. For each period, this has the first ride of each link.
    std::vector<std::uint32_t> first_rides_;
    unsigned period_bits_ = 0;
};

} // namespace forage::transit::detail
