#pragma once

#include <forage/backtrack.hpp>
#include <forage/boggle/model/lexicon.hpp>
#include <forage/boggle/search/layout.hpp>
#include <forage/search_series.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace forage::boggle::detail {

inline std::uint32_t bit_of(char symbol) { return 1U << static_cast<unsigned char>(symbol); }

// Each symbol gets a mask of those that follow it somewhere on the board, within a tile or from one to the next.
inline std::array<std::uint32_t, symbol_count> followers_on(const Layout& layout) {
    std::array<std::uint32_t, symbol_count> followers{};
    for (Cell cell = 0; cell < layout.first_symbols.size(); ++cell) {
        std::string_view symbols = layout.symbols(cell);
        for (; symbols.size() > 1; symbols.remove_prefix(1)) {
            followers[static_cast<unsigned char>(symbols[0])] |= bit_of(symbols[1]);
        }
        for (const char last : symbols) {
            for (const Cell step : layout.steps) {
                followers[static_cast<unsigned char>(last)] |= layout.first_symbols[cell + step];
            }
        }
    }
    return followers;
}

/// WordProgress holds what one board's search has settled: the words found, and the trie branches with nothing left to
/// find.
class WordProgress {
public:
    explicit WordProgress(const Lexicon& lexicon) : lexicon_(&lexicon), trie_(&lexicon.trie()) {}

    /// Forgets the board before.
    void begin(const Layout& layout) {
        marks_.resize(trie_->nodes.size());
        for (const NodeId node : touched_) {
            marks_[node] = {};
        }
        touched_.clear();
        visits_ = 0;
        board_symbols_ = 0;
        for (unsigned symbol = 0; symbol < symbol_count; ++symbol) {
            board_symbols_ |= layout.supply[symbol] != 0 ? 1U << symbol : 0;
        }
    }

    /// Returns the symbols under `node` that may still lead to a new word.
    [[nodiscard]] std::uint32_t open_children(NodeId node) const {
        return trie_->nodes[node].children & board_symbols_ & ~marks_[node].closed;
    }

    /// Tells whether a word ends at `node` and is neither found nor ruled out.
    [[nodiscard]] bool is_wanted(NodeId node) const { return trie_->nodes[node].points != 0 && !marks_[node].settled; }

    /// Hears of one more path to `node`.
    void visit(NodeId node, const Layout& layout) {
        close_if_finished(node);
        // The look at every word waits until the search has done as much work, so it costs a usual board nothing.
        if (++visits_ == 4 * lexicon_->size()) {
            rule_out_words(layout);
        }
    }

    void settle(NodeId node) {
        touch(node).settled = true;
        close_if_finished(node);
    }

private:
    struct Mark {
        std::uint32_t closed = 0; // It is a mask of children.
        bool settled = false;
    };

    Mark& touch(NodeId node) {
        if (marks_[node].closed == 0 && !marks_[node].settled) {
            touched_.push_back(node);
        }
        return marks_[node];
    }

    void close_if_finished(NodeId node) {
        while (node > Trie::root && open_children(node) == 0 && !is_wanted(node)) {
            const NodeId parent = trie_->links[node].parent;
            touch(parent).closed |= 1U << (node - trie_->nodes[parent].base);
            node = parent;
        }
    }

    // A word is out if the board has too few of one of its letters, or nowhere has two of them side by side.
    void rule_out_words(const Layout& layout) {
        const auto followers = followers_on(layout);
        for (Lexicon::WordId word = 0; word < lexicon_->size(); ++word) {
            const std::string_view symbols = lexicon_->symbols(word);
            auto supply = layout.supply;
            std::uint32_t may_follow = board_symbols_;
            const auto fits = [&](char symbol) {
                const auto index = static_cast<unsigned char>(symbol);
                return (std::exchange(may_follow, followers[index]) & bit_of(symbol)) != 0 && supply[index]-- != 0;
            };
            if (!std::ranges::all_of(symbols, fits)) {
                settle(trie_->follow(Trie::root, symbols));
            }
        }
    }

    const Lexicon* lexicon_;
    const Trie* trie_;
    std::uint32_t board_symbols_ = 0;
    std::size_t visits_ = 0;
    std::vector<Mark> marks_;
    std::vector<NodeId> touched_; // Only these marks need clearing for the next board.
};

// This is WordPaths with one path that changes in place. The state carries the progress made, which no undo takes
// back, and `moves` leaves out the paths that can find nothing new.
struct TriePaths {
    struct Move {
        Cell cell;
        NodeId parent; // The path spelled this node before the move.
    };

    struct State {
        WordProgress& progress;
        std::vector<std::uint32_t> free_symbols; // Each cell has its first symbol, or none while the path uses it.
        NodeId node = Trie::root;
        std::vector<Cell> cells{};
    };

    const Layout& layout;
    const Trie& trie;

    [[nodiscard]] static bool is_goal(const State& path) { return path.progress.is_wanted(path.node); }

    void moves(const State& path, auto&& emit) const {
        const std::uint32_t symbols = path.progress.open_children(path.node);
        if (path.cells.empty()) [[unlikely]] {
            const Cell first = layout.start.value_or(0);
            for (Cell cell = first; cell < (layout.start ? first + 1 : layout.first_symbols.size()); ++cell) {
                if ((path.free_symbols[cell] & symbols) != 0) {
                    emit(Move{cell, Trie::root});
                }
            }
        } else if (symbols != 0) {
            const Cell last = path.cells.back();
            unsigned directions = 0;
            for (unsigned direction = 0; direction < 8; ++direction) {
                directions |= static_cast<unsigned>((path.free_symbols[last + layout.steps[direction]] & symbols) != 0)
                              << direction;
            }
            for (; directions != 0; directions &= directions - 1) {
                emit(Move{last + layout.steps[static_cast<unsigned>(std::countr_zero(directions))], path.node});
            }
        }
    }

    void apply(State& path, Move move) const {
        path.node = trie.follow(move.parent, layout.symbols(move.cell));
        path.free_symbols[move.cell] = 0;
        path.cells.push_back(move.cell);
        path.progress.visit(path.node, layout);
    }

    void undo(State& path, Move move) const {
        path.node = move.parent;
        path.free_symbols[move.cell] = layout.first_symbols[move.cell];
        path.cells.pop_back();
    }
};

/// Calls `on_word(node, cells)` once for each word on the board.
void trace_words(const Layout& layout, const Trie& trie, WordProgress& progress, SearchSeries& searches,
                 auto&& on_word) {
    progress.begin(layout);
    TriePaths::State root{progress, layout.first_symbols};
    const auto on_goal = [&](const TriePaths::State& path) {
        on_word(path.node, path.cells);
        progress.settle(path.node);
    };
    (void)searches.run([&](const Options& left) { return backtrack(TriePaths{layout, trie}, root, on_goal, left); });
}

} // namespace forage::boggle::detail
