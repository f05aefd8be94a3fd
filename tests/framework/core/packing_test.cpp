#include <forage/detail/state/packing.hpp>
#include <forage/random.hpp>

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>
#include <boost/dynamic_bitset.hpp>
#include <doctest/doctest.h>

#include <array>
#include <bitset>
#include <chrono>
#include <deque>
#include <forward_list>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

namespace packing_test {

namespace detail = forage::detail;

enum class Suit { clubs = -1, hearts = 0, spades = 1000 };

struct Card {
    Suit suit;
    int rank;
    bool operator==(const Card&) const = default;
};

struct Table {
    std::vector<std::vector<Card>> piles;
    char cells[2][9];
    std::optional<std::variant<std::monostate, double, std::string>> note;
    bool is_over;
    std::chrono::seconds clock;
    bool operator==(const Table&) const = default;
};

struct Nine {
    short a, b, c, d, e, f, g, h;
    std::map<std::string, std::pair<float, std::int8_t>> rest;
    bool operator==(const Nine&) const = default;
};

/// Integers of every width, and ranges with few or many different ones.
struct Filler {
    forage::Random random;
    std::uint64_t bits = random.below(65);
    std::uint64_t base = random.below(3) == 0 ? '.' : random.below(2) * UINT64_MAX;

    std::uint64_t number() { return base + (bits == 0 ? 0 : random.next() >> (64 - bits)); }
    std::size_t size() { return random.below(random.below(4) == 0 ? 150 : 10); }

    template <class T>
    T make() {
        T value{};
        fill(value);
        return value;
    }

    template <class T>
    void fill(T& value) { // NOLINT(readability-function-cognitive-complexity): a branch for each kind of type
        const auto fill_each = [this](auto&... parts) { (this->fill(parts), ...); };
        if constexpr (detail::Integer<T> || std::floating_point<T> || detail::Duration<T>) {
            value = static_cast<T>(static_cast<std::int64_t>(number()));
        } else if constexpr (detail::BitString<T>) {
            if constexpr (detail::Resizable<T>) {
                value.resize(size());
            }
            for (std::size_t bit = 0; bit < value.size(); ++bit) {
                value[bit] = random.below(2) == 0;
            }
        } else if constexpr (requires { typename T::mapped_type; }) {
            for (std::size_t left = random.below(6); left > 0; --left) {
                fill(value[make<typename T::key_type>()]);
            }
        } else if constexpr (detail::Associative<T>) {
            for (std::size_t left = random.below(12); left > 0; --left) {
                value.insert(make<typename T::key_type>());
            }
        } else if constexpr (detail::Range<T>) {
            if constexpr (detail::Resizable<T>) {
                value.resize(std::min(detail::Integer<typename T::value_type> ? size() : size() % 5, value.max_size()));
            }
            for (auto& element : value) {
                fill(element);
            }
        } else if constexpr (detail::TupleLike<T>) {
            std::apply(fill_each, value);
        } else if constexpr (detail::OptionalLike<T>) {
            value = random.below(4) == 0 ? T{} : T{make<typename T::value_type>()};
        } else if constexpr (detail::VariantLike<T>) {
            value = std::array<T, 3>{T{}, make<double>(), make<std::string>()}[random.below(3)];
        } else if constexpr (detail::Adaptor<T>) {
            value = T{make<typename T::container_type>()};
        } else {
            detail::with_fields(value, fill_each);
        }
    }
};

struct WithBitField {
    std::string name;
    unsigned flag : 1;
};

struct WithConstant {
    std::string name;
    const int number = 0;
};

struct Tree {
    std::vector<Tree> children;
};

struct Hiding : std::vector<int> {
    int turn = 0;
};

struct NineWithArray {
    int a, b, c, d, e, f, g, h, cells[3];
};

struct WithUnion {
    int kind;
    union {
        int whole;
        float real;
    };
};

/// It is hashed by the part that is in use.
struct ShortList {
    std::array<int, 12> items;
    std::size_t count;

    const int* data() const { return items.data(); }
    std::size_t size() const { return count; }
};

static_assert(!detail::Packable<std::vector<WithUnion>> && !detail::is_hashed_by_fields<ShortList>());
static_assert(!detail::Packable<WithBitField> && !detail::Packable<WithConstant> && !detail::Packable<Tree>);
static_assert(!detail::Packable<Hiding> && !detail::Packable<NineWithArray> && !detail::Packable<std::string_view>);
static_assert(!detail::Packable<std::vector<int*>> && !detail::Packable<std::pair<int, std::shared_ptr<int>>>);
static_assert(!detail::Packable<std::set<int, std::function<bool(int, int)>>> && !detail::Packable<long double>);

using Sequences = std::tuple<std::deque<long>, std::list<std::uint16_t>, std::forward_list<bool>, std::stack<Suit>>;
using Bits = std::tuple<std::vector<bool>, std::bitset<5>, std::bitset<130>, boost::dynamic_bitset<>>;
using Sets = std::tuple<std::set<int>, std::multiset<char, std::greater<>>, std::unordered_set<std::uint64_t>,
                        std::unordered_map<std::string, std::vector<int>>>;
using Boosts = std::tuple<boost::container::flat_set<int>, boost::container::flat_map<int, Card>,
                          boost::container::small_vector<int, 4>, boost::container::static_vector<short, 20>>;
using Board = std::array<std::array<std::uint8_t, 9>, 9>;

TEST_CASE_TEMPLATE("a packed value comes back equal, and only equal values share their bits", T, std::string,
                   std::vector<int>, std::vector<std::uint64_t>, Board, Table, Nine, Sequences, Bits, Sets, Boosts) {
    static_assert(detail::is_hashed_by_fields<T>());
    T reused{};
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        const auto value = Filler{forage::Random{seed}}.make<T>();
        const detail::PackedState bits = detail::packed(value);
        CHECK((detail::packed(reused) == bits) == (reused == value));

        std::vector<std::byte> stored(bits.data(), bits.data() + bits.size());
        stored.resize(bits.size() + detail::read_ahead, std::byte{0xff});
        CHECK(bits.is_at(stored.data()));
        CHECK(detail::hash_packed(stored.data(), bits.size()) == detail::hash_packed(bits.data(), bits.size()));
        CHECK(detail::unpack(stored.data(), reused) == bits.size());
        CHECK(bool{reused == value});
        CHECK(bool{detail::packed(reused) == bits});
    }
}

TEST_CASE("equal values that differ in memory share their bits") {
    CHECK(bool{detail::packed(0.0) == detail::packed(-0.0)});
    using Words = std::unordered_set<std::string>;
    CHECK(bool{detail::packed(Words{"a", "b", "c"}) == detail::packed(Words{{"c", "b", "a"}, 100})});
}

TEST_CASE("an unordered container comes back in an order that depends on its value alone") {
    const auto bits = detail::packed(std::unordered_set{5, 18, 31, 2, 44});
    std::unordered_set<int> fresh;
    std::unordered_set<int> used(1000);
    detail::unpack(bits.data(), fresh);
    detail::unpack(bits.data(), used);
    CHECK(std::ranges::equal(fresh, used));
}

TEST_CASE("small numbers and pictures take few bytes") {
    CHECK(detail::packed(std::vector{14, 7, 1, 9, 12, 3, 6, 15, 8, 11, 2, 5, 10, 0, 4, 13}).size() <= 10);
    CHECK(detail::packed(std::string(30, '#') + std::string(30, ' ') + "@").size() <= 21);
    CHECK(detail::packed(std::set{1000, 1001, 1003, 1004}).size() <= 4);
}

} // namespace packing_test
