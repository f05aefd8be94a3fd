#include <forage/common/globe.hpp>
#include <forage/transit/plugin/answers.hpp>
#include <forage/transit/plugin/wording.hpp>

#include <fmt/core.h>

#include <array>
#include <set>

namespace forage::transit::detail {
namespace {

using plugin::Svg;

/// A map with north at the top, which lies under a picture's title.
class StopMap {
public:
    static constexpr double left = 20, top = 64, width = 760, height = 520;

    /// It is as close as it can be and still show these sites.
    StopMap(const Feed& feed, std::span<const Site> shown) : feed_{&feed} {
        constexpr double margin = 40;
        constexpr double narrowest_metres = 600;
        Svg::Point low;
        Svg::Point high;
        bool has_origin = false;
        for (const Site& site : shown) {
            if (const auto place = place_of(feed, site)) {
                origin_ = std::exchange(has_origin, true) ? origin_ : *place;
                const Svg::Point at = metres_from_origin(*place);
                low = {std::min(low.x, at.x), std::min(low.y, at.y)};
                high = {std::max(high.x, at.x), std::max(high.y, at.y)};
            }
        }
        centre_ = {(low.x + high.x) / 2, (low.y + high.y) / 2};
        pixels_a_metre_ = std::min((width - (2 * margin)) / std::max(high.x - low.x, narrowest_metres),
                                   (height - (2 * margin)) / std::max(high.y - low.y, narrowest_metres));
    }

    [[nodiscard]] std::optional<Svg::Point> point_of(const Site& site) const {
        const auto place = place_of(*feed_, site);
        if (!place) {
            return std::nullopt;
        }
        const Svg::Point at = metres_from_origin(*place);
        return Svg::Point{left + (width / 2) + ((at.x - centre_.x) * pixels_a_metre_),
                          top + (height / 2) + ((at.y - centre_.y) * pixels_a_metre_)};
    }

    /// Draws the ground, each stop on it in grey, and a scale.
    void draw(Svg& svg) const {
        svg.rectangle({left, top}, width, height, {.fill = "#f6f7f9"}, 6);
        // One dot stands for all the stops that it covers, so a nation's picture stays small.
        std::set<std::pair<long, long>> dotted;
        for (StopNumber stop = 0; stop < feed_->stops.size(); ++stop) {
            const auto at = point_of({stop});
            if (at && at->x > left + 3 && at->x < left + width - 3 && at->y > top + 3 && at->y < top + height - 3 &&
                dotted.emplace(std::lround(at->x / 3), std::lround(at->y / 3)).second) {
                svg.circle(*at, 2, {.fill = "#b8bec8"});
            }
        }
        const double metres = std::pow(10, std::floor(std::log10(200 / pixels_a_metre_)));
        const Svg::Point end{left + width - 12, top + height - 10};
        svg.line({end.x - (metres * pixels_a_metre_), end.y}, end, {.stroke = Svg::grey, .width = 2});
        svg.text({end.x, end.y - 10},
                 metres < 1000 ? fmt::format("{:.0f} m", metres) : fmt::format("{:.0f} km", metres / 1000),
                 {.size = 11, .color = Svg::grey, .anchor = Svg::Anchor::end});
    }

private:
    [[nodiscard]] Svg::Point metres_from_origin(Place place) const {
        const common::Vector at = common::on_map(place.latitude, place.longitude, origin_.latitude, origin_.longitude);
        return {at.x, -at.y};
    }

    const Feed* feed_;
    Place origin_;
    Svg::Point centre_; ///< in metres from the origin
    double pixels_a_metre_ = 1;
};

constexpr double legend_top = StopMap::top + StopMap::height + 24;
constexpr double legend_step = 22;

Svg titled_map(const StopMap& map, const std::string& title, std::string_view subtitle, std::size_t legend_lines) {
    Svg svg{StopMap::width + (2 * StopMap::left), legend_top + (legend_step * static_cast<double>(legend_lines)),
            title};
    // A long title shrinks to fit the paper.
    const double size = std::min(16.0, 1.6 * StopMap::width / static_cast<double>(title.size()));
    svg.text({StopMap::left, 22}, title, {.size = size, .bold = true});
    svg.text({StopMap::left, 45}, subtitle, {.color = Svg::grey});
    map.draw(svg);
    return svg;
}

std::vector<Site> sites_passed(const Request& request, const Leg& leg) {
    std::vector<Site> sites;
    for (const Call& call : leg.calls) {
        sites.push_back({call.stop});
    }
    return leg.trip ? sites : std::vector{start_of(request, leg), end_of(request, leg)};
}

void draw_leg(Svg& svg, const StopMap& map, std::span<const Site> sites, const Svg::Style& style) {
    std::vector<Svg::Point> points;
    for (const Site& site : sites) {
        if (const auto at = map.point_of(site)) {
            points.push_back(*at);
        }
    }
    svg.line(points, style);
    for (const Svg::Point at : points) {
        svg.circle(at, 2.5, {.fill = Svg::white, .stroke = style.stroke});
    }
}

void draw_badge(Svg& svg, Svg::Point at, std::string_view label) {
    svg.circle(at, 9, {.fill = Svg::ink, .stroke = Svg::white});
    svg.text(at, label, {.size = 11, .color = Svg::white, .anchor = Svg::Anchor::middle, .bold = true});
}

/// Numbers the ends of the legs, in the legend and on the map. Those too close to tell apart share the first's badge.
void draw_leg_ends(Svg& svg, const Feed& feed, const StopMap& map, const Request& request, const Journey& journey) {
    std::optional<Svg::Point> last;
    std::size_t number = 0;
    for (std::size_t end = 0; end <= journey.legs.size(); ++end) {
        const Site site = end == 0 ? start_of(request, journey.legs[0]) : end_of(request, journey.legs[end - 1]);
        const Time time = end == 0 ? journey.departure : journey.legs[end - 1].arrival;
        const auto at = map.point_of(site);
        if (!at || !last || std::abs(at->x - last->x) + std::abs(at->y - last->y) > 18) {
            ++number;
            last = at;
            if (at) {
                draw_badge(svg, *at, std::to_string(number));
            }
        }
        const double y = legend_top + (2 * legend_step * static_cast<double>(end));
        draw_badge(svg, {StopMap::left + 10, y}, std::to_string(number));
        svg.text({StopMap::left + 30, y}, clock_words(feed, time) + " " + site_words(feed, site), {.bold = true});
    }
}

/// Returns a round number of minutes, of which `bands` cover the whole time.
std::int64_t minutes_a_band(std::chrono::seconds whole, std::int64_t bands) {
    const std::int64_t least = std::max<std::int64_t>(1, (whole.count() + (60 * bands) - 1) / (60 * bands));
    const std::int64_t unit = least <= 3 ? 1 : least <= 30 ? 5 : 30;
    return (least + unit - 1) / unit * unit;
}

} // namespace

Svg draw_journey(const Feed& feed, const Request& request, const Journey& journey) {
    constexpr std::array<std::string_view, 4> ride_colors{Svg::blue, Svg::orange, "#0b8a6a", "#a23fa8"};
    std::vector<Site> shown(1, request.from);
    for (const Leg& leg : journey.legs) {
        std::ranges::copy(sites_passed(request, leg), std::back_inserter(shown));
    }
    const StopMap map{feed, shown};
    Svg svg = titled_map(map, site_words(feed, request.from) + " to " + site_words(feed, request.to),
                         summary_words(feed, journey), (2 * journey.legs.size()) + 1);
    std::size_t rides = 0;
    double y = legend_top + legend_step;
    for (const Leg& leg : journey.legs) {
        const Svg::Style style{.stroke = leg.trip ? ride_colors.at(rides++ % ride_colors.size()) : Svg::grey,
                               .width = leg.trip ? 4.0 : 2.0};
        draw_leg(svg, map, sites_passed(request, leg), style);
        svg.line({StopMap::left + 10, y - legend_step}, {StopMap::left + 10, y + legend_step}, style);
        svg.text({StopMap::left + 30, y}, clock_words(feed, leg.departure) + " " + leg_words(feed, request, leg),
                 {.color = style.stroke});
        y += 2 * legend_step;
    }
    if (!journey.legs.empty()) {
        draw_leg_ends(svg, feed, map, request, journey);
    }
    return svg;
}

Svg draw_reach(const Feed& feed, const Request& request, const Reach& reach) {
    // They grow lighter in order, so they need no sense of hue.
    constexpr std::array<std::string_view, 6> colors{"#2a1a6e", "#1d63c9", "#1596a0", "#4bb85f", "#e0a800", "#f7dc5c"};
    std::vector<Site> shown(1, request.from);
    for (const Arrival& arrival : reach.arrivals) {
        shown.push_back({arrival.stop});
    }
    const StopMap map{feed, shown};
    Svg svg =
        titled_map(map, fmt::format("Within {} of {}", duration_words(request.within), site_words(feed, request.from)),
                   moment_words(feed, request.time), 1);
    const auto longest = reach.arrivals.empty() ? std::chrono::seconds{} : reach.arrivals.back().time - request.time;
    const std::int64_t minutes = minutes_a_band(longest, std::ssize(colors));
    const auto band_of = [minutes](std::chrono::seconds taken) {
        return static_cast<std::size_t>(std::max<std::int64_t>(taken.count() - 1, 0) / (60 * minutes));
    };
    const auto color_of = [&](std::size_t band) {
        return colors.at(band * (colors.size() - 1) / std::max<std::size_t>(band_of(longest), 1));
    };
    // The earliest come last, and so lie on top.
    for (std::size_t place = reach.arrivals.size(); place-- > 0;) {
        if (const auto at = map.point_of(shown[place + 1])) {
            svg.circle(*at, shown.size() > 300 ? 3.5 : 5,
                       {.fill = color_of(band_of(reach.arrivals[place].time - request.time))});
        }
    }
    const Svg::Style ring{.stroke = "#e0301e", .width = 3};
    if (const auto start = map.point_of(request.from)) {
        svg.circle(*start, 9, ring);
    }
    svg.circle({StopMap::left + 10, legend_top}, 7, ring);
    svg.text({StopMap::left + 24, legend_top}, "start", {.size = 12});
    for (std::size_t band = 0; band <= band_of(longest); ++band) {
        const double x = StopMap::left + 85 + (113 * static_cast<double>(band));
        const std::int64_t from = minutes * static_cast<std::int64_t>(band);
        svg.circle({x, legend_top}, 6, {.fill = color_of(band)});
        svg.text({x + 11, legend_top}, fmt::format("{}-{} min", from, from + minutes), {.size = 12});
    }
    return svg;
}

} // namespace forage::transit::detail
