#pragma once

#include <forage/search_series.hpp>
#include <forage/transit/search/question.hpp>

#include <memory>
#include <mutex>

namespace forage::transit::detail {

/// Builds a feed's network for each date that is asked about, and keeps the latest few. Any thread may call it.
class Networks {
public:
    Networks(const Feed& whole_feed, double walk_metres)
        : feed(whole_feed), changes(feed, walk_metres), patterns_(feed) {}

    /// Returns `search(question, limits)`, where the limits leave room for the networks that are kept. If memory runs
    /// out, it tries once more with the other dates' networks gone.
    template <class Answer>
    Answer search(const Request& request, const Options& options, const auto& search) {
        for (bool is_alone = false;; is_alone = true) {
            Answer answer{{Status::limit_reached, Limit::memory}};
            try {
                const Kept kept = lend(request, options.max_memory.value_or(SIZE_MAX), is_alone);
                answer = search(Question{feed, *kept.network, *kept.bearings, request},
                                remaining_limits(options, {}, kept.bytes));
                answer.stats.peak_memory += kept.bytes;
            } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the answer says so already
            }
            if (answer.limit != Limit::memory || is_alone) {
                return answer;
            }
        }
    }

    /// Throws `std::invalid_argument` for a time or a span that cannot be searched.
    void check(const Request& request) const;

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

    /// The copy that it returns has the bytes of all that are kept.
    Kept lend(const Request& request, std::size_t most_bytes, bool is_alone);

    const Patterns patterns_;
    std::mutex mutex_;
    std::vector<Kept> kept_; ///< The one used last comes first.
};

} // namespace forage::transit::detail
