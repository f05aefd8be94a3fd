#pragma once

// A kernel holds the solver's inner steps. It is compiled once for each instruction set from propagation.hpp and
// branching.hpp.
//
// A state is nine vectors, one for each place in a box. A vector has a 16-bit lane for each box, with a bit for each
// candidate digit, so every step works on all boxes and digits at once. The lanes form a 4x4 matrix of bands by
// stacks; its last row and column repeat the first, so no lane ever needs masking. Moving to the next stack shuffles
// within 64 bits and moving to the next band shuffles whole 64-bit words, which every instruction set does cheaply.
// A 512-bit vector holds two states, and settles both branches of a guess for the price of one.
//
// All kernels do the same arithmetic, so answers and statistics do not depend on the CPU.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace forage::sudoku::detail {

constexpr std::size_t places_in_box = 9;
constexpr std::size_t lanes_in_board = 16;
constexpr std::size_t lanes_in_band = 4;
constexpr std::size_t bytes_in_board = lanes_in_board * sizeof(std::uint16_t);
constexpr std::int16_t all_digits = 0x1ff;

enum class Verdict : std::uint8_t { open, solved, contradiction };

struct alignas(32) State {
    std::array<std::array<std::uint16_t, lanes_in_board>, places_in_box> candidates;
    Verdict verdict;

    bool operator==(const State&) const = default;
};

struct Kernel {
    const char* name;
    /// `deduce` adds what follows from a state's candidates, and sets its verdict.
    void (*deduce)(State& state);
    /// `split` makes a guess in an open state, and deduces what follows if it is right and if it is wrong.
    void (*split)(const State& state, State& right, State& wrong);
};

extern const Kernel portable_kernel;
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;

/// The list has the kernels that this CPU can run, from the portable one to the fastest.
std::span<const Kernel* const> supported_kernels();

} // namespace forage::sudoku::detail
