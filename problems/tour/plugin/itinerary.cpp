#include <forage/text/numbers.hpp>
#include <forage/tour/model/rules.hpp>
#include <forage/tour/plugin/output.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace forage::tour::detail {
namespace {

/// Two decimals are enough, unless the whole number is small.
std::string rounded(double value) {
    return std::abs(value) < 1 ? fmt::format("{:.3g}", value) : fmt::format("{:.15g}", std::round(value * 100) / 100);
}

std::string cost_text(const InstanceFile& file, double cost) {
    return rounded(cost) + (file.unit.empty() ? "" : " ") + file.unit;
}

std::string time_text(const InstanceFile& file, double time) {
    const double minutes = std::round(time * 60);
    return file.has_clock_times ? fmt::format("{:.0f}:{:02.0f}", std::floor(minutes / 60), std::fmod(minutes, 60))
                                : rounded(time);
}

std::string time_of_day(const InstanceFile& file, double time) {
    const double days = file.has_clock_times ? std::floor(std::round(time * 60) / (24 * 60)) : 0;
    return days == 0 ? time_text(file, time)
                     : fmt::format("{} on day {:.0f}", time_text(file, std::max(time - (24 * days), 0.0)), days + 1);
}

std::string name_of(const InstanceFile& file, std::size_t stop) {
    return text::printable(file.instance.stops[stop].name);
}

std::string impossible_text(const InstanceFile& file, const ImpossibleStop& impossible) {
    using enum ImpossibleStop::Cause;
    const Instance& instance = file.instance;
    const std::string name = name_of(file, impossible.stop);
    if (impossible.cause == no_way_there || impossible.cause == no_way_on) {
        return fmt::format("no legs lead {} {}", impossible.cause == no_way_there ? "to" : "to the end from", name);
    }
    if (impossible.cause == closed_on_arrival) {
        return fmt::format("at speed {:g}, {} cannot be reached before {}, and it closes at {}", instance.speed, name,
                           time_of_day(file, impossible.time),
                           time_of_day(file, instance.stops[impossible.stop].closes));
    }
    return fmt::format("at speed {:g}, a tour through {} cannot end before {}, and must end by {}", instance.speed,
                       name, time_of_day(file, impossible.time),
                       time_of_day(file, instance.stops[instance.end].closes));
}

} // namespace

double tidy(double sum) {
    return std::abs(sum) < 1e12 ? text::parse_real(fmt::format("{:.14g}", sum)).value_or(sum) : sum;
}

std::string headline(const InstanceFile& file, const Tour& tour) {
    return tour.is_optimal ? fmt::format("cost {}, proved the least", cost_text(file, tour.cost))
                           : fmt::format("cost {}, not proved; no tour costs less than {}", cost_text(file, tour.cost),
                                         cost_text(file, std::floor(tour.bound * 100) / 100));
}

std::string itinerary_text(const InstanceFile& file, const Tour& tour) {
    constexpr std::size_t widest = 40;
    std::size_t width = 0;
    for (const std::size_t stop : tour.order) {
        width = std::max(width, std::min(text::count_characters(name_of(file, stop)), widest));
    }
    const std::vector<Visit> visits = itinerary(file.instance, tour.order);
    // With no hours and no speed, the time is only the cost so far.
    const bool is_timed = file.has_clock_times ||
                          std::ranges::any_of(visits, [](const Visit& visit) { return visit.arrival != visit.cost; });
    std::string lines;
    for (const Visit& visit : visits) {
        const bool is_start = lines.empty();
        lines += fmt::format("{:{}}  {} ", name_of(file, visit.stop), width, is_start ? "start " : "arrive");
        lines += is_timed ? time_of_day(file, visit.arrival) : cost_text(file, visit.cost);
        if (is_timed && !is_start && !file.unit.empty()) {
            lines += " after " + cost_text(file, visit.cost);
        }
        lines += visit.wait > grace ? ", wait " + time_text(file, visit.wait) + '\n' : "\n";
    }
    return lines;
}

std::string obstacle_text(const InstanceFile& file, const Tour& tour) {
    if (tour.impossible) {
        return impossible_text(file, *tour.impossible);
    }
    const std::vector<Visit> visits = itinerary(file.instance, tour.nearest_order);
    if (const auto gap = std::ranges::find(visits, no_leg, &Visit::cost); gap != visits.end()) {
        return fmt::format("the best order found needs a leg from {} to {}", name_of(file, (gap - 1)->stop),
                           name_of(file, gap->stop));
    }
    const auto late = std::ranges::find(visits, true, &Visit::is_late);
    if (late == visits.end()) {
        return {};
    }
    const auto others = std::ranges::count(late + 1, visits.end(), true, &Visit::is_late);
    return fmt::format("at speed {:g}, the best order found reaches {} at {}, which closes at {}{}",
                       file.instance.speed, name_of(file, late->stop), time_of_day(file, late->arrival),
                       time_of_day(file, file.instance.stops[late->stop].closes),
                       others == 0 ? "" : fmt::format(", and is late at {} more", others));
}

void write_tour(plugin::JsonWriter json, const InstanceFile& file, const Tour& tour) {
    json.field("cost", tour.cost);
    if (!file.unit.empty()) {
        json.field("unit", file.unit);
    }
    json.key("tour").begin_array();
    for (const std::size_t stop : tour.order) {
        json.value(file.instance.stops[stop].name);
    }
    json.end_array().key("visits").begin_array();
    for (const Visit& visit : itinerary(file.instance, tour.order)) {
        json.begin_object().field("stop", file.instance.stops[visit.stop].name);
        json.field("arrival", tidy(visit.arrival)).field("wait", tidy(visit.wait)).field("travelled", tidy(visit.cost));
        if (file.has_clock_times) {
            json.field("clock", time_text(file, visit.arrival));
        }
        json.end_object();
    }
    json.end_array();
}

} // namespace forage::tour::detail
