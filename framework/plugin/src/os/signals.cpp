#include "signals.hpp"

#include <unistd.h>

namespace forage::plugin::detail {

std::atomic<int> caught_signal{0};

namespace {

std::atomic<std::int64_t> first_signal_milliseconds{0};
std::string loading_answer;
std::atomic<int> loading_output{-1}; // only while loading

static_assert(std::atomic<int>::is_always_lock_free && std::atomic<std::int64_t>::is_always_lock_free);

void note_signal_or_exit(int signal) {
    if (const int output = loading_output.exchange(-1); output >= 0) {
        [[maybe_unused]] const auto written = ::write(output, loading_answer.data(), loading_answer.size());
        ::_exit(exit_code_for(signal));
    }
    // Programs such as `timeout` send one signal twice, to the process and to its group.
    constexpr std::int64_t echo_milliseconds = 250;
    const std::int64_t milliseconds = coarse_milliseconds();
    if (!is_interrupted()) {
        first_signal_milliseconds = milliseconds;
        note_signal(signal);
    } else if (milliseconds - first_signal_milliseconds > echo_milliseconds) {
        ::_exit(exit_code_for(signal));
    }
}

} // namespace

void note_signal(int signal) {
    int none = 0;
    caught_signal.compare_exchange_strong(none, signal);
}

SignalScope::SignalScope(std::initializer_list<int> signals, bool impatient) {
    end_loading();
    for (const int signal : signals) {
        install(signal, impatient ? note_signal_or_exit : note_signal);
    }
    install(SIGPIPE, SIG_IGN);
    install(SIGXFSZ, SIG_IGN);
}

SignalScope::~SignalScope() {
    for (const auto& [signal, action] : previous_) {
        ::sigaction(signal, &action, nullptr);
    }
}

void SignalScope::install(int signal, void (*handler)(int)) {
    struct sigaction before{};
    ::sigaction(signal, nullptr, &before);
    if (before.sa_handler == SIG_IGN) {
        return;
    }
    previous_.emplace_back(signal, before);
    struct sigaction action{}; // no SA_RESTART: a blocked call must return
    action.sa_handler = handler;
    ::sigaction(signal, &action, nullptr);
}

void begin_loading(int output, std::string answer) {
    loading_answer = std::move(answer);
    loading_output = output;
}

void end_loading() { loading_output = -1; }

} // namespace forage::plugin::detail
