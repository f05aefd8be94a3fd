#include "progress_line.hpp"

#include "comparison.hpp"
#include "os/descriptor.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace forage::plugin::detail {

namespace {

constexpr std::chrono::seconds quiet_time{1};
constexpr std::chrono::milliseconds redraw_interval{90};
constexpr std::size_t bar_width = 24;
constexpr off_t sampled_bytes = off_t{8} << 20U;

std::string format_count(double count) { return count < 1e4 ? fmt::format("{:.0f}", count) : with_prefix(count, 1000); }

std::string format_duration(double seconds) {
    const auto whole = static_cast<std::uint64_t>(std::min(std::ceil(seconds), 1e12));
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

/// The gap is a share of the larger of the two, so it is 100% while nothing is proved.
std::string describe_bounds(const Progress& progress) {
    std::string text = progress.best ? fmt::format(", best {:g}", *progress.best) : "";
    if (progress.bound && std::isfinite(*progress.bound)) {
        text += fmt::format(", bound {:g}", *progress.bound);
        if (progress.best && *progress.best != *progress.bound) {
            const double scale = std::max(std::abs(*progress.best), std::abs(*progress.bound));
            text += fmt::format(", gap {:.1f}%", 100 * std::abs(*progress.best - *progress.bound) / scale);
        }
    }
    return text;
}

} // namespace

std::string describe_search(std::string_view algorithm, const Progress& progress) {
    const auto states = static_cast<double>(progress.stats.expanded);
    return fmt::format("{}{}{} states, {}/s, {}{}", algorithm, algorithm.empty() ? "" : ": ", format_count(states),
                       format_count(states / std::max(progress.stats.seconds, 1e-3)),
                       format_bytes(progress.stats.peak_memory), describe_bounds(progress));
}

std::string describe_batch(std::uint64_t answered, double fraction, double seconds) {
    const auto done = static_cast<double>(answered);
    const double rate = done / seconds;
    std::string counts = fmt::format("{} answered, {}/s", format_count(done),
                                     rate < 10 ? fmt::format("{:.2f}", rate) : format_count(rate));
    if (fraction <= 0) {
        return counts;
    }
    fraction = std::min(fraction, 1.0);
    return fmt::format("[{:-<{}}] {:.0f}%, {} left, {}",
                       std::string(static_cast<std::size_t>(fraction * bar_width), '#'), bar_width,
                       std::floor(fraction * 100), format_duration(seconds * (1 - fraction) / fraction), counts);
}

std::uint64_t estimate_lines(int descriptor) {
    struct stat status{};
    if (::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        return 0;
    }
    std::string sample(static_cast<std::size_t>(std::min(status.st_size, sampled_bytes)), '\0');
    const auto read = ::pread(descriptor, sample.data(), sample.size(), 0);
    // The size of gzip data says little about its lines.
    if (read <= 0 || sample.starts_with("\x1f\x8b")) {
        return 0;
    }
    const auto ends = std::max(std::ranges::count(sample, '\n'), std::ranges::count(sample, '\r'));
    return static_cast<std::uint64_t>(static_cast<double>(ends) * static_cast<double>(status.st_size) /
                                      static_cast<double>(read));
}

ProgressLine::ProgressLine(int terminal, std::function<std::uint64_t()> measure)
    : terminal_{terminal}, due_{began_ + quiet_time}, measure_{std::move(measure)}, is_batch_{measure_} {}

void ProgressLine::show(std::string_view algorithm, const Progress& progress) {
    const std::scoped_lock lock{mutex_};
    if (!is_due()) {
        return;
    }
    if (progress.prepared) {
        draw(fmt::format("preparing: {:.0f}%", std::floor(*progress.prepared * 100)));
    } else if (is_batch_ && answered_ > 0) {
        draw_batch();
    } else {
        draw(describe_search(algorithm, progress));
    }
}

void ProgressLine::advance(std::uint64_t answered, std::uint64_t line) {
    const std::scoped_lock lock{mutex_};
    answered_ += answered;
    line_ = std::max(line_, line);
    if (is_batch_ && answered > 0 && is_due()) {
        draw_batch();
    }
}

std::unique_lock<std::mutex> ProgressLine::erase() {
    std::unique_lock lock{mutex_};
    if (std::exchange(is_shown_, false)) {
        try_write(terminal_, "\r\033[K");
        due_ = {}; // It comes back at once, so that it does not flicker.
    }
    return lock;
}

bool ProgressLine::is_due() {
    const auto now = Clock::now();
    if (now < due_) {
        return false;
    }
    due_ = now + redraw_interval;
    return true;
}

void ProgressLine::draw_batch() {
    if (measure_) {
        size_ = std::exchange(measure_, {})();
    }
    const double fraction =
        size_ == 0 ? 0 : static_cast<double>(line_ > 0 ? line_ : answered_) / static_cast<double>(size_);
    draw(describe_batch(answered_, fraction, std::chrono::duration<double>{Clock::now() - began_}.count()));
}

void ProgressLine::draw(std::string line) {
    // A job in the background must not write over the prompt.
    if (const pid_t foreground = ::tcgetpgrp(terminal_); foreground > 0 && foreground != ::getpgrp()) {
        return;
    }
    // A line that wrapped could not be erased.
    if (winsize window{}; ::ioctl(terminal_, TIOCGWINSZ, &window) == 0 && window.ws_col > 0) {
        line.resize(std::min<std::size_t>(line.size(), window.ws_col - 1U));
    }
    try_write(terminal_, "\r" + line + "\033[K");
    is_shown_ = true;
}

} // namespace forage::plugin::detail
