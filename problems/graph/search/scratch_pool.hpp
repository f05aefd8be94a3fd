#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace forage::graph::detail {

/// A pool lends scratch space to one thread at a time. What an exception interrupts is not used again.
template <class Scratch>
class ScratchPool {
public:
    /// It returns `use(scratch)`. The arguments make new scratch space if none is idle.
    auto lend(const auto& use, const auto&... arguments) {
        std::unique_ptr<Scratch> scratch = take();
        if (!scratch) {
            scratch = std::make_unique<Scratch>(arguments...);
        }
        auto result = use(*scratch);
        const std::scoped_lock lock{mutex_};
        idle_.push_back(std::move(scratch));
        return result;
    }

private:
    std::unique_ptr<Scratch> take() {
        const std::scoped_lock lock{mutex_};
        if (idle_.empty()) {
            return nullptr;
        }
        std::unique_ptr<Scratch> scratch = std::move(idle_.back());
        idle_.pop_back();
        return scratch;
    }

    std::mutex mutex_;
    std::vector<std::unique_ptr<Scratch>> idle_;
};

} // namespace forage::graph::detail
