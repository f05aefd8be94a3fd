#pragma once

#include <forage/graph/search/hierarchy.hpp>

namespace forage::graph::detail {

/// The overlay holds the nodes that have no rank yet, with the edges and shortcuts between them.
class Overlay {
public:
    /// Each edge is a link at both of its ends.
    struct Link {
        Node other;
        Node via;
        Units weight;
        std::uint32_t hops; ///< about how many of the network's edges it stands for
    };
    using Links = std::vector<Link>;

    explicit Overlay(const Rows<Units>& rows) : nodes_(num_vertices(rows)) {
        for (Node node = 0; node < nodes_.size(); ++node) {
            nodes_[node].out.reserve(out_degree(node, rows));
            nodes_[node].in.reserve(in_degree(node, rows));
        }
        for (auto [edge, end] = edges(rows); edge != end; ++edge) {
            if (source(*edge, rows) != target(*edge, rows)) {
                append(source(*edge, rows), {target(*edge, rows), no_node, rows[*edge], 1});
            }
        }
    }

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] const Links& out(Node node) const { return nodes_[node].out; }
    [[nodiscard]] const Links& in(Node node) const { return nodes_[node].in; }

    /// This many edges and shortcuts were ever added.
    [[nodiscard]] std::size_t added() const { return added_; }

    /// A shortcut replaces a dearer edge between the same nodes.
    void add(Node from, const Link& link) {
        Links& links = nodes_[from].out;
        const auto known = std::ranges::find(links, link.other, &Link::other);
        if (known == links.end()) {
            append(from, link);
        } else if (link.weight < known->weight) {
            *known = link;
            *std::ranges::find(nodes_[link.other].in, from, &Link::other) = {from, link.via, link.weight, link.hops};
        }
    }

    /// It returns how many links it looked through.
    std::size_t remove(Node node) {
        std::size_t seen = 0;
        const auto unlink = [&](Links& links) {
            seen += links.size();
            *std::ranges::find(links, node, &Link::other) = links.back();
            links.pop_back();
        };
        for (const Link& link : out(node)) {
            unlink(nodes_[link.other].in);
        }
        for (const Link& link : in(node)) {
            unlink(nodes_[link.other].out);
        }
        nodes_[node] = {};
        return seen;
    }

private:
    struct Ends {
        Links out, in;
    };

    void append(Node from, const Link& link) {
        nodes_[from].out.push_back(link);
        nodes_[link.other].in.push_back({from, link.via, link.weight, link.hops});
        ++added_;
    }

    std::vector<Ends> nodes_;
    std::size_t added_ = 0;
};

} // namespace forage::graph::detail
