// A double-array trie: a node's child for a symbol is at `base + symbol`, and the children of different nodes
// interleave to fill the gaps. A step is one addition and one 8-byte load, with no population count.
#pragma once

#include <cstdint>
#include <string_view>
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

} // namespace forage::boggle::detail
