// A double-array trie: a node's child for a symbol is at `base + symbol`, and the children of different nodes
// interleave to fill the gaps. A step is one addition and one 8-byte load, with no population count.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace forage::boggle::detail {

using NodeId = std::uint32_t;

class TrieNode {
public:
    static constexpr std::uint32_t max_base = (1U << 27U) - 1;

    /// A bit for each symbol that has a child.
    [[nodiscard]] std::uint32_t children() const { return children_; }
    [[nodiscard]] NodeId base() const { return packed_ >> base_shift; }
    /// What the word that ends here scores; 0 if none does.
    [[nodiscard]] unsigned points() const { return packed_ & points_mask; }
    [[nodiscard]] bool has_several_spellings() const { return (packed_ & several_bit) != 0; }

    void add_child(unsigned symbol) { children_ |= 1U << symbol; }
    void set_base(NodeId base) { packed_ |= base << base_shift; }
    void add_spelling(unsigned score) { packed_ |= points() == 0 ? score : several_bit; }

private:
    static constexpr std::uint32_t points_mask = 15;
    static constexpr std::uint32_t several_bit = 16;
    static constexpr std::uint32_t base_shift = 5;

    std::uint32_t children_ = 0;
    std::uint32_t packed_ = 0;
};

struct Trie {
    /// Where a step to a missing child leads: a node with no word and no children.
    static constexpr NodeId dead = 0;
    static constexpr NodeId root = 1;

    /// What only listing and pruning need, kept out of the scorer's cache lines.
    struct Links {
        NodeId parent = dead;
        std::uint32_t first_word = 0; ///< The first, in sorted order, at or under the node.
    };

    std::vector<TrieNode> nodes;
    std::vector<Links> links;

    [[nodiscard]] NodeId follow(NodeId node, std::string_view symbols) const {
        for (const char byte : symbols) {
            const auto symbol = static_cast<unsigned char>(byte);
            node = (nodes[node].children() >> symbol & 1U) != 0 ? nodes[node].base() + symbol : dead;
        }
        return node;
    }
};

/// Builds a trie in one pass over sorted words. A node's children are placed once the last of them is known.
class TrieBuilder {
public:
    explicit TrieBuilder(std::size_t expected_nodes) : unplaced_(1), spine_(1) {
        trie_.nodes.reserve(expected_nodes);
        trie_.links.reserve(expected_nodes);
        trie_.nodes.resize(window_);
        trie_.links.resize(window_);
    }

    /// Adds the next word. `symbols` must last until the next call.
    void add(std::string_view symbols, unsigned points) {
        const auto shared = static_cast<std::size_t>(std::ranges::mismatch(symbols, last_word_).in1 - symbols.begin());
        while (spine_.size() > shared + 1) {
            close_last_node();
        }
        for (const char symbol : symbols.substr(shared)) {
            unplaced_[spine_.back()].node.add_child(static_cast<unsigned char>(symbol));
            spine_.push_back(unplaced_.size());
            unplaced_.emplace_back().first_word = words_;
        }
        unplaced_[spine_.back()].node.add_spelling(points);
        last_word_ = symbols;
        ++words_;
    }

    Trie finish() {
        while (!spine_.empty()) {
            close_last_node();
        }
        place(Trie::root, unplaced_.front());
        return std::move(trie_);
    }

private:
    struct Unplaced {
        TrieNode node;
        std::uint32_t first_word = 0;
    };

    void close_last_node() {
        const std::size_t index = spine_.back();
        spine_.pop_back();
        TrieNode& node = unplaced_[index].node;
        if (node.children() == 0) {
            return;
        }
        const NodeId base = reserve_slots(node.children());
        node.set_base(base);
        std::size_t child = index;
        for (std::uint32_t rest = node.children(); rest != 0; rest &= rest - 1) {
            place(base + static_cast<NodeId>(std::countr_zero(rest)), unplaced_[++child]);
        }
        unplaced_.resize(index + 1);
    }

    // The children take the first fit within a sliding window of 64 slots. A mask tries 32 places at once.
    NodeId reserve_slots(std::uint32_t children) {
        const int lowest = std::countr_zero(children);
        const std::uint32_t shape = children >> lowest;
        for (;; ++window_, taken_ >>= 1U) {
            std::uint32_t fits = UINT32_MAX;
            for (std::uint32_t rest = shape; rest != 0; rest &= rest - 1) {
                fits &= static_cast<std::uint32_t>(~taken_ >> std::countr_zero(rest));
            }
            if (fits == 0) {
                continue;
            }
            const int offset = std::countr_zero(fits);
            const NodeId base = window_ + static_cast<NodeId>(offset) - static_cast<NodeId>(lowest);
            if (base > TrieNode::max_base) {
                throw std::invalid_argument("the word list has too many different words");
            }
            if (window_ + 64 > trie_.nodes.size()) {
                trie_.nodes.resize(window_ + 1024);
                trie_.links.resize(window_ + 1024);
            }
            taken_ |= std::uint64_t{shape} << offset;
            const int settled = std::countr_one(taken_);
            taken_ >>= settled;
            window_ += static_cast<NodeId>(settled);
            return base;
        }
    }

    void place(NodeId id, const Unplaced& unplaced) {
        trie_.nodes[id] = unplaced.node;
        trie_.links[id].first_word = unplaced.first_word;
        for (std::uint32_t rest = unplaced.node.children(); rest != 0; rest &= rest - 1) {
            trie_.links[unplaced.node.base() + static_cast<NodeId>(std::countr_zero(rest))].parent = id;
        }
    }

    Trie trie_;
    std::vector<Unplaced> unplaced_; // the nodes along the last word, each followed by its finished children
    std::string_view last_word_;
    std::vector<std::size_t> spine_; // where in unplaced_ the nodes along the last word are
    std::uint32_t words_ = 0;
    NodeId window_ = 32;      // slots before this one are settled; it starts where no base is negative
    std::uint64_t taken_ = 0; // a bit for each slot from window_ on
};

} // namespace forage::boggle::detail
