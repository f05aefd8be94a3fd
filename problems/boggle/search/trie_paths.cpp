#include <forage/backtrack.hpp>
#include <forage/boggle/search/trie_paths.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace forage::boggle::detail {
namespace {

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
            const Cell first = layout.start().value_or(0);
            for (Cell cell = first; cell < (layout.start() ? first + 1 : layout.size()); ++cell) {
                if ((path.free_symbols[cell] & symbols) != 0) {
                    emit(Move{cell, Trie::root});
                }
            }
        } else if (symbols != 0) {
            const Cell last = path.cells.back();
            unsigned directions = 0;
            for (unsigned direction = 0; direction < 8; ++direction) {
                directions |=
                    static_cast<unsigned>((path.free_symbols[last + layout.steps()[direction]] & symbols) != 0)
                    << direction;
            }
            for (; directions != 0; directions &= directions - 1) {
                emit(Move{last + layout.steps()[static_cast<unsigned>(std::countr_zero(directions))], path.node});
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
        path.free_symbols[move.cell] = layout.first_symbol(move.cell);
        path.cells.pop_back();
    }
};

std::uint32_t bit_of(char symbol) { return 1U << static_cast<unsigned char>(symbol); }

// Each symbol gets a mask of those that follow it somewhere on the board, within a tile or from one to the next.
std::array<std::uint32_t, symbol_count> followers_on(const Layout& layout) {
    std::array<std::uint32_t, symbol_count> followers{};
    for (Cell cell = 0; cell < layout.size(); ++cell) {
        std::string_view symbols = layout.symbols(cell);
        for (; symbols.size() > 1; symbols.remove_prefix(1)) {
            followers[static_cast<unsigned char>(symbols[0])] |= bit_of(symbols[1]);
        }
        for (const char last : symbols) {
            for (const Cell step : layout.steps()) {
                followers[static_cast<unsigned char>(last)] |= layout.first_symbol(cell + step);
            }
        }
    }
    return followers;
}

} // namespace

const std::vector<WordProgress::Find>& WordProgress::find_all(const Layout& layout, SearchSeries& searches) {
    marks_.resize(trie_->nodes.size());
    for (const NodeId node : touched_) {
        marks_[node] = {};
    }
    touched_.clear();
    finds_.clear();
    visits_ = 0;
    board_symbols_ = 0;
    for (unsigned symbol = 0; symbol < symbol_count; ++symbol) {
        board_symbols_ |= layout.supply()[symbol] != 0 ? 1U << symbol : 0;
    }

    const TriePaths paths{layout, *trie_};
    TriePaths::State root{*this, layout.first_symbols()};
    const auto on_word = [&](const TriePaths::State& path) {
        finds_.push_back({path.node, path.cells});
        settle(path.node);
    };
    (void)searches.run([&](const Options& options) { return backtrack(paths, root, on_word, options); });
    return finds_;
}

WordProgress::Mark& WordProgress::touch(NodeId node) {
    if (marks_[node].closed == 0 && !marks_[node].settled) {
        touched_.push_back(node);
    }
    return marks_[node];
}

void WordProgress::settle(NodeId node) {
    touch(node).settled = true;
    close_if_finished(node);
}

void WordProgress::close_if_finished(NodeId node) {
    while (node > Trie::root && open_children(node) == 0 && !is_wanted(node)) {
        const NodeId parent = trie_->links[node].parent;
        touch(parent).closed |= 1U << (node - trie_->nodes[parent].base());
        node = parent;
    }
}

// A word is out if the board has too few of one of its letters, or nowhere has two of them side by side.
void WordProgress::rule_out_words(const Layout& layout) {
    const auto followers = followers_on(layout);
    for (Lexicon::WordId word = 0; word < lexicon_->size(); ++word) {
        const std::string_view symbols = lexicon_->symbols(word);
        auto supply = layout.supply();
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

} // namespace forage::boggle::detail
