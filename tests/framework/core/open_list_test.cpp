#include <forage/detail/queue/open_list.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <random>
#include <set>
#include <utility>
#include <vector>

TEST_CASE("the open list keeps its order as it moves between small buckets, large ones and the radix queue") {
    for (unsigned seed = 0; seed < 18; ++seed) {
        std::mt19937_64 random(seed);
        forage::detail::MemoryAccount account({});
        forage::detail::OpenList<std::uint64_t> open(account);
        using Key = std::pair<std::uint64_t, std::uint64_t>;
        std::vector<Key> keys;
        std::multiset<Key> expected;
        std::uint64_t floor = seed < 12 ? 100 : std::uint64_t{1} << ((4 * seed) - 15);
        std::uint64_t spread = 2 + seed;
        bool in_order = true;
        bool was_wide = false;
        for (int round = 0; round < 16000 || !expected.empty(); ++round) {
            spread <<= round % 3000 == 2999 ? 1 + (seed % 2 * 6) : 0;
            for (auto pushes = round < 16000 ? random() % 4 : 0; pushes > 0; --pushes) {
                keys.emplace_back(floor - (random() % 2) + (random() % spread),
                                  random() % (1 + (seed % 3 * round / 199)));
                open.push(keys.back().first, keys.back().second, static_cast<std::uint32_t>(keys.size() - 1));
                expected.insert(keys.back());
            }
            if (!expected.empty()) {
                // Ties go by age in small buckets, which hold at most the first 16,384 entries, and in large ones that
                // have had to span 64 priorities or more.
                const Key top = keys[open.top()];
                const std::uint64_t span = expected.rbegin()->first - top.first + 1;
                was_wide = was_wide || (span >= 64 && top.first >> 40U == 0 && seed % 3 != 0);
                const bool goes_by_age = was_wide || (keys.size() <= 16'384 && span <= 256);
                in_order = in_order &&
                           (goes_by_age ? top.first == expected.begin()->first : top == *expected.begin()) &&
                           open.top_priority() == top.first && open.size() == expected.size();
                floor = std::max(floor, open.top_priority());
                open.pop();
                expected.erase(expected.find(top));
            }
        }
        CHECK(in_order);
        CHECK(open.empty());
    }
}
