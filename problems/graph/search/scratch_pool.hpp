#pragma once

#include <list>
#include <mutex>

namespace forage::graph::detail {

/// A pool lends scratch space to one thread at a time. What an exception interrupts is not used again.
template <class Scratch>
class ScratchPool {
public:
    /// It returns `use(scratch)`. The arguments make new scratch space if none is idle.
    auto lend(const auto& use, const auto&... arguments) {
        std::list<Scratch> lent;
        if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
            lent.splice(lent.begin(), idle_, idle_.begin());
        }
        auto result = use(lent.empty() ? lent.emplace_back(arguments...) : lent.front());
        const std::scoped_lock lock{mutex_};
        idle_.splice(idle_.begin(), lent);
        return result;
    }

private:
    std::mutex mutex_;
    std::list<Scratch> idle_;
};

} // namespace forage::graph::detail
