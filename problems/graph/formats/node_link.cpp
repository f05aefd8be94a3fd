// This is the JSON of NetworkX's `node_link_data`. Its members come in any order, so links wait until the end.

#include <forage/graph/formats/builder.hpp>
#include <forage/graph/formats/json_records.hpp>
#include <forage/graph/formats/readers.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

namespace forage::graph::detail {
namespace {

const JsonField* field_named(std::span<const JsonField> fields, std::string_view key) {
    const auto found = std::ranges::find(fields, key, &JsonField::key);
    return found == fields.end() ? nullptr : &*found;
}

class NodeLinkReader {
public:
    NodeLinkReader(text::LineReader& lines, const ReadOptions& options)
        : lines_{&lines}, builder_{options, lines.source()} {}

    EdgeList read() {
        read_json_records(*lines_, {.member = std::bind_front(&NodeLinkReader::read_member, this),
                                    .element = std::bind_front(&NodeLinkReader::read_element, this)});
        if (!seen_.contains("links")) {
            refuse(0, "there is no list 'links' or 'edges'; only node-link JSON is read");
        }
        for (; !links_.empty(); links_.pop_front()) {
            const Link& link = links_.front();
            const Node from = node_of(link.source, link.line);
            const Node to = node_of(link.target, link.line);
            const bool is_directed = link.is_directed.value_or(is_directed_);
            builder_.add_edge(from, to, link.weight, is_directed ? Direction::forward : Direction::both, link.line);
        }
        return builder_.finish();
    }

private:
    struct End {
        std::string name;
        bool is_number;
    };
    struct Link {
        End source, target;
        EdgeWeight weight{};
        std::optional<bool> is_directed{};
        std::size_t line;
    };

    [[noreturn]] void refuse(std::size_t line, std::string_view cause) const {
        throw text::InputError{lines_->source(), line, cause};
    }

    [[nodiscard]] bool truth_of(const JsonField& field, std::size_t line) const {
        if (field.text != "true" && field.text != "false") {
            refuse(line, "'directed' is true or false, not " + text::excerpt(field.text));
        }
        return field.text == "true";
    }

    void read_member(const JsonField& member, std::size_t line) {
        section_ = member.key == "edges" ? "links" : member.key;
        if (section_ == "directed") {
            is_directed_ = truth_of(member, line);
        } else if (section_ != "nodes" && section_ != "links") {
            return;
        } else if (member.text != "[" || member.kind != JsonField::Kind::other) {
            refuse(line, text::excerpt(member.key) + " must be a list");
        }
        if (!seen_.insert(section_).second) {
            refuse(line, fmt::format("{} repeats what the file has given already", text::excerpt(member.key)));
        }
    }

    void read_element(std::span<const JsonField> fields, bool is_object, std::size_t line) {
        if (!is_object && (section_ == "nodes" || section_ == "links")) {
            refuse(line, fmt::format("each of the {} must be an object", section_));
        }
        if (section_ == "nodes") {
            read_node(fields, line);
        } else if (section_ == "links") {
            read_link(fields, line);
        }
    }

    void read_node(std::span<const JsonField> fields, std::size_t line) {
        const JsonField* id = field_named(fields, "id");
        id = id != nullptr ? id : field_named(fields, "name");
        const std::string name = id != nullptr ? id->text : std::to_string(node_count_);
        if (builder_.find_node(name)) {
            refuse(line, "two nodes have the id " + text::excerpt(name));
        }
        has_number_ids_ = has_number_ids_ || (id != nullptr && text::parse_real(name));
        builder_.add_node(name, line);
        ++node_count_;
    }

    void read_link(std::span<const JsonField> fields, std::size_t line) {
        const auto end = [&](std::string_view key) {
            const JsonField* const field = field_named(fields, key);
            if (field == nullptr) {
                refuse(line, fmt::format("link {} has no '{}'", links_.size() + 1, key));
            }
            return End{field->text, field->kind == JsonField::Kind::number};
        };
        Link link{.source = end("source"), .target = end("target"), .line = line};
        for (const JsonField& field : fields) {
            if (field.key == "directed") {
                link.is_directed = truth_of(field, line);
            } else if (field.key != "source" && field.key != "target") {
                builder_.read_attribute(link.weight, field.key, field.text);
            }
        }
        links_.push_back(std::move(link));
    }

    Node node_of(const End& end, std::size_t line) {
        if (!seen_.contains("nodes")) {
            return end.is_number ? builder_.add_bare_node(end.name, line) : builder_.add_node(end.name, line);
        }
        // D3 and NetworkX 1 give an end as its position among the nodes.
        const bool is_position = end.is_number && !has_number_ids_;
        const auto node = is_position ? text::parse_integer<Node>(end.name) : builder_.find_node(end.name);
        if (!node || *node >= node_count_) {
            refuse(line, fmt::format("the link's end {} is no node's id", text::excerpt(end.name)));
        }
        return *node;
    }

    text::LineReader* lines_;
    Builder builder_;
    std::string section_;
    std::set<std::string, std::less<>> seen_;
    std::deque<Link> links_;
    std::size_t node_count_ = 0;
    bool has_number_ids_ = false;
    bool is_directed_ = false;
};

} // namespace

EdgeList read_node_link(text::LineReader& lines, const ReadOptions& options) {
    return NodeLinkReader{lines, options}.read();
}

} // namespace forage::graph::detail
