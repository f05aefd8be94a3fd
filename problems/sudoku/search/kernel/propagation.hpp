#pragma once

// Propagation works on a whole board at once. It reasons about triads: the three squares that a box shares with a row
// or a column. The rules cover naked and hidden singles, pointing and claiming, and triples that fill a triad.
// The idea of triads, and their name, come from Tom Dillon's tdoku (https://github.com/t-dillon/tdoku).

#include <forage/sudoku/search/kernel/lanes.hpp>

namespace forage::sudoku::detail {

/// Each triad along an axis has digits that it may hold, and digits that it must.
template <BoxLanes Lanes>
struct Triads {
    Lines<Lanes> may;
    Lines<Lanes> must;
    Lanes in_box; // These digits still have a triad in each box.
};

template <Axis axis, BoxLanes Lanes>
[[gnu::always_inline]] inline Lines<Lanes> triad_candidates(const Squares<Lanes>& squares) {
    Lines<Lanes> digits;
#pragma GCC unroll 3
    for (std::size_t line = 0; line < 3; ++line) {
        digits[line] = along<axis>(squares, line, 0) | along<axis>(squares, line, 1) | along<axis>(squares, line, 2);
    }
    return digits;
}

/// A triad owns its settled squares' digits, and all its candidates if they are only three. They leave the rest of
/// its box and line.
template <Axis axis, BoxLanes Lanes>
[[gnu::always_inline]] inline Lines<Lanes> without_owned(const Lines<Lanes>& candidates, const Lines<Lanes>& settled) {
    Lines<Lanes> owned;
#pragma GCC unroll 3
    for (std::size_t line = 0; line < 3; ++line) {
        owned[line] = candidates[line].template if_at_most<3>(candidates[line], settled[line]);
    }
    Lines<Lanes> left;
#pragma GCC unroll 3
    for (std::size_t line = 0; line < 3; ++line) {
        const Lanes in_line = owned[line].template rotated<axis, 1>() | owned[line].template rotated<axis, 2>();
        left[line] = candidates[line] & ~(owned[(line + 1) % 3] | owned[(line + 2) % 3]) & ~in_line;
    }
    return left;
}

/// A digit takes a different line in each of three boxes, so it keeps a triad only if the other two boxes can share
/// out the other two lines.
template <Axis axis, BoxLanes Lanes>
[[gnu::always_inline]] inline Lines<Lanes> with_band_matching(const Lines<Lanes>& digits) {
    Lines<Lanes> next;
    Lines<Lanes> last;
#pragma GCC unroll 3
    for (std::size_t line = 0; line < 3; ++line) {
        next[line] = digits[line].template rotated<axis, 1>();
        last[line] = digits[line].template rotated<axis, 2>();
    }
    Lines<Lanes> kept;
#pragma GCC unroll 3
    for (std::size_t line = 0; line < 3; ++line) {
        const std::size_t second = (line + 1) % 3;
        const std::size_t third = (line + 2) % 3;
        kept[line] = digits[line] & ((next[second] & last[third]) | (last[second] & next[third]));
    }
    return kept;
}

template <Axis axis, BoxLanes Lanes>
[[gnu::always_inline]] inline Triads<Lanes> deduce_triads(const Squares<Lanes>& squares,
                                                          const Squares<Lanes>& singles) {
    const auto kept = with_band_matching<axis>(without_owned<axis>(triad_candidates<axis>(squares), //
                                                                   triad_candidates<axis>(singles)));
    Triads<Lanes> triads;
#pragma GCC unroll 3
    for (std::size_t line = 0; line < 3; ++line) {
        const Lanes must = kept[line] & ~(kept[(line + 1) % 3] | kept[(line + 2) % 3]);
        triads.must[line] = must;
        triads.may[line] = must.template if_at_most<2>(kept[line], must);
    }
    triads.in_box = kept[0] | kept[1] | kept[2];
    return triads;
}

/// A box is overfull if two digits need one square, or four need one triad. No rule removes a candidate there, and a
/// search could guess elsewhere for minutes. Looking once, after the last pass, is enough.
template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes overfull(const Triads<Lanes>& rows, const Triads<Lanes>& columns) {
    Lanes marks{};
#pragma GCC unroll 3
    for (std::size_t line = 0; line < 3; ++line) {
        marks = marks | rows.must[line].template if_at_most<3>(Lanes{}, rows.must[line]) |
                columns.must[line].template if_at_most<3>(Lanes{}, columns.must[line]);
    }
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
        marks = marks | without_lowest(rows.must[place / 3] & columns.must[place % 3]);
    }
    return marks;
}

/// The rules apply until nothing changes. The result has a bit for each board that met a contradiction.
template <BoxLanes Lanes>
[[gnu::always_inline]] inline unsigned propagate(Squares<Lanes>& squares) {
    for (;;) {
        Squares<Lanes> singles;
#pragma GCC unroll 9
        for (std::size_t place = 0; place < places_in_box; ++place) {
            singles[place] = squares[place].template if_at_most<1>(squares[place], Lanes{});
        }
        const auto rows = deduce_triads<Axis::rows>(squares, singles);
        const auto columns = deduce_triads<Axis::columns>(squares, singles);

        Lanes changes{};
        // Adding one carries past the digits only if the box has all nine.
        Lanes least = ((rows.in_box & columns.in_box) + Lanes::filled(1)) & Lanes::filled(all_digits + 1);
#pragma GCC unroll 9
        for (std::size_t place = 0; place < places_in_box; ++place) {
            const Lanes before = squares[place];
            const Lanes hidden = before & rows.must[place / 3] & columns.must[place % 3];
            const Lanes allowed = before & rows.may[place / 3] & columns.may[place % 3];
            squares[place] = hidden.template if_at_most<0>(allowed, hidden);
            changes = changes | (before ^ squares[place]);
            least = least.smaller(squares[place]);
        }
        const unsigned contradictions = least.boards_with_zero();
        if ((changes.boards_with_any() & ~contradictions) == 0) {
            return contradictions | overfull(rows, columns).boards_with_any();
        }
    }
}

/// The boards that the vectors hold are propagated, and stored in one state or two.
template <BoxLanes Lanes>
[[gnu::always_inline]] inline void settle(Squares<Lanes> squares, State& first, State& last) {
    const unsigned contradictions = propagate(squares);
    Lanes undecided{};
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
        undecided = undecided | without_lowest(squares[place]);
    }
    const unsigned open = undecided.boards_with_any();
#pragma GCC unroll 2
    for (unsigned board = 0; board < Lanes::boards; ++board) {
        State& state = board == 0 ? first : last;
        store_squares(squares, board, state);
        const Verdict alive = (open >> board & 1U) != 0 ? Verdict::open : Verdict::solved;
        state.verdict = (contradictions >> board & 1U) != 0 ? Verdict::contradiction : alive;
    }
}

} // namespace forage::sudoku::detail
