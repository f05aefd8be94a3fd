#include <forage/tiles/search/pattern_table.hpp>

#include <forage/depths.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace forage::tiles::detail {
namespace {

constexpr unsigned largest_pattern = 6;
constexpr unsigned small_board_cells = 16;

/// The states are the placements of a pattern. Other tiles move for free, so the blank is known only by the region that
/// it can reach.
class PatternSpace {
public:
    struct State {
        std::uint32_t placement : 27;
        std::uint32_t region : 5; ///< A region is named by its lowest cell.
        std::uint32_t cells;      ///< Each tile has `cell_bits`.

        bool operator==(const State&) const = default;
    };

    PatternSpace(Size size, const Pattern& pattern)
        : size_(size), tiles_(static_cast<unsigned>(pattern.size())), placements_(placements_of(size, pattern)),
          all_((1U << size.cells()) - 1) {
        for (unsigned cell = 0; cell < size.cells(); ++cell) {
            has_left_ |= cell % size.cols != 0 ? 1U << cell : 0;
        }
        for (unsigned cell = 0; cell < size.cells(); ++cell) {
            beside_[cell] = around(1U << cell) & all_;
        }
        unsigned weight = 1;
        unsigned placement = 0;
        for (unsigned tile = 0; tile < tiles_; ++tile, weight *= size.cells()) {
            weights_.at(tile) = weight;
            placement += weight * pattern[tile];
            start_.cells |= pattern[tile] << (cell_bits * tile);
        }
        start_.placement = placement & placement_mask;
        if (size.cells() <= small_board_cells) {
            remember_regions();
        }
    }

    [[nodiscard]] State start() const { return start_; }
    [[nodiscard]] std::size_t state_count() const { return placements_ * size_.cells(); }
    [[nodiscard]] std::size_t index(State state) const { return (state.region * placements_) + state.placement; }

    void successors(State state, auto&& emit) const {
        unsigned free = all_;
        for (unsigned tile = 0; tile < tiles_; ++tile) {
            free ^= 1U << cell_at(state, tile);
        }
        const unsigned region = region_of(state.region, free);
        // Listing the moves without a branch first spares a misprediction for each tile.
        std::array<std::uint8_t, (4 * largest_pattern) + 1> moves{};
        unsigned count = 0;
        for (unsigned tile = 0; tile < tiles_; ++tile) {
            const unsigned from = cell_at(state, tile);
            const unsigned targets = beside_[from] & region;
            for (const unsigned to : {from - size_.cols, from - 1, from + 1, from + size_.cols}) {
                moves[count] = static_cast<std::uint8_t>((tile << cell_bits) | (to & cell_mask));
                count += (targets >> (to & cell_mask)) & 1U;
            }
        }
        for (unsigned move = 0; move < count; ++move) {
            const unsigned tile = moves[move] >> cell_bits;
            const unsigned to = moves[move] & cell_mask;
            const unsigned from = cell_at(state, tile);
            const unsigned behind = region_of(from, free ^ (1U << from) ^ (1U << to));
            emit(State{.placement = (state.placement + ((to - from) * weights_[tile])) & placement_mask,
                       .region = static_cast<unsigned>(std::countr_zero(behind)) & cell_mask,
                       .cells = state.cells ^ ((from ^ to) << (cell_bits * tile))});
        }
    }

private:
    static constexpr unsigned cell_bits = 5;
    static constexpr unsigned cell_mask = (1U << cell_bits) - 1;
    static constexpr unsigned placement_mask = ~0U >> cell_bits;

    static unsigned cell_at(State state, unsigned tile) { return (state.cells >> (cell_bits * tile)) & cell_mask; }

    [[nodiscard]] unsigned around(unsigned cells) const {
        return (cells << size_.cols) | (cells >> size_.cols) | ((cells << 1U) & has_left_) |
               ((cells & has_left_) >> 1U);
    }

    [[nodiscard]] unsigned flood(unsigned cell, unsigned free) const {
        unsigned region = 1U << cell;
        for (unsigned before = 0; region != before;) {
            before = region;
            region |= around(region) & free;
        }
        return region;
    }

    [[nodiscard]] unsigned region_of(unsigned cell, unsigned free) const {
        return regions_.empty() ? flood(cell, free) : regions_[(free * small_board_cells) + cell];
    }

    void remember_regions() {
        regions_.resize(std::size_t{all_ + 1} * small_board_cells);
        for (unsigned free = 0; free <= all_; ++free) {
            if (static_cast<unsigned>(std::popcount(free)) + tiles_ == size_.cells()) {
                for (unsigned cell = 0; cell < size_.cells(); ++cell) {
                    regions_[(free * small_board_cells) + cell] = static_cast<std::uint16_t>(flood(cell, free));
                }
            }
        }
    }

    Size size_;
    unsigned tiles_;
    std::size_t placements_;
    unsigned all_;
    unsigned has_left_ = 0;
    State start_{};
    std::array<unsigned, max_cells> beside_{};
    std::array<unsigned, largest_pattern> weights_{};
    std::vector<std::uint16_t> regions_;
};

} // namespace

// Tiles that are near each other get in each other's way, so patterns are compact.
std::vector<Pattern> patterns_for(Size size) {
    if (size == Size{4, 4}) {
        return {{1, 2, 3}, {4, 5, 8, 9, 12, 13}, {6, 7, 10, 11, 14, 15}};
    }
    if (size == Size{5, 5}) {
        return {{1, 2, 5, 6, 7}, {3, 4, 8, 9, 14}, {10, 11, 15, 16, 20}, {12, 17, 21, 22}, {13, 18, 19, 23, 24}};
    }
    const unsigned most = std::min(size.cells() / 2, largest_pattern - (size.cells() > small_board_cells ? 1 : 0));
    std::vector<Pattern> patterns;
    for (unsigned rank = size.cells() - 1; rank > 0; --rank) {
        if (patterns.empty() || patterns.back().size() == most) {
            patterns.emplace_back();
        }
        patterns.back().push_back(size.rows >= size.cols ? rank : (rank % size.rows * size.cols) + (rank / size.rows));
    }
    return patterns;
}

std::size_t placements_of(Size size, const Pattern& pattern) {
    std::size_t placements = 1;
    for (std::size_t tile = 0; tile < pattern.size(); ++tile) {
        placements *= size.cells();
    }
    return placements;
}

PatternTable::PatternTable(Size size, Pattern pattern)
    : size_(size), pattern_(std::move(pattern)), placements_(placements_of(size, pattern_)),
      bytes_(placements_ + sizeof(std::uint64_t)) {}

Outcome PatternTable::build(const Options& options) {
    const PatternSpace space{size_, pattern_};
    std::uint8_t* const moves = bytes_.data();
    const auto keep_least = [moves](PatternSpace::State state, std::size_t steps) {
        // 0 stands for "not reached", and wraps round to the largest value.
        const auto known = static_cast<std::uint8_t>(moves[state.placement] - 1);
        moves[state.placement] = static_cast<std::uint8_t>(std::min<std::size_t>(known + 1U, steps));
    };
    const Enumeration walk = depths(space, keep_least, options);
    moves[space.start().placement] = 0;
    return {walk.status, walk.limit, walk.stats};
}

} // namespace forage::tiles::detail
