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
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <stop_token>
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
            throw OutOfRoom(Limit::memory);
        }
        const ThreadTeam::Job job = [&](std::size_t worker) { serve(worker, work); };
        team.begin(size(), job);
        try {
            watch();
        } catch (...) {
            stop_all();
            team.finish();
            throw;
        }
        team.finish();
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        budget_.add_work(std::exchange(unreported_, {}));
        budget_.stored = std::max(budget_.stored, space_.stored);
        budget_.memory.charge(space_.peak_memory);
        budget_.memory.refund(space_.peak_memory);
        if (limit_ == Limit::expansions && !budget_.stopped()) {
            budget_.refuse_expansion();
        } else if (limit_ != Limit::none && !budget_.stopped()) {
            budget_.stop_at(limit_);
        }
    }

private:
    void watch() {
        std::unique_lock lock(mutex_);
        while (!all_done_.wait_for(lock, std::chrono::milliseconds{1}, [&] { return finished_ == size(); })) {
            budget_.add_work(std::exchange(unreported_, {}));
            lock.unlock();
            if (!budget_.stopped() && !budget_.allow_more_time()) {
                stop_all();
            }
            lock.lock();
        }
    }

    void serve(std::size_t worker, const auto& work) {
        Stats reported;
        const auto report = [&](const Stats& now) {
            unreported_.expanded += now.expanded - reported.expanded;
            unreported_.generated += now.generated - reported.generated;
            reported = now;
        };
        Options options{.max_memory = memory_share_, .stop = stops_[worker].get_token()};
        Budget own(options, pool_ == Budget::unlimited ? nullptr : &shared_pool_);
        std::exception_ptr failure;
        try {
            options.progress = [&](const Progress& progress) {
                const std::lock_guard lock(mutex_);
                report(progress.stats);
            };
            own.guard([&] { work(worker, own); });
        } catch (...) {
            failure = std::current_exception();
        }
        own.return_unused_expansions();
        const Outcome outcome = own.outcome(false);
        // Out of expansions, the others still use up what they have drawn, which keeps that limit exact.
        if (failure || (outcome.limit != Limit::none && outcome.limit != Limit::expansions)) {
            stop_all();
        }
        const std::lock_guard lock(mutex_);
        report(outcome.stats);
        space_.stored += outcome.stats.stored;
        space_.peak_memory += outcome.stats.peak_memory;
        limit_ = limit_ == Limit::none ? outcome.limit : limit_;
        failure_ = failure_ ? failure_ : failure;
        ++finished_;
        all_done_.notify_one();
    }

    Budget& budget_;
    std::vector<std::stop_source> stops_;
    std::uint64_t pool_;
    std::atomic<std::uint64_t> shared_pool_{pool_};
    std::size_t memory_share_;

    std::mutex mutex_; // Guards all that follows.
    std::condition_variable all_done_;
    std::size_t finished_ = 0;
    Stats unreported_;
    Stats space_;
    Limit limit_ = Limit::none;
    std::exception_ptr failure_;
};

} // namespace forage::detail
