#include <forage/transit/search/networks.hpp>

#include <fmt/core.h>

namespace forage::transit::detail {

void Networks::check(const Request& request) const {
    using std::chrono::days;
    const auto iso_date = [](Date day) { return TimeZone{}.format(day).substr(0, 10); };
    const days overrun = std::max(days{1}, std::chrono::floor<days>(patterns_.latest + std::chrono::hours{1}));
    if (const Date day = feed.zone.date_of(request.time);
        day < feed.first_day - days{1} || day > feed.last_day + overrun) {
        throw std::invalid_argument(fmt::format("{} is outside the feed's calendars, which run from {} to {}",
                                                iso_date(day), iso_date(feed.first_day), iso_date(feed.last_day)));
    }
    if (request.within.count() < 0 || request.within > longest_journey) {
        throw std::invalid_argument(fmt::format("a journey may last from 0 to {} minutes", longest_journey.count()));
    }
}

Networks::Kept Networks::lend(const Request& request, std::size_t most_bytes, bool is_alone) {
    constexpr std::size_t most_days = 16;
    constexpr std::size_t uses_before_preparing = 16; // Preparing takes about as long as that many plain queries.
    constexpr std::chrono::hours clock_change{3};

    check(request);
    const Date day = feed.zone.date_of(request.is_arrival ? request.time - request.within : request.time);
    const std::size_t spare = is_alone ? 0 : std::min(most_bytes / 4, std::size_t{512} << 20U);
    const std::scoped_lock lock{mutex_};
    const auto found =
        std::ranges::find_if(kept_, [&](const Kept& kept) { return kept.day == day && kept.within >= request.within; });
    const bool is_kept = found != kept_.end();
    if (is_kept) {
        std::rotate(kept_.begin(), found, found + 1);
    }
    // The other dates' networks stay while they fit in the spare room.
    std::size_t others = 0;
    std::size_t count = is_kept ? 1 : 0;
    for (; count < std::min(kept_.size(), most_days) && others + kept_[count].bytes <= spare; ++count) {
        others += kept_[count].bytes;
    }
    kept_.erase(kept_.begin() + static_cast<std::ptrdiff_t>(count), kept_.end());
    if (!is_kept) {
        const Time begin = feed.zone.start_of_service(day) - clock_change;
        const Time end = feed.zone.start_of_service(day + std::chrono::days{1}) + clock_change + request.within;
        Timetable timetable{feed, patterns_, changes, begin, end, most_bytes - others};
        kept_.insert(kept_.begin(),
                     {day, request.within, std::make_shared<const Network>(changes, std::move(timetable))});
    }
    Kept& kept = kept_.front();
    if (++kept.uses == uses_before_preparing && kept.bytes <= most_bytes / 8) {
        kept.bearings = std::make_shared<const std::vector<Bearings>>(kept.network->take_bearings());
        kept.bytes += kept.bearings->size() * sizeof(Bearings);
    }
    return {day, kept.within, kept.network, kept.bearings, others + kept.bytes};
}

} // namespace forage::transit::detail
