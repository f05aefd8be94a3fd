#include <forage/sudoku/search/puzzle.hpp>

#include <vector>

namespace forage::sudoku::detail {
namespace {

constexpr std::array<std::uint16_t, 10> candidates_of_value{all_digits, 1, 2, 4, 8, 16, 32, 64, 128, 256};

constexpr auto value_of_candidates = [] {
    std::array<std::uint8_t, all_digits + 1> values{};
    for (std::uint8_t digit = 1; digit <= 9; ++digit) {
        values[candidates_of_value[digit]] = digit;
    }
    return values;
}();

/// The index in reading order of the square that a lane holds.
constexpr std::size_t square_at(std::size_t place, std::size_t lane) {
    const std::size_t row = (lane / lanes_in_band % 3 * 3) + (place / 3);
    const std::size_t column = (lane % lanes_in_band % 3 * 3) + (place % 3);
    return (row * 9) + column;
}

} // namespace

std::span<const Kernel* const> supported_kernels() {
    static const std::vector<const Kernel*> supported = [] {
        std::vector<const Kernel*> kernels{&portable_kernel};
#ifdef __x86_64__
        __builtin_cpu_init();
        if (__builtin_cpu_supports("avx2")) {
            kernels.push_back(&avx2_kernel);
        }
        if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
            __builtin_cpu_supports("avx512bitalg")) {
            kernels.push_back(&avx512_kernel);
        }
#endif
        return kernels;
    }();
    return supported;
}

Puzzle::Puzzle(const Board& givens, const Kernel& kernel) : kernel_{&kernel} {
    if (givens.size() != 9) {
        throw std::invalid_argument{"a Puzzle is 9x9; other sizes are a SizedPuzzle"};
    }
    const auto values = givens.values();
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < lanes_in_board; ++lane) {
            start_.candidates[place][lane] = candidates_of_value[values[square_at(place, lane)]];
        }
    }
    kernel.deduce(start_);
    // Conflicting givens always end in a contradiction, so sound boards skip the check.
    if (start_.verdict == Verdict::contradiction) {
        require_no_conflict(givens);
    }
}

Board Puzzle::to_board(const State& state) {
    std::array<std::uint8_t, 81> values;
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
#pragma GCC unroll 9
        for (std::size_t box = 0; box < 9; ++box) {
            const std::size_t lane = (box / 3 * lanes_in_band) + (box % 3);
            values[square_at(place, lane)] = value_of_candidates[state.candidates[place][lane] & all_digits];
        }
    }
    return Board{values};
}

} // namespace forage::sudoku::detail
