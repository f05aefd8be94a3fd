#include <forage/mode/codes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

namespace forage::mode::detail {
namespace {

using Window = std::array<Code, 9>;

// This is unrolled and free of branches, so that the compiler can take several cells at once.
inline Code mode_of(const Window& window) {
    constexpr std::size_t centre = 4;
    Code best = window[centre];
    int best_count = 0;
#pragma GCC unroll 9
    for (const Code code : window) {
        best_count += code == best;
    }

#pragma GCC unroll 9
    for (std::size_t first = 0; first < 8; ++first) {
        // Counting onwards is enough: the count is whole where a value first appears, and only there can it win.
        int count = 1;
#pragma GCC unroll 9
        for (std::size_t later = first + 1; later < 9; ++later) {
            count += window[later] == window[first];
        }
        count = window[first] == outside ? 0 : count;
        best = count > best_count ? window[first] : best;
        best_count = count > best_count ? count : best_count;
    }
    return best;
}

// The three rows have one cell of padding at each end.
void write_row(const Code* above, const Code* level, const Code* below, Code* __restrict modes, std::size_t cols) {
    for (std::size_t col = 0; col < cols; ++col) {
        modes[col] = mode_of({above[col], above[col + 1], above[col + 2], level[col], level[col + 1], level[col + 2],
                              below[col], below[col + 1], below[col + 2]});
    }
}

} // namespace

void replace_with_modes(Grid<Code>& codes) {
    if (codes.size() == 0) {
        return;
    }
    // A single row has the same neighbourhoods as a single column, which needs no long buffers.
    const std::size_t cols = codes.rows() == 1 ? 1 : codes.cols();
    const std::size_t rows = codes.size() / cols;
    Code* const cells = &codes[{0, 0}];

    std::vector<Code> above(cols + 2, outside);
    std::vector<Code> level = above;
    std::vector<Code> below = above;
    std::copy_n(cells, cols, below.begin() + 1);
    for (std::size_t row = 0; row < rows; ++row) {
        std::swap(above, level);
        std::swap(level, below);
        if (row + 1 < rows) {
            std::copy_n(cells + ((row + 1) * cols), cols, below.begin() + 1);
        } else {
            std::ranges::fill(below, outside);
        }
        write_row(above.data(), level.data(), below.data(), cells + (row * cols), cols);
    }
}

} // namespace forage::mode::detail
