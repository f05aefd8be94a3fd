#include <forage/transit/stop_names.hpp>

#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>
#include <forage/transit/model/spelling.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace forage::transit {

/// A batch of ids needs neither names nor routes, so those wait until they are asked for.
class StopNames::Index {
public:
    using Names = std::map<std::string, std::vector<StopNumber>>; ///< Each folded name has the stops that bear it.

    const Feed* feed;
    boost::unordered_flat_map<std::string_view, StopNumber, std::hash<std::string_view>> ids;

    explicit Index(const Feed& indexed) : feed{&indexed} {
        ids.reserve(feed->stops.size());
        for (StopNumber stop = 0; stop < feed->stops.size(); ++stop) {
            ids.insert_or_assign(feed->stops[stop].id, stop);
        }
    }

    const Names& names() {
        std::call_once(has_names_, [this] { gather_names(); });
        return names_;
    }

    const std::vector<std::vector<std::uint32_t>>& routes() {
        std::call_once(has_routes_, [this] { gather_routes(); });
        return routes_;
    }

private:
    void gather_names() {
        for (StopNumber stop = 0; stop < feed->stops.size(); ++stop) {
            names_[detail::fold_name(feed->stops[stop].name)].push_back(stop);
        }
    }

    void gather_routes() {
        // With the trips of routes of one name together, a repeat at a stop is always its last entry.
        std::map<std::string_view, std::vector<const Trip*>> by_route;
        for (const Trip& trip : feed->trips) {
            by_route[feed->routes[trip.route]].push_back(&trip);
        }
        routes_.resize(feed->stops.size());
        for (const auto& [name, trips] : by_route) {
            const auto add = [this, route = trips.front()->route](StopNumber stop) {
                if (routes_[stop].empty() || routes_[stop].back() != route) {
                    routes_[stop].push_back(route);
                }
            };
            for (const Trip* trip : trips) {
                for (const Call& call : feed->calls_of(*trip)) {
                    add(call.stop);
                    add(feed->stops[call.stop].station.value_or(call.stop));
                }
            }
        }
    }

    std::once_flag has_names_, has_routes_;
    Names names_;
    std::vector<std::vector<std::uint32_t>> routes_;
};

namespace {

bool are_far_apart(const Feed& feed, std::span<const StopNumber> stops) {
    constexpr double widest_metres = 1000;
    std::vector<Place> places;
    for (const StopNumber stop : stops) {
        if (const auto& place = feed.stops[stop].place) {
            places.push_back(*place);
        }
    }
    // Two stops that are both near the first are near enough to each other.
    return std::ranges::any_of(places, [&](Place one) {
        return metres_between(places[0], one) > widest_metres / 2 &&
               std::ranges::any_of(places, [&](Place other) { return metres_between(one, other) > widest_metres; });
    });
}

/// Stops of one name are told apart by their routes.
text::InputError ambiguity_error(const Feed& feed, const StopNames& names, std::string message,
                                 std::vector<StopNumber> candidates) {
    constexpr std::size_t most_stops = 30;
    constexpr std::size_t most_routes = 8;
    std::vector<StopNumber> sorted = candidates;
    std::ranges::sort(sorted);
    std::erase_if(candidates, [&](StopNumber stop) {
        const auto& station = feed.stops[stop].station;
        return station && feed.stops[*station].name == feed.stops[stop].name &&
               std::ranges::binary_search(sorted, *station);
    });
    for (const StopNumber stop : std::span{candidates}.first(std::min(candidates.size(), most_stops))) {
        message +=
            fmt::format("\n  {}  {}", text::printable(feed.stops[stop].id), text::printable(feed.stops[stop].name));
        const auto routes = names.routes_at(stop);
        for (std::size_t place = 0; place < std::min(routes.size(), most_routes); ++place) {
            message += (place == 0 ? "  (" : ", ") + text::printable(feed.routes[routes[place]]);
        }
        message += routes.empty() ? "" : routes.size() > most_routes ? ", ...)" : ")";
    }
    if (candidates.size() > most_stops) {
        message += fmt::format("\n  and {} more", candidates.size() - most_stops);
    }
    return text::InputError{message};
}

/// Returns the stops of all the names that `typed` is part of, by name.
std::vector<StopNumber> stops_containing(const auto& names, const std::string& typed) {
    std::vector<StopNumber> stops;
    for (const auto& [name, bearers] : names) {
        if (name.find(typed) != std::string::npos) {
            stops.insert(stops.end(), bearers.begin(), bearers.end());
        }
    }
    return stops;
}

} // namespace

StopNames::StopNames(const Feed& feed) : index_{std::make_shared<Index>(feed)} {}

std::vector<StopNumber> StopNames::find(std::string_view text, bool with_hint) const {
    for (const std::string_view id : {text, text::trim(text)}) {
        if (const auto found = index_->ids.find(id); found != index_->ids.end()) {
            return {found->second};
        }
    }
    const std::string typed = detail::fold_name(text);
    if (typed.empty()) {
        throw text::InputError{"a stop's id or name is missing"};
    }
    const Feed& feed = *index_->feed;
    const Index::Names& names = index_->names();
    std::vector<StopNumber> stops = names.contains(typed) ? names.at(typed) : stops_containing(names, typed);
    if (stops.empty()) {
        const auto hint = with_hint ? nearest(text) : std::nullopt;
        throw text::InputError{"no stop has the id or name " + text::excerpt(text) +
                               (hint ? "; did you mean '" + text::printable(feed.stops[*hint].name) + "'?" : "")};
    }
    if (stops.size() > 1 && stops != names.at(detail::fold_name(feed.stops[stops[0]].name))) {
        throw ambiguity_error(feed, *this,
                              text::excerpt(text) + " is part of several names; give a whole name or an id:", stops);
    }
    if (stops.size() > 1) {
        const std::string exact = detail::fold_name(text, detail::Accents::keep);
        std::vector<StopNumber> spelt_so;
        std::ranges::copy_if(stops, std::back_inserter(spelt_so), [&](StopNumber stop) {
            return detail::fold_name(feed.stops[stop].name, detail::Accents::keep) == exact;
        });
        if (!spelt_so.empty()) {
            stops = std::move(spelt_so);
        }
    }
    if (are_far_apart(feed, stops)) {
        throw ambiguity_error(feed, *this,
                              text::excerpt(text) + " names stops that lie over 1 km apart; give an id:", stops);
    }
    return stops;
}

bool StopNames::has(std::string_view text) const {
    return index_->ids.contains(text) || index_->names().contains(detail::fold_name(text));
}

std::vector<StopNumber> StopNames::containing(std::string_view text) const {
    std::vector<StopNumber> stops = stops_containing(index_->names(), detail::fold_name(text));
    std::erase_if(stops, [this](StopNumber stop) { return index_->feed->stops[stop].station.has_value(); });
    return stops;
}

std::optional<StopNumber> StopNames::nearest(std::string_view text) const {
    std::vector<std::string> names;
    std::ranges::transform(index_->names(), std::back_inserter(names), &Index::Names::value_type::first);
    const auto name = detail::likeliest_name(detail::fold_name(text), names);
    return name ? std::optional{index_->names().at(*name).front()} : std::nullopt;
}

std::span<const std::uint32_t> StopNames::routes_at(StopNumber stop) const { return index_->routes().at(stop); }

} // namespace forage::transit
