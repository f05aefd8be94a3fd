#include <forage/boggle/model/trie.hpp>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

namespace forage::boggle::detail {

TrieBuilder::TrieBuilder(std::size_t expected_nodes) : unplaced_(1), spine_(1) {
    trie_.nodes.reserve(expected_nodes);
    trie_.links.reserve(expected_nodes);
    trie_.nodes.resize(window_);
    trie_.links.resize(window_);
}

void TrieBuilder::add(std::string_view symbols, unsigned points) {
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

Trie TrieBuilder::finish() {
    while (!spine_.empty()) {
        close_last_node();
    }
    place(Trie::root, unplaced_.front());
    return std::move(trie_);
}

void TrieBuilder::close_last_node() {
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
NodeId TrieBuilder::reserve_slots(std::uint32_t children) {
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

void TrieBuilder::place(NodeId id, const Unplaced& unplaced) {
    trie_.nodes[id] = unplaced.node;
    trie_.links[id].first_word = unplaced.first_word;
    for (std::uint32_t rest = unplaced.node.children(); rest != 0; rest &= rest - 1) {
        trie_.links[unplaced.node.base() + static_cast<NodeId>(std::countr_zero(rest))].parent = id;
    }
}

} // namespace forage::boggle::detail
