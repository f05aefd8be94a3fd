#pragma once

#include <forage/boggle/model/lexicon.hpp>
#include <forage/boggle/problem.hpp>
#include <forage/enumerate.hpp>
#include <forage/search_series.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace forage::boggle::detail {

// The best 5x5 boards have about a tenth as many paths. A board with more repeats itself, and needs pruning.
constexpr std::uint64_t most_small_board_paths = 500'000;

// The paths form a first-child, next-sibling tree: every state has at most those two successors, so expanding one takes
// no loop and no unpredictable branch. `Cells` is an unsigned integer with a bit for each cell.
template <class Cells>
class SmallBoardPaths {
public:
    static constexpr bool is_tree = true;

    // A state is the path over `used`, extended by the lowest of `choices`. Its siblings take the others.
    struct State {
        NodeId base; // of the trie node that `used` spells
        Cells used;
        Cells choices;

        friend bool operator==(const State&, const State&) = default;
    };

    SmallBoardPaths(const Board& board, const Lexicon& lexicon, const std::vector<std::uint64_t>& neighbours,
                    std::vector<std::string>& tails)
        : trie_(&lexicon.trie()), nodes_(trie_->nodes.data()), tails_(&tails) {
        std::array<Cells, symbol_count + 1> cells_of_symbol{};
        const auto& tiles = board.tiles().cells();
        for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
            const std::string& tile = tiles[cell];
            unsigned symbol = tile.size() == 1 ? lexicon.alphabet().single_symbol(tile[0]) : symbol_count;
            if (symbol == symbol_count) {
                symbol = read_unusual_tile(cell, lexicon.encode_tile(tile), tails);
            }
            symbols_[cell] = symbol;
            neighbours_[cell] = static_cast<Cells>(neighbours[cell]);
            cells_of_symbol[symbol] |= only(cell);
        }
        for (std::size_t byte = 0; byte < cells_of_byte_.size(); ++byte) {
            tabulate(cells_of_byte_[byte], &cells_of_symbol[8 * byte]);
        }
    }

    void starts(auto&& emit) const {
        const TrieNode root = nodes_[Trie::root];
        if (const Cells choices = cells_with(root.children); choices != 0) {
            emit(State{root.base, 0, choices});
        }
    }

    [[nodiscard]] bool is_goal(const State& state) const { return nodes_[node_of(state)].points != 0; }

    void successors(const State& state, auto&& emit) const {
        const TrieNode node = nodes_[node_of(state)];
        const auto others = static_cast<Cells>(state.choices & (state.choices - 1));
        const auto used = static_cast<Cells>(state.used | (state.choices ^ others));
        const auto onward = static_cast<Cells>(cells_with(node.children) & neighbours_[last_cell(state)] & ~used);
        prefetch(state.base, others);
        prefetch(node.base, onward);
        emit_if(emit, others != 0, State{state.base, state.used, others});
        emit_if(emit, onward != 0, State{node.base, used, onward});
    }

    [[nodiscard]] NodeId node_of(const State& state) const {
        const unsigned cell = last_cell(state);
        const NodeId node = state.base + symbols_[cell];
        if ((long_tiles_ >> cell & 1U) != 0) [[unlikely]] {
            return trie_->follow(node, (*tails_)[cell]);
        }
        return node;
    }

private:
    static constexpr std::size_t max_cells = std::numeric_limits<Cells>::digits;
    using ByteTable = std::array<Cells, 256>;

    static Cells only(std::size_t cell) { return static_cast<Cells>(Cells{1} << cell); }

    static unsigned last_cell(const State& state) { return static_cast<unsigned>(__builtin_ctzll(state.choices)); }

    // The walk waits on trie nodes more than on anything else. The added top bit spares a test for no choices.
    void prefetch(NodeId base, Cells choices) const {
        __builtin_prefetch(nodes_ + base + symbols_[__builtin_ctzll(choices | only(max_cells - 1))]);
    }

    static void tabulate(ByteTable& table, const Cells* cells_of_bit) {
        table[0] = 0;
#pragma GCC unroll 8
        for (std::size_t bit = 0; bit < 8; ++bit) {
            for (std::size_t below = 0; below < std::size_t{1} << bit; ++below) {
                table[(std::size_t{1} << bit) + below] = table[below] | cells_of_bit[bit];
            }
        }
    }

    unsigned read_unusual_tile(std::size_t cell, const std::string& symbols, std::vector<std::string>& tails) {
        if (symbols.size() > 1) {
            long_tiles_ |= only(cell);
            tails.resize(std::max(tails.size(), max_cells));
            tails[cell].assign(symbols, 1);
        }
        return symbols.empty() ? symbol_count : static_cast<unsigned char>(symbols[0]);
    }

    [[nodiscard]] Cells cells_with(std::uint32_t symbols) const {
        return cells_of_byte_[0][symbols & 255U] | cells_of_byte_[1][symbols >> 8U & 255U] |
               cells_of_byte_[2][symbols >> 16U & 255U] | cells_of_byte_[3][symbols >> 24U];
    }

    const Trie* trie_;
    const TrieNode* nodes_;
    const std::vector<std::string>* tails_; // what follows the first symbol, for the cells in long_tiles_
    Cells long_tiles_ = 0;
    std::array<std::uint32_t, max_cells> symbols_{};
    std::array<Cells, max_cells> neighbours_{};
    std::array<ByteTable, 4> cells_of_byte_; // from each byte of a mask of symbols to the cells that start with them
};

/// Scores boards of up to 64 cells by trying every path that begins a word, with no pruning to pay for.
class SmallBoardScorer {
public:
    explicit SmallBoardScorer(const Lexicon& lexicon) : lexicon_(&lexicon) {}

    /// Sets the score and count. Returns false if the board is too large, or has too many paths, or a limit is met.
    bool try_score(const Board& board, SearchSeries& searches, Score& result) {
        const std::size_t cells = board.tiles().size();
        if (cells > 64) {
            return false;
        }
        learn_shape(board.tiles());
        take_new_stamp();
        if (cells <= 16) {
            return score_with<std::uint16_t>(board, searches, result);
        }
        return cells <= 32 ? score_with<std::uint32_t>(board, searches, result)
                           : score_with<std::uint64_t>(board, searches, result);
    }

private:
    enum class Stamp : std::uint8_t {}; // not a character type, so that storing one aliases nothing else

    template <class Cells>
    bool score_with(const Board& board, SearchSeries& searches, Score& result) {
        const SmallBoardPaths<Cells> paths(board, *lexicon_, neighbours_, tails_);
        const auto on_word = [&paths, &result, lexicon = lexicon_, nodes = lexicon_->trie().nodes.data(),
                              stamps = stamps_.data(), stamp = stamp_](const auto& state) {
            const NodeId id = paths.node_of(state);
            const TrieNode node = nodes[id];
            const auto is_new = static_cast<std::uint64_t>(stamps[id] != stamp);
            stamps[id] = stamp;
            result.score += is_new * node.points;
            result.count += is_new;
            if (node.has_several_spellings) [[unlikely]] {
                result.count += is_new * (lexicon->spelling_count(id) - 1);
            }
        };
        const auto search = [&](const Options& options) { return enumerate_goals(paths, on_word, options); };
        return searches.run(search, most_small_board_paths).complete;
    }

    void take_new_stamp() {
        stamp_ = static_cast<Stamp>(static_cast<std::uint8_t>(static_cast<unsigned>(stamp_) + 1));
        if (stamp_ == Stamp{} || stamps_.empty()) {
            stamps_.assign(lexicon_->trie().nodes.size(), Stamp{});
            stamp_ = Stamp{1};
        }
    }

    void learn_shape(const Grid<std::string>& tiles) {
        if (cols_ == tiles.cols() && neighbours_.size() == tiles.size()) {
            return;
        }
        neighbours_.assign(tiles.size(), 0);
        cols_ = tiles.cols();
        for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
            tiles.for_each_neighbour(tiles.position(cell), [&](Position next) {
                neighbours_[cell] |= std::uint64_t{1} << tiles.index(next);
            });
        }
    }

    const Lexicon* lexicon_;
    std::vector<Stamp> stamps_; // for each trie node, the last board that reached it
    Stamp stamp_{};
    std::vector<std::string> tails_;
    std::size_t cols_ = 0;
    std::vector<std::uint64_t> neighbours_; // for each cell of the last board's shape
};

} // namespace forage::boggle::detail
