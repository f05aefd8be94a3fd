#include <forage/sudoku/search/tutor/pencil_marks.hpp>

namespace forage::sudoku::detail {

PencilMarks::PencilMarks(const Board& board)
    : geometry_{&geometry_of(board.box_size())}, empty_squares_{geometry_->square_count} {
    const auto allowed_in = [this](std::size_t square) {
        const auto [row, column, box] = geometry_->units_of(square);
        return static_cast<Set>(missing_[row] & missing_[column] & missing_[box]);
    };
    missing_.fill(static_cast<Set>(bit_at(geometry_->side) - 1));
    const auto values = board.values();
    for (std::size_t square = 0; square < values.size(); ++square) {
        if (values[square] == 0) {
            continue;
        }
        const Mark given = mark_at(square, values[square] - 1U);
        if ((allowed_in(square) & bit_at(given.digit)) == 0) {
            throw ConflictError{find_conflict(board).value_or(Conflict{})};
        }
        note_filled(given);
    }
    for (std::size_t square = 0; square < values.size(); ++square) {
        digits_[square] = values[square] == 0 ? allowed_in(square) : Set{0};
    }
    for_each_mark([this](Mark mark) {
        for (std::size_t kind = 0; kind < 3; ++kind) {
            places_[geometry_->units_of(mark.square)[kind]][mark.digit] |=
                static_cast<Set>(bit_at(geometry_->places_of(mark.square)[kind]));
        }
    });
}

void PencilMarks::place(Mark mark) {
    for_each_clash(mark, [this](Mark other) { remove(other); });
    remove(mark);
    note_filled(mark);
}

void PencilMarks::remove(Mark mark) {
    digits_[mark.square] &= static_cast<Set>(~bit_at(mark.digit));
    for (std::size_t kind = 0; kind < 3; ++kind) {
        places_[geometry_->units_of(mark.square)[kind]][mark.digit] &=
            static_cast<Set>(~bit_at(geometry_->places_of(mark.square)[kind]));
    }
}

void PencilMarks::note_filled(Mark mark) {
    for (const std::size_t unit : geometry_->units_of(mark.square)) {
        missing_[unit] &= static_cast<Set>(~bit_at(mark.digit));
    }
    filled_[mark.square] = true;
    --empty_squares_;
}

} // namespace forage::sudoku::detail
