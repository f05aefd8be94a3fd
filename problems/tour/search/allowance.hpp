#pragma once

#include <forage/search_series.hpp>

namespace forage::tour::detail {

/// Shares one set of limits among the stages of a search, and sums their work.
class Allowance {
public:
    explicit Allowance(const Options& options) : clock_{options} {}

    /// Reads the clock and the stop token, for work outside a search.
    bool may_go_on() { return clock_.may_go_on(); }

    /// Returns the limits for a stage that may take these shares of the time and the expansions that are left.
    [[nodiscard]] Options share(double of_time, double of_expansions) const {
        const Stats before = spent();
        Options limits = remaining_limits(clock_.options(), before);
        if (limits.timeout) {
            *limits.timeout *= of_time;
        }
        if (limits.max_expansions && of_expansions < 1) {
            limits.max_expansions =
                static_cast<std::uint64_t>(static_cast<double>(*limits.max_expansions) * of_expansions);
        }
        if (limits.progress) {
            limits.progress = [this, before](Progress progress) {
                progress.stats += before;
                progress.best = progress.best ? progress.best : best;
                progress.bound = std::max(progress.bound, bound);
                clock_.options().progress(progress);
            };
        }
        return limits;
    }

    void record(const Outcome& stage) {
        work_ += stage.stats;
        last_limit_ = stage.limit;
    }

    /// Unless `is_solved`, the status says what ended the search.
    [[nodiscard]] Outcome outcome(bool is_solved) {
        Outcome whole = may_go_on() ? Outcome{Status::limit_reached, last_limit_} : clock_.outcome(false);
        whole.stats = spent();
        if (is_solved) {
            whole.status = Status::solved;
        } else if (whole.status == Status::limit_reached && whole.limit == Limit::none) {
            whole.limit = Limit::expansions; // Local search ran out of patience, which proves nothing.
        }
        return whole;
    }

    std::optional<double> best, bound; ///< Progress reports show these.

private:
    [[nodiscard]] Stats spent() const {
        Stats all = work_;
        all.seconds = clock_.outcome(false).stats.seconds;
        return all;
    }

    SearchSeries clock_;
    Stats work_;
    Limit last_limit_ = Limit::none;
};

} // namespace forage::tour::detail
