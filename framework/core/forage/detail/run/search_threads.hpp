// Runs one search on several threads, under one budget.
//
// Each worker has a budget of its own, so that the hot path shares nothing: a part of the memory, a stop token, and
// expansions drawn in runs from one pool. The thread that started the search only watches the clock and the caller's
// stop token, and reports progress. A limit or an exception on any worker stops all.
#pragma once

#include <forage/detail/run/budget.hpp>
#include <forage/detail/run/thread_team.hpp>
#include <forage/options.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

namespace forage::detail {

/// A search runs alone for this long first, so that a small one starts no thread.
inline constexpr std::chrono::milliseconds solo_time{2};

class SearchThreads {
public:
    explicit SearchThreads(Budget& budget)
        : budget_(budget), stops_(budget.options().threads), pool_(budget.remaining_expansions()),
          memory_share_(budget.memory.available() / stops_.size()) {}

    std::size_t size() const { return stops_.size(); }
    void stop(std::size_t worker) { stops_[worker].request_stop(); }

    void stop_all() {
        for (std::stop_source& source : stops_) {
            source.request_stop();
        }
    }

    /// Calls `work(worker, its_budget)` on each thread, and waits. Work must go to whichever worker asks for it, since
    /// fewer threads start when the system allows no more. Afterwards the search's budget has their counts and limits.
    void run(const auto& work) {
        ThreadTeam team(size() + 1);
        if (team.helpers() == 0) {
            run_out_of(Limit::memory);
        }
        team.run(size(), [&](std::size_t worker) { serve(worker, work); }, false, [&] { watch(team); });
        budget_.add_work(std::exchange(unreported_, {}));
        budget_.stored = std::max(budget_.stored, space_.stored);
        Charge(budget_.memory, space_.peak_memory).clear();
        if (limit_ == Limit::expansions && !budget_.stopped()) {
            budget_.refuse_expansion();
        } else if (limit_ != Limit::none && !budget_.stopped()) {
            budget_.stop_at(limit_);
        }
    }

private:
    void watch(const ThreadTeam& team) {
        std::this_thread::sleep_for(std::chrono::microseconds{250});
        std::unique_lock lock(mutex_);
        budget_.add_work(std::exchange(unreported_, {}));
        lock.unlock();
        if (team.has_failed() || budget_.stopped() || !budget_.allow_more_time()) {
            stop_all();
        }
    }

    void serve(std::size_t worker, const auto& work) {
        Stats reported;
        const auto report = [&](const Progress& now) {
            const std::lock_guard lock(mutex_);
            unreported_.expanded += now.stats.expanded - reported.expanded;
            unreported_.generated += now.stats.generated - reported.generated;
            reported = now.stats;
        };
        const Options options{
            .max_memory = memory_share_, .stop = stops_[worker].get_token(), .progress = std::cref(report)};
        Budget own(options, true, pool_ == Budget::unlimited ? nullptr : &shared_pool_);
        own.guard([&] { work(worker, own); });
        own.return_unused_expansions();
        const Outcome outcome = own.outcome(false);
        // Out of expansions, the others still use up what they have drawn, which keeps that limit exact.
        if (outcome.limit != Limit::none && outcome.limit != Limit::expansions) {
            stop_all();
        }
        report({outcome.stats});
        const std::lock_guard lock(mutex_);
        space_.stored += outcome.stats.stored;
        space_.peak_memory += outcome.stats.peak_memory;
        limit_ = limit_ == Limit::none ? outcome.limit : limit_;
    }

    Budget& budget_;
    std::vector<std::stop_source> stops_;
    std::uint64_t pool_;
    std::atomic<std::uint64_t> shared_pool_{pool_};
    std::size_t memory_share_;

    std::mutex mutex_; // Guards all that follows.
    Stats unreported_;
    Stats space_;
    Limit limit_ = Limit::none;
};

} // namespace forage::detail
