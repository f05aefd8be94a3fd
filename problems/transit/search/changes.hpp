#pragma once

// A feed's rules for changing, as plain hops between berths, so that no search needs to know them.
//
// A stop is its own berth. Where a rule names a trip or a route, those rides get a berth of their own at that stop, one
// to alight at and one to board from. A stop's boarding berths are the leaves of a binary tree whose root is the stop.
// Whoever waits at an inner berth may board at all its leaves, so "every trip but this one" takes only a few hops.

#include <forage/transit/search/walking.hpp>

#include <compare>

namespace forage::transit::detail {

using Berth = std::uint32_t;

class Changes {
public:
    static constexpr Berth no_berth = UINT32_MAX;

    /// Throws `std::length_error` if there are too many.
    Changes(const Feed& feed, double walk_metres);

    [[nodiscard]] Berth alighting_berth(StopNumber stop, std::uint32_t trip) const;
    [[nodiscard]] Berth boarding_berth(StopNumber stop, std::uint32_t trip) const;

    /// Tells whether one may get off at a berth, and in no time onto whatever leaves that stop.
    [[nodiscard]] bool is_free(Berth alighting) const {
        return std::ranges::count(from[alighting], Hop{stops[alighting], 0}) > 0;
    }

    const Walking walking;
    PackedLists<Hop> walks_from, walks_into; ///< A journey may begin and end with these. Each stop has one to itself.
    PackedLists<Hop> from, into;             ///< These lead from an alighting berth to a boarding one.
    Lists<Berth> alighting_berths;           ///< of each stop
    std::vector<StopNumber> stops;           ///< of each berth
    std::vector<Berth> parents;              ///< of each berth

private:
    /// Some rides at a stop. Routes and trips count from 1, and 0 stands for those that no other key names.
    struct Key {
        StopNumber stop = 0;
        std::uint32_t route = 0;
        std::uint32_t trip = 0;

        auto operator<=>(const Key&) const = default;
    };

    /// A rule, or a walk, leads to the boarding keys from `first` up to `end`.
    struct Claim {
        StopNumber stop = 0;
        std::uint64_t strength = 0;
        const Transfer* rule = nullptr;
        std::size_t first = 0;
        std::size_t end = SIZE_MAX;
    };

    using Rules = std::vector<std::pair<Key, const Transfer*>>;

    [[nodiscard]] Key key_of(StopNumber stop, const Transfer::Rides& rides) const;
    [[nodiscard]] std::optional<std::size_t> find(const std::vector<Key>& keys, StopNumber stop,
                                                  std::uint32_t trip) const;
    [[nodiscard]] std::pair<std::size_t, std::size_t> boarding_keys(Key first, Key last) const;
    [[nodiscard]] Berth tree_berth(std::size_t first, std::size_t end) const;
    [[nodiscard]] static bool opens_walk(std::span<const Claim> claims);
    void add_keys(std::vector<Key>& keys, StopNumber stop, const Transfer::Rides& rides);
    void grow_tree(Berth berth, std::size_t first, std::size_t end);
    void claim(const Transfer& rule, std::vector<Claim>& claims) const;
    void gather_claims(Key key, const Rules& rules, std::vector<Claim>& claims) const;
    void add_hops(std::vector<Hop>& hops, Hop walk, std::size_t first, std::size_t end,
                  std::span<const Claim> claims) const;

    const Feed& feed_;
    std::vector<Key> alighting_, boarding_;
    std::vector<bool> has_keys_; ///< of each stop
};

/// A station stands for its platforms, and any other stop for itself.
inline std::span<const StopNumber> platforms_of(const Feed& feed, const StopNumber& stop) {
    return feed.stops[stop].is_station ? std::span{feed.stops[stop].platforms} : std::span{&stop, 1};
}

} // namespace forage::transit::detail
