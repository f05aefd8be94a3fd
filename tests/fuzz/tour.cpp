#include "targets.hpp"

#include <forage/tour/tour.hpp>

#include <algorithm>

namespace forage::fuzz {
namespace {

using text::LineReader;

/// Whatever is read can be searched. Only small instances are, as they are proved at once.
void read_tour_file(std::string_view bytes) {
    auto lines = LineReader::from_string(bytes);
    const tour::Instance instance = tour::read_instance(lines).instance;
    require(instance.costs.size() == instance.stops.size() || instance.distance, "each leg has a cost");
    if (instance.stops.size() <= 8) {
        const tour::Tour best = tour::cheapest_tour(instance);
        require(!best || best.order.size() == instance.stops.size() + 1, "a tour has each stop");
        require(std::ranges::none_of(tour::itinerary(instance, best.order), &tour::Visit::is_late),
                "a tour is in time");
    }
}

const Targets tour_targets{{"tour-file", read_tour_file}};

} // namespace
} // namespace forage::fuzz
