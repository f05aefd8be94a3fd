#include <forage/transit/search/changes.hpp>

#include <stdexcept>

namespace forage::transit::detail {
namespace {

constexpr std::size_t most_changes = 50'000'000;

/// These weights give the six ranks of the GTFS reference.
unsigned rank_of(const Transfer& rule) {
    const auto weight = [](const Transfer::Rides& rides) { return rides.trip ? 3U : rides.route ? 1U : 0U; };
    return weight(rule.arriving) + weight(rule.leaving);
}

void sort_uniquely(auto& items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

} // namespace

Changes::Key Changes::key_of(StopNumber stop, const Transfer::Rides& rides) const {
    return rides.trip ? Key{stop, feed_.trips[*rides.trip].route + 1, *rides.trip + 1}
                      : Key{stop, rides.route ? *rides.route + 1 : 0};
}

/// Returns the place of the most specific key that fits a trip.
std::optional<std::size_t> Changes::find(const std::vector<Key>& keys, StopNumber stop, std::uint32_t trip) const {
    const Key own = key_of(stop, {.trip = trip});
    for (const Key key : {own, Key{stop, own.route}, Key{stop}}) {
        if (const auto found = std::ranges::lower_bound(keys, key); found != keys.end() && *found == key) {
            return found - keys.begin();
        }
    }
    return std::nullopt;
}

Berth Changes::alighting_berth(StopNumber stop, std::uint32_t trip) const {
    const auto key = has_keys_[stop] ? find(alighting_, stop, trip) : std::nullopt;
    return key ? static_cast<Berth>(feed_.stops.size() + *key) : stop;
}

Berth Changes::boarding_berth(StopNumber stop, std::uint32_t trip) const {
    const auto key = has_keys_[stop] ? find(boarding_, stop, trip) : std::nullopt;
    return key ? tree_berth(*key, *key + 1) : stop;
}

std::pair<std::size_t, std::size_t> Changes::boarding_keys(Key first, Key last) const {
    return {std::ranges::lower_bound(boarding_, first) - boarding_.begin(),
            std::ranges::upper_bound(boarding_, last) - boarding_.begin()};
}

/// Leaves get the even numbers, and an inner berth gets the one between its two halves.
Berth Changes::tree_berth(std::size_t first, std::size_t end) const {
    return static_cast<Berth>(feed_.stops.size() + alighting_.size() + (2 * ((first + end) / 2)) -
                              (end - first > 1 ? 1 : 0));
}

void Changes::add_keys(std::vector<Key>& keys, StopNumber stop, const Transfer::Rides& rides) {
    for (const StopNumber platform : platforms_of(feed_, stop)) {
        if (rides.trip ? std::ranges::count(feed_.calls_of(feed_.trips[*rides.trip]), platform, &Call::stop) > 0
                       : rides.route.has_value()) {
            keys.push_back(key_of(platform, rides));
            has_keys_[platform] = true;
        }
    }
}

void Changes::grow_tree(Berth berth, std::size_t first, std::size_t end) {
    stops[berth] = boarding_[first].stop;
    if (const std::size_t middle = (first + end) / 2; middle > first) {
        for (const auto& [low, high] : {std::pair{first, middle}, std::pair{middle, end}}) {
            parents[tree_berth(low, high)] = berth;
            grow_tree(tree_berth(low, high), low, high);
        }
    }
}

void Changes::claim(const Transfer& rule, std::vector<Claim>& claims) const {
    // After the rank, a platform beats a station, at the start before the end; and then the later row wins.
    const std::uint64_t rank =
        (4 * rank_of(rule)) + (feed_.stops[rule.from].is_station ? 0 : 2) + (feed_.stops[rule.to].is_station ? 0 : 1);
    for (const StopNumber to : platforms_of(feed_, rule.to)) {
        Claim claim{to, (rank << 32U) + static_cast<std::uint64_t>(&rule - feed_.transfers.data()) + 1, &rule};
        if (const Key key = key_of(to, rule.leaving); key.route != 0) {
            std::tie(claim.first, claim.end) =
                boarding_keys(key, {to, key.route, key.trip == 0 ? UINT32_MAX : key.trip});
        }
        if (claim.first < claim.end) {
            claims.push_back(claim);
        }
    }
}

/// Lists the walks and rules for the rides that arrive under a key, by stop and then with the weakest first.
void Changes::gather_claims(Key key, const Rules& rules, std::vector<Claim>& claims) const {
    const Stop& stop = feed_.stops[key.stop];
    claims.assign(1, {key.stop});
    for (const Hop& walk : stop.place ? walking.around(*stop.place) : std::vector<Hop>{}) {
        claims.push_back({walk.to});
    }
    const StopNumber station = stop.station.value_or(key.stop);
    for (const StopNumber platform : feed_.stops[station].platforms) {
        claims.push_back({platform});
    }
    std::vector<Key> fitting;
    for (const StopNumber origin : {key.stop, station}) {
        fitting.insert(fitting.end(), {{origin}, {origin, key.route}, {origin, key.route, key.trip}});
    }
    sort_uniquely(fitting);
    for (const Key fit : fitting) {
        for (const auto& [named, rule] : std::ranges::equal_range(rules, fit, {}, &Rules::value_type::first)) {
            claim(*rule, claims);
        }
    }
    std::ranges::sort(claims, {}, [](const Claim& claim) { return std::pair{claim.stop, claim.strength}; });
}

/// Goes down a stop's tree until the strongest of the claims holds for a whole berth.
void Changes::add_hops(std::vector<Hop>& hops, Hop walk, std::size_t first, std::size_t end,
                       std::span<const Claim> claims) const {
    if (const Claim& best = claims.back(); best.first <= first && end <= best.end) {
        if (const Transfer rule = best.rule != nullptr ? *best.rule : Transfer{}; !rule.is_forbidden) {
            hops.push_back({walk.to, rule.seconds.value_or(walk.seconds)});
        }
        return;
    }
    for (const auto& half : {std::pair{first, (first + end) / 2}, std::pair{(first + end) / 2, end}}) {
        std::vector<Claim> inside;
        std::ranges::copy_if(claims, std::back_inserter(inside),
                             [&](const Claim& claim) { return claim.first < half.second && half.first < claim.end; });
        if (!inside.empty()) {
            add_hops(hops, {tree_berth(half.first, half.second), walk.seconds}, half.first, half.second, inside);
        }
    }
}

Changes::Changes(const Feed& feed, double walk_metres)
    : walking(feed, walk_metres), alighting_berths(feed.stops.size()), feed_(feed), has_keys_(feed.stops.size()) {
    Rules rules;
    for (const Transfer& rule : feed.transfers) {
        rules.emplace_back(key_of(rule.from, rule.arriving), &rule);
        add_keys(alighting_, rule.from, rule.arriving);
        add_keys(boarding_, rule.to, rule.leaving);
    }
    for (std::size_t named = boarding_.size(); named-- > 0;) {
        boarding_.push_back({boarding_[named].stop});
    }
    sort_uniquely(rules);
    sort_uniquely(alighting_);
    sort_uniquely(boarding_);
    stops.resize(tree_berth(boarding_.size(), boarding_.size()));
    parents.assign(stops.size(), no_berth);
    const auto keys_at = [this](StopNumber stop) { return boarding_keys({stop}, {stop, UINT32_MAX}); };
    for (StopNumber stop = 0; stop < feed.stops.size(); ++stop) {
        if (const auto [first, end] = keys_at(stop); first < end) {
            grow_tree(stop, first, end);
        }
    }

    std::vector<Claim> claims;
    std::size_t claimed = 0;
    for (Berth berth = 0; berth < feed.stops.size() + alighting_.size(); ++berth, claims.clear()) {
        const bool is_stop = berth < feed.stops.size();
        const Key key = is_stop ? Key{berth} : alighting_[berth - feed.stops.size()];
        stops[berth] = key.stop;
        alighting_berths[key.stop].push_back(berth);
        if (!feed.stops[key.stop].is_station) {
            gather_claims(key, rules, claims);
        }
        claimed += claims.size();
        if (claimed > most_changes) {
            throw std::length_error("there are over 50 million ways to change between stops; allow a shorter walk");
        }
        std::vector<Hop> hops;
        std::vector<Hop> walks;
        hops.reserve(claims.size());
        walks.reserve(claims.size());
        for (auto group = claims.begin(), next = group; group != claims.end(); group = next) {
            next = std::find_if(group, claims.end(), [&](const Claim& claim) { return claim.stop != group->stop; });
            const auto [first, end] = keys_at(group->stop);
            const Hop walk{group->stop, walking.seconds(key.stop, group->stop)};
            add_hops(hops, walk, first, end, {group, next});
            if (opens_walk({group, next})) {
                walks.push_back(walk);
            }
        }
        from.push_back(hops);
        if (is_stop) {
            walks_from.push_back(walks);
        }
    }
    while (from.size() < stops.size()) {
        from.push_back({});
    }
    walks_into = walks_from.reversed();
    into = from.reversed();
}

/// A journey may begin or end with a walk that is in range, or that a rule for all rides allows.
bool Changes::opens_walk(std::span<const Claim> claims) {
    bool is_open = false;
    for (const Claim& claim : claims) {
        if (claim.rule == nullptr) {
            return true;
        }
        is_open = rank_of(*claim.rule) == 0 ? !claim.rule->is_forbidden : is_open;
    }
    return is_open;
}

} // namespace forage::transit::detail
