#pragma once

#include <forage/boggle/model/lexicon.hpp>
#include <forage/boggle/search/layout.hpp>
#include <forage/search_series.hpp>

#include <cstdint>
#include <vector>

namespace forage::boggle::detail {

/// WordProgress holds what one board's search has settled: the words found, and the trie branches with nothing left to
/// find.
class WordProgress {
public:
    struct Find {
        NodeId node;
        std::vector<Cell> path;
    };

    explicit WordProgress(const Lexicon& lexicon) : lexicon_(&lexicon), trie_(&lexicon.trie()) {}

    /// Follows the paths that begin a word still wanted, and returns the words that it finds.
    const std::vector<Find>& find_all(const Layout& layout, SearchSeries& searches);

    /// Returns the symbols under `node` that may still lead to a new word.
    [[nodiscard]] std::uint32_t open_children(NodeId node) const {
        return trie_->nodes[node].children() & board_symbols_ & ~marks_[node].closed;
    }

    /// Tells whether a word ends at `node` and is neither found nor ruled out.
    [[nodiscard]] bool is_wanted(NodeId node) const {
        return trie_->nodes[node].points() != 0 && !marks_[node].settled;
    }

    /// Hears of one more path to `node`.
    void visit(NodeId node, const Layout& layout) {
        close_if_finished(node);
        // The look at every word waits until the search has done as much work, so it costs a usual board nothing.
        if (++visits_ == 4 * lexicon_->size()) {
            rule_out_words(layout);
        }
    }

private:
    struct Mark {
        std::uint32_t closed = 0; // It is a mask of children.
        bool settled = false;
    };

    Mark& touch(NodeId node);
    void settle(NodeId node);
    void close_if_finished(NodeId node);
    void rule_out_words(const Layout& layout);

    const Lexicon* lexicon_;
    const Trie* trie_;
    std::uint32_t board_symbols_ = 0;
    std::size_t visits_ = 0;
    std::vector<Mark> marks_;
    std::vector<NodeId> touched_; // Only these marks need clearing for the next board.
    std::vector<Find> finds_;
};

} // namespace forage::boggle::detail
