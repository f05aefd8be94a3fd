#pragma once

#include <forage/search_series.hpp>
#include <forage/transit/search/question.hpp>

#include <fmt/core.h>

#include <memory>
#include <mutex>

namespace forage::transit::detail {

/// Builds a feed's network for each date that is asked about, and keeps the latest few. Any thread may call it.
class Networks {
public:
    Networks(const Feed& whole_feed, double walk_metres)
        : feed(whole_feed), changes(feed, walk_metres), patterns_(feed, changes) {}

    /// Returns `search(question, limits)`, where the limits leave room for the networks that are kept. If memory runs
    /// out beside other dates' networks, it tries once more without them, within what is left of the limits.
    template <class Answer>
    Answer search(const Request& request, const Options& options, const auto& search) {
        const std::size_t most_bytes = options.max_memory.value_or(SIZE_MAX);
        Stats spent;
        for (std::size_t others = std::min(most_bytes / 4, std::size_t{512} << 20U);; others = 0) {
            Answer answer{{Status::limit_reached, Limit::memory}};
            try {
                const Kept kept = lend(request, most_bytes, others);
                answer = search(Question{feed, *kept.network, *kept.bearings, request},
                                remaining_limits(options, spent, others + kept.bytes));
                answer.stats.peak_memory += others + kept.bytes;
            } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the answer says so already
            }
            answer.stats = spent += answer.stats;
            if (answer.limit != Limit::memory || others == 0) {
                return answer;
            }
        }
    }

    /// Throws `std::invalid_argument` for a time or a span that cannot be searched.
    void check(const Request& request) const {
        using std::chrono::days;
        const auto iso_date = [](Date day) { return TimeZone{}.format(day).substr(0, 10); };
        const days overrun = std::max(days{1}, std::chrono::floor<days>(patterns_.latest + std::chrono::hours{1}));
        if (const Date day = feed.zone.date_of(request.time);
            day < feed.first_day - days{1} || day > feed.last_day + overrun) {
            throw std::invalid_argument(fmt::format("{} is outside the feed's calendars, which run from {} to {}",
                                                    iso_date(day), iso_date(feed.first_day), iso_date(feed.last_day)));
        }
        if (request.within.count() < 0 || request.within > longest_journey) {
            throw std::invalid_argument(
                fmt::format("a journey may last from 0 to {} minutes", longest_journey.count()));
        }
    }

    const Feed& feed;
    const Changes changes;

private:
    struct Kept {
        Date day;
        std::chrono::seconds within;
        std::shared_ptr<const Network> network;
        std::shared_ptr<const std::vector<Bearings>> bearings = std::make_shared<std::vector<Bearings>>();
        std::size_t bytes = network->bytes();
        std::size_t uses = 0;
    };

    /// The other dates' networks stay while they fit in `others` bytes, which it then lowers to what they take.
    Kept lend(const Request& request, std::size_t most_bytes, std::size_t& others) {
        constexpr std::size_t most_days = 16;
        constexpr std::size_t uses_before_preparing = 16; // Preparing takes about as long as that many plain queries.
        constexpr std::chrono::hours clock_change{3};

        check(request);
        const Date day = feed.zone.date_of(request.is_arrival ? request.time - request.within : request.time);
        const std::scoped_lock lock{mutex_};
        const auto found = std::ranges::find_if(
            kept_, [&](const Kept& kept) { return kept.day == day && kept.within >= request.within; });
        const bool is_kept = found != kept_.end();
        if (is_kept) {
            std::rotate(kept_.begin(), found, found + 1);
        }
        const std::size_t spare = std::exchange(others, 0);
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
        return kept;
    }

    const Patterns patterns_;
    std::mutex mutex_;
    std::vector<Kept> kept_; ///< The one used last comes first.
};

} // namespace forage::transit::detail
