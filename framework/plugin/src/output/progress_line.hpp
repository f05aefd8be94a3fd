#pragma once

#include <forage/options.hpp>

#include <mutex>
#include <string>
#include <string_view>

namespace forage::plugin::detail {

std::string describe_search(std::string_view algorithm, const Progress& progress);

/// A batch's progress; with a bar and the time left if `fraction` is above 0.
std::string describe_batch(std::uint64_t answered, double fraction, double seconds);

/// About how many lines a regular file has, without moving its offset; 0 for anything else.
std::uint64_t estimate_lines(int descriptor);

/// The last line of a terminal, which shows work that has lasted a second. Any thread may call it.
class ProgressLine {
public:
    /// Starts the clock. `measure` gives a batch's size, in lines or else entries, and is called only if needed.
    ProgressLine(int terminal, std::function<std::uint64_t()> measure);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { erase(); }

    /// Shows a running search, or the batch once that has answers.
    void show(std::string_view algorithm, const Progress& progress);

    /// Counts answers that reach up to `line` of the input, or 0 if there is none.
    void advance(std::uint64_t answered, std::uint64_t line);

    /// Clears the line. It stays clear while the lock lasts.
    std::unique_lock<std::mutex> erase();

private:
    using Clock = std::chrono::steady_clock;

    bool is_due();
    void draw_batch();
    void draw(std::string line);

    int terminal_;
    std::mutex mutex_;
    Clock::time_point began_ = Clock::now();
    Clock::time_point due_;
    std::function<std::uint64_t()> measure_;
    std::uint64_t size_ = 0;
    std::uint64_t answered_ = 0;
    std::uint64_t line_ = 0;
    bool is_batch_;
    bool is_shown_ = false;
};

} // namespace forage::plugin::detail
