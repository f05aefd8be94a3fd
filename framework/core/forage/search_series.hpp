#pragma once

#include <forage/options.hpp>
#include <forage/result.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace forage {

/// Returns the limits that are left after the work in `spent`, while tables of `held_bytes` are kept.
inline Options remaining_limits(Options options, const Stats& spent, std::size_t held_bytes = 0) {
    const auto deduct = []<class T>(std::optional<T>& limit, std::type_identity_t<T> used) {
        if (limit) {
            *limit -= std::min(*limit, used);
        }
    };
    deduct(options.max_expansions, spent.expanded);
    deduct(options.timeout, std::chrono::duration<double>{spent.seconds});
    deduct(options.max_memory, held_bytes);
    return options;
}

/// A series holds several searches that answer one question to one set of limits, and sums their work.
class SearchSeries {
public:
    static constexpr std::uint64_t unlimited = UINT64_MAX; ///< As a number of expansions, this sets no limit.

    /// The options must outlive the series.
    explicit SearchSeries(const Options& options) : options_(&options) {}

    /// Returns `search(options)`, run on one thread with what is left of the limits. Reaching `most_expansions` ends
    /// that search only.
    auto run(auto&& search, std::uint64_t most_expansions = unlimited) {
        Options left = remaining_limits(*options_, options_->timeout ? outcome(false).stats : total_.stats);
        left.threads = 1;
        if (most_expansions < left.max_expansions.value_or(unlimited)) {
            left.max_expansions = most_expansions;
        }
        return record(search(left));
    }

    /// Runs a search of microseconds, and leaves the clock, the stop token and progress to `may_go_on`.
    auto run_briefly(auto&& search) {
        return record(search(remaining_limits(
            {.max_expansions = options_->max_expansions, .max_memory = options_->max_memory}, total_.stats)));
    }

    /// Reads the clock and the stop token, reports progress, and tells whether the series may go on.
    bool may_go_on() {
        if (stopped()) {
            return false;
        }
        if (options_->stop.stop_requested()) {
            total_.status = Status::cancelled;
            return false;
        }
        const Clock::time_point now = Clock::now();
        if (options_->timeout && now - began_ >= *options_->timeout) {
            return stop_at(Limit::time);
        }
        if (options_->progress && now - reported_ >= options_->progress_interval) {
            reported_ = now;
            options_->progress({outcome(false).stats});
        }
        return true;
    }

    /// Ends the series at a limit. It returns false, for the caller to pass on.
    bool stop_at(Limit limit) {
        total_.status = Status::limit_reached;
        total_.limit = limit;
        return false;
    }

    /// Tells whether a limit or a stop request has ended the series.
    bool stopped() const { return total_.status != Status::no_solution; }
    /// Returns the options of the whole series.
    const Options& options() const { return *options_; }

    /// Returns the summed work. Unless `solved`, the status is what stopped the series, or else `no_solution`.
    Outcome outcome(bool solved) const {
        Outcome whole = solved ? Outcome{Status::solved, Limit::none, total_.stats} : total_;
        whole.stats.seconds = Seconds{Clock::now() - began_}.count();
        return whole;
    }

private:
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;

    template <class Answer>
    Answer record(Answer answer) {
        total_.stats += answer.stats;
        const bool met_its_own_cap =
            answer.limit == Limit::expansions && total_.stats.expanded < options_->max_expansions.value_or(unlimited);
        if (answer.status == Status::cancelled || (answer.status == Status::limit_reached && !met_its_own_cap)) {
            total_.status = answer.status;
            total_.limit = answer.limit;
        }
        return answer;
    }

    const Options* options_;
    Outcome total_{};
    Clock::time_point began_ = Clock::now();
    Clock::time_point reported_ = began_;
};

} // namespace forage
