// Threads that help the calling one through many short jobs. A job is a number of tasks. Each thread begins with its
// own share of them, so that it meets the same data in job after job, and then takes what others have not begun. So a
// thread that gets no core holds nothing up unless it is inside a task.
#pragma once

#include <forage/detail/memory/block_pool.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

namespace forage::detail {

class ThreadTeam {
public:
    using Job = std::function<void(std::size_t task)>;

    /// The calling thread is one of them. Fewer start when the system allows no more.
    explicit ThreadTeam(std::size_t threads) : shares_(threads) {
        helpers_.reserve(threads);
        try {
            while (helpers_.size() + 1 < threads) {
                helpers_.emplace_back([this, member = helpers_.size() + 1] { help(member); });
            }
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the others do the work
        }
    }

    ~ThreadTeam() {
        is_disbanded_ = true;
        announce();
    }

    std::size_t helpers() const { return helpers_.size(); }
    bool has_failed() const { return has_failed_; }

    /// Returns when all tasks are done. While the calling thread has only to wait, it calls `on_idle`. Afterwards it
    /// throws the first exception of either function.
    void run(std::size_t tasks, const Job& job, bool caller_works, const std::function<void()>& on_idle) {
        job_ = &job;
        unfinished_.store(tasks, std::memory_order_relaxed);
        for (std::size_t member = 0, size = shares_.size(); member < size; ++member) {
            const std::size_t end = ((tasks * (member + 1)) + size - 1) / size;
            shares_[member].end = end;
            shares_[member].unclaimed.store(end - (((tasks * member) + size - 1) / size), std::memory_order_release);
        }
        announce();
        if (caller_works) {
            work(0);
        }
        for (std::int64_t tries = 0; unfinished_.load(std::memory_order_acquire) != 0; ++tries) {
            if (tries >= busy_tries) {
                attempt(on_idle);
                std::this_thread::yield();
            }
        }
        if (has_failed_.exchange(false)) {
            std::rethrow_exception(std::exchange(failure_, nullptr));
        }
    }

private:
    struct alignas(cache_line) Share {
        std::atomic<std::size_t> unclaimed{0};
        std::size_t end = 0;
    };

    /// Jobs follow each other within microseconds, and waking a thread takes longer than that.
    static constexpr int busy_tries = 50'000;
    static constexpr int polite_tries = 20'000;

    void announce() {
        ++jobs_;
        jobs_.notify_all();
    }

    void help(std::size_t member) {
        for (unsigned seen = 0; !is_disbanded_; work(member)) {
            for (int tries = 0; tries < busy_tries + polite_tries && jobs_ == seen; ++tries) {
                if (tries >= busy_tries) {
                    std::this_thread::yield();
                }
            }
            jobs_.wait(seen);
            seen = jobs_;
        }
    }

    void work(std::size_t member) {
        for (std::size_t turn = 0; turn < shares_.size(); ++turn) {
            Share& share = shares_[(member + turn) % shares_.size()];
            for (std::size_t left = share.unclaimed.load(std::memory_order_relaxed); left > 0;) {
                if (share.unclaimed.compare_exchange_weak(left, left - 1, std::memory_order_acquire)) {
                    attempt([&] { (*job_)(share.end - left--); });
                    unfinished_.fetch_sub(1, std::memory_order_release);
                }
            }
        }
    }

    void attempt(const auto& action) {
        try {
            action();
        } catch (...) {
            if (!has_failed_.exchange(true)) {
                failure_ = std::current_exception();
            }
        }
    }

    std::vector<Share> shares_;
    alignas(cache_line) std::atomic<unsigned> jobs_{0};
    std::atomic<bool> is_disbanded_{false};
    const Job* job_ = nullptr;
    alignas(cache_line) std::atomic<std::size_t> unfinished_{0};
    std::atomic<bool> has_failed_{false};
    std::exception_ptr failure_;
    std::vector<std::jthread> helpers_; ///< They come last, so that they are joined first.
};

} // namespace forage::detail
