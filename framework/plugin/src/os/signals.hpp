#pragma once

// A signal handler may do almost nothing, and `request_stop` runs callbacks and takes a lock. So the handler only sets
// a flag. Reads and batches poll it, and a search's progress callback relays it to the stop token. No thread is needed.

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <string>
#include <vector>

namespace forage::plugin::detail {

/// This unwinds a command after Ctrl-C. It is no `std::exception`, so that a plugin's handlers let it pass.
struct Interrupted {};

/// The first signal that was caught, or 0.
inline std::atomic<int> caught_signal{0};

inline std::string loading_answer;
inline std::atomic<int> loading_output{-1}; ///< only while loading

static_assert(std::atomic<int>::is_always_lock_free && std::atomic<std::int64_t>::is_always_lock_free);

inline bool is_interrupted() { return caught_signal.load(std::memory_order_relaxed) != 0; }

/// What a shell reports for a program that this signal ended.
constexpr int exit_code_for(int signal) { return 128 + signal; }

/// A signal handler may read this clock, and it is cheap enough to read for each entry.
inline std::int64_t coarse_milliseconds() {
    timespec now{};
    ::clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (now.tv_sec * 1000) + (now.tv_nsec / 1'000'000);
}

/// Sets `caught_signal`, unless it is set already.
inline void note_signal(int signal) {
    int none = 0;
    caught_signal.compare_exchange_strong(none, signal);
}

/// Loading polls nothing, and some of it is other people's code, but it has nothing to lose either. So from now on an
/// impatient handler writes `answer` to `output` and ends the process at the first signal.
inline void begin_loading(int output, std::string answer) {
    loading_answer = std::move(answer);
    loading_output = output;
}

/// Work that leaves something behind calls this before it begins.
inline void end_loading() { loading_output = -1; }

/// This scope changes how signals are handled, and restores them when it ends. An ignored signal stays ignored.
class SignalScope {
public:
    /// Notes these signals in `caught_signal`, and ignores those that a failed write raises.
    /// If `impatient`, a second signal ends the program at once: the way out of work that polls nothing.
    SignalScope(std::initializer_list<int> signals, bool impatient) {
        end_loading();
        for (const int signal : signals) {
            install(signal, impatient ? note_signal_or_exit : note_signal);
        }
        install(SIGPIPE, SIG_IGN);
        install(SIGXFSZ, SIG_IGN);
    }
    SignalScope(const SignalScope&) = delete;
    SignalScope& operator=(const SignalScope&) = delete;

    ~SignalScope() {
        for (const auto& [signal, action] : previous_) {
            ::sigaction(signal, &action, nullptr);
        }
    }

private:
    static void note_signal_or_exit(int signal) {
        if (const int output = loading_output.exchange(-1); output >= 0) {
            [[maybe_unused]] const auto written = ::write(output, loading_answer.data(), loading_answer.size());
            ::_exit(exit_code_for(signal));
        }
        // Programs such as `timeout` send one signal twice, to the process and to its group.
        constexpr std::int64_t echo_milliseconds = 250;
        static constinit std::atomic<std::int64_t> first_milliseconds{0};
        if (!is_interrupted()) {
            first_milliseconds = coarse_milliseconds();
            note_signal(signal);
        } else if (coarse_milliseconds() - first_milliseconds > echo_milliseconds) {
            ::_exit(exit_code_for(signal));
        }
    }

    void install(int signal, void (*handler)(int)) {
        struct sigaction before{};
        ::sigaction(signal, nullptr, &before);
        if (before.sa_handler != SIG_IGN) {
            previous_.emplace_back(signal, before);
            struct sigaction action{}; // no SA_RESTART: a blocked call must return
            action.sa_handler = handler;
            ::sigaction(signal, &action, nullptr);
        }
    }

    std::vector<std::pair<int, struct sigaction>> previous_;
};

} // namespace forage::plugin::detail
