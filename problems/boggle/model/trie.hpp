// A double-array trie: a node's child for a symbol is at `base + symbol`, and the children of different nodes
// interleave to fill the gaps. A step is one addition and one 8-byte load, with no population count.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace forage::boggle::detail {

using NodeId = std::uint32_t;

struct TrieNode {
    static constexpr std::uint32_t max_base = (1U << 27U) - 1;

    std::uint32_t children = 0;   ///< It has a bit for each symbol that has a child.
    std::uint32_t points : 4 = 0; ///< The word that ends here scores this; 0 if none does.
    std::uint32_t has_several_spellings : 1 = 0;
    NodeId base : 27 = 0;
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
            node = (nodes[node].children >> symbol & 1U) != 0 ? nodes[node].base + symbol : dead;
        }
        return node;
    }
};

} // namespace forage::boggle::detail
