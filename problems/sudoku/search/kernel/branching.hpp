#pragma once

// A guess says "this digit lies in this triad", which settles more than a guess at one square. It is
// made in the band or stack that is closest to having all its triads known, on a digit with two ways left there. This
// rule comes from Tom Dillon's tdoku.

#include <forage/sudoku/search/kernel/propagation.hpp>

namespace forage::sudoku::detail {

template <BoxLanes Lanes>
struct Branches {
    Squares<Lanes> right;
    Squares<Lanes> wrong;
};

/// Every box proposes one guess along an axis, in its own lane.
template <BoxLanes Lanes>
struct ScoredGuesses {
    Lanes ranks;      // The box with the smallest is the best; no two boxes on either axis have the same.
    Lanes digit;      // The guess is on this digit.
    Lanes first_line; // The guess is in the box's first line if these digits allow, else in the second.
};

template <Axis axis, BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes in_any_box(Lanes digits) {
    return digits | digits.template rotated<axis, 1>() | digits.template rotated<axis, 2>();
}

template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes unless_empty(Lanes preferred, Lanes otherwise) {
    return preferred.template if_at_most<0>(otherwise, preferred);
}

template <Axis axis, BoxLanes Lanes>
[[gnu::always_inline]] inline ScoredGuesses<Lanes> score_guesses(const Squares<Lanes>& squares) {
    using Table = std::int16_t[lanes_in_board];
    // The low five bits of a rank break ties.
    static constexpr Table by_bands{0, 1, 2, 0, 3, 4, 5, 3, 6, 7, 8, 6, 0, 1, 2, 0};
    static constexpr Table by_stacks{9, 12, 15, 9, 10, 13, 16, 10, 11, 14, 17, 11, 9, 12, 15, 9};
    constexpr std::int16_t no_guess = 0x7fff;
    constexpr std::int16_t wide_penalty = 2; // A digit with more than two ways counts as two more candidates.

    const auto lines = triad_candidates<axis>(squares);
    const Lanes in_two_or_three = (lines[0] & lines[1]) | ((lines[0] | lines[1]) & lines[2]);
    const Lanes in_three = lines[0] & lines[1] & lines[2];
    const Lanes in_two = in_two_or_three & ~in_three;
    // A digit has exactly two ways through a band when no box leaves it all three lines.
    const Lanes two_ways = in_two & ~in_any_box<axis>(in_three);
    const Lanes digits = unless_empty(two_ways, unless_empty(in_two, in_three));

    const Lanes in_box = lines[0].counts() + lines[1].counts() + lines[2].counts();
    const Lanes in_band = in_box + in_box.template rotated<axis, 1>() + in_box.template rotated<axis, 2>();
    const Lanes penalty = two_ways.template if_at_most<0>(Lanes::filled(wide_penalty), Lanes{});
    const auto order = load_lanes<Lanes>(axis == Axis::rows ? &by_bands : &by_stacks);
    const Lanes ranks = Lanes{(in_band + penalty).bits << 5} | order;
    return {.ranks = digits.template if_at_most<0>(Lanes::filled(no_guess), ranks),
            .digit = digits ^ without_lowest(digits),
            .first_line = lines[0]};
}

template <Axis axis, BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes smallest_along(Lanes lanes) {
    return lanes.smaller(lanes.template rotated<axis, 1>()).smaller(lanes.template rotated<axis, 2>());
}

/// The result has the guessed digit in its line and box. It is empty if the best guess is on the other axis.
template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lines<Lanes> chosen_triad(const ScoredGuesses<Lanes>& guesses, Lanes best_rank) {
    const Lanes digit = (guesses.ranks ^ best_rank).template if_at_most<0>(guesses.digit, Lanes{});
    return {digit & guesses.first_line, digit & ~guesses.first_line, Lanes{}};
}

/// An open board is split on its best guess. There is no jump here for the CPU to mispredict.
template <BoxLanes Lanes>
[[gnu::always_inline]] inline Branches<Lanes> guess(const Squares<Lanes>& squares) {
    const auto row_guesses = score_guesses<Axis::rows>(squares);
    const auto column_guesses = score_guesses<Axis::columns>(squares);
    const Lanes best_rank =
        smallest_along<Axis::columns>(smallest_along<Axis::rows>(row_guesses.ranks.smaller(column_guesses.ranks)));
    const auto rows = chosen_triad(row_guesses, best_rank);
    const auto columns = chosen_triad(column_guesses, best_rank);
    const Lanes digit = rows[0] | rows[1] | columns[0] | columns[1];

    Branches<Lanes> branches;
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
        const Lanes in_triad = rows[place / 3] | columns[place % 3];
        branches.right[place] = squares[place] & ~(digit ^ in_triad);
        branches.wrong[place] = squares[place] & ~in_triad;
    }
    return branches;
}

// These are a kernel's functions, over vectors that hold one board.

template <BoxLanes Lanes>
[[gnu::noinline]] void settle_one(const Squares<Lanes>& squares, State& state) {
    settle(squares, state, state);
}

template <BoxLanes Lanes>
void deduce(State& state) {
    settle_one(load_squares<Lanes>(state), state);
}

template <BoxLanes Lanes>
void split_in_turn(const State& state, State& right, State& wrong) {
    const auto branches = guess(load_squares<Lanes>(state));
    settle_one(branches.right, right);
    settle_one(branches.wrong, wrong);
}

} // namespace forage::sudoku::detail
