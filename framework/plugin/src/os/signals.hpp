#pragma once

// A signal handler may do almost nothing, and `request_stop` runs callbacks and takes a lock. So the handler only sets
// a flag. Reads and batches poll it, and a search's progress callback relays it to the stop token. No thread is needed.

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace forage::plugin::detail {

/// This unwinds a command after Ctrl-C. It is no `std::exception`, so that a plugin's handlers let it pass.
struct Interrupted {};

/// The first signal that was caught, or 0.
extern std::atomic<int> caught_signal;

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
void note_signal(int signal);

/// This scope changes how signals are handled, and restores them when it ends. An ignored signal stays ignored.
class SignalScope {
public:
    /// Notes these signals in `caught_signal`, and ignores those that a failed write raises.
    /// If `impatient`, a second signal ends the program at once: the way out of work that polls nothing.
    SignalScope(std::initializer_list<int> signals, bool impatient);
    SignalScope(const SignalScope&) = delete;
    SignalScope& operator=(const SignalScope&) = delete;
    ~SignalScope();

private:
    void install(int signal, void (*handler)(int));

    std::vector<std::pair<int, struct sigaction>> previous_;
};

/// Loading polls nothing, and some of it is other people's code, but it has nothing to lose either. So from now on an
/// impatient handler writes `answer` to `output` and ends the process at the first signal.
void begin_loading(int output, std::string answer);

/// Work that leaves something behind calls this before it begins.
void end_loading();

} // namespace forage::plugin::detail
