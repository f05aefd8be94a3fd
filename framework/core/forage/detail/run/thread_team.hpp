// Threads that help the calling one through many short jobs. A job is a number of tasks. Each thread begins with its
// own share of them, so that it meets the same data in job after job, and then takes what others have not begun. So a
// thread that gets no core holds nothing up unless it is inside a task.
#pragma once

#include <forage/detail/memory/block_pool.hpp>

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <system_error>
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
    ThreadTeam(const ThreadTeam&) = delete;
    ThreadTeam& operator=(const ThreadTeam&) = delete;

    ~ThreadTeam() {
        is_disbanded_ = true;
        announce();
        for (std::thread& helper : helpers_) {
            helper.join();
        }
    }

    /// Returns when all tasks are done, and then throws the first exception of any. While the calling thread has only
    /// to wait it calls `on_idle`, which must not throw.
    void run(std::size_t tasks, const Job& job, const std::function<void()>& on_idle) {
        begin(tasks, job);
        work(0);
        finish(on_idle);
    }

    std::size_t helpers() const { return helpers_.size(); }

    /// Leaves the tasks to the helpers, so that the calling thread can do something else until `finish`.
    void begin(std::size_t tasks, const Job& job) {
        job_ = &job;
        unfinished_.store(tasks, std::memory_order_relaxed);
        for (std::size_t member = 0, size = shares_.size(); member < size; ++member) {
            const std::size_t end = ((tasks * (member + 1)) + size - 1) / size;
            shares_[member].end = end;
            shares_[member].unclaimed.store(end - (((tasks * member) + size - 1) / size), std::memory_order_release);
        }
        announce();
    }

    void finish(const std::function<void()>& on_idle = [] {}) {
        for (int tries = 0; unfinished_.load(std::memory_order_acquire) != 0; ++tries) {
            if (tries >= busy_tries) {
                on_idle();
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
                    perform(share.end - left--);
                }
            }
        }
    }

    void perform(std::size_t task) {
        try {
            (*job_)(task);
        } catch (...) {
            if (!has_failed_.exchange(true)) {
                failure_ = std::current_exception();
            }
        }
        unfinished_.fetch_sub(1, std::memory_order_release);
    }

    std::vector<Share> shares_;
    alignas(cache_line) std::atomic<unsigned> jobs_{0};
    std::atomic<bool> is_disbanded_{false};
    const Job* job_ = nullptr;
    alignas(cache_line) std::atomic<std::size_t> unfinished_{0};
    std::atomic<bool> has_failed_{false};
    std::exception_ptr failure_;
    std::vector<std::thread> helpers_;
};

} // namespace forage::detail
