#include <forage/plugin/detail/state_table.hpp>

#include <utility>

namespace forage::plugin::detail {

std::optional<std::size_t> HashChains::find(std::uint64_t hash, const std::function<bool(std::size_t)>& is_it) const {
    const auto chain = latest_.find(hash);
    auto number = chain == latest_.end() ? std::nullopt : std::optional{chain->second};
    while (number && !is_it(*number)) {
        number = earlier_[*number];
    }
    return number;
}

void HashChains::add(std::uint64_t hash, std::size_t number) {
    earlier_.resize(number + 1);
    if (const auto [chain, is_new] = latest_.try_emplace(hash, number); !is_new) {
        earlier_[number] = std::exchange(chain->second, number);
    }
}

} // namespace forage::plugin::detail
