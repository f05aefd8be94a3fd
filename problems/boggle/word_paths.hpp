#pragma once

#include <forage/boggle/board.hpp>
#include <forage/boggle/dictionary.hpp>
#include <forage/common/position.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace forage::boggle {

/// Boggle as a search. A state is a path of cells, and a step adds a neighbouring cell while some word begins so.
///
///     const WordPaths paths{board, dictionary};
///     forage::enumerate_goals(paths, [&](const auto& path) { words.insert(paths.word(path)); });
struct WordPaths {
    using State = std::vector<Position>;
    static constexpr bool is_tree = true; ///< There is one way to each path.

    Board board;
    Dictionary dictionary;
    std::optional<Position> from{}; ///< With one, every path starts at this cell.

    /// Throws std::out_of_range if `from` is off the board.
    void starts(auto&& emit) const {
        board.require_cell(from);
        for (std::size_t index = 0; index < board.tiles().size(); ++index) {
            const Position cell = board.tiles().position(index);
            if (cell == from.value_or(cell) && may_extend({}, cell)) {
                emit(State{cell});
            }
        }
    }

    [[nodiscard]] bool is_goal(const State& path) const { return dictionary.contains(word(path)); }

    void successors(const State& path, auto&& emit) const {
        board.tiles().for_each_neighbour(path.back(), [&](Position cell) {
            if (may_extend(path, cell)) {
                State longer = path;
                longer.push_back(cell);
                emit(longer, 1, board.tiles()[cell]);
            }
        });
    }

    [[nodiscard]] bool may_extend(const State& path, Position cell) const {
        const std::string& tile = board.tiles()[cell];
        return !tile.empty() && std::ranges::count(path, cell) == 0 && dictionary.has_prefix(word(path) + tile);
    }

    [[nodiscard]] std::string word(const State& path) const {
        std::string letters;
        for (const Position cell : path) {
            letters += board.tiles()[cell];
        }
        return letters;
    }

    /// The replay shows a path as its letters and its last cell.
    [[nodiscard]] std::string describe(const State& path) const {
        return word(path) + '\n' + std::to_string(path.back().row) + ',' + std::to_string(path.back().col);
    }
};

} // namespace forage::boggle
