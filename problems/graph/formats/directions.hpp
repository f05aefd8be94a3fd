#pragma once

// An edge list has no one way to say which way its edges go. What it plainly says holds, and the rest is an error.

#include <forage/graph/formats/builder.hpp>
#include <forage/text/table.hpp>

namespace forage::graph::detail {

inline std::string letters_of(std::string_view words) {
    std::string letters = text::to_lower(words);
    std::erase_if(letters, std::not_fn(text::is_letter));
    return letters;
}

inline bool mentions(std::string_view letters, Words words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return letters.find(word) != std::string::npos; });
}

[[noreturn]] inline void refuse_direction(const Builder& builder, std::size_t line, const std::string& what) {
    throw builder.error(line, what + " may say which way edges go; settle it for all with --directed or --undirected");
}

/// It returns the way of all edges, which was `usual` so far. Only a comment that is `above_rows` can change that.
inline Direction direction_after(const text::Row& comment, bool above_rows, Direction usual, const Builder& builder) {
    const std::string letters = builder.overrules_directions() ? "" : letters_of(comment.text);
    // These are SNAP's words, and KONECT's.
    if (above_rows &&
        (letters == "undirected" || letters.starts_with("undirectedgraph") || comment.text.starts_with("% sym "))) {
        return Direction::both;
    }
    if (usual != Direction::both && mentions(letters, {"undirected", "nondirected", "notdirected", "directedfalse",
                                                       "bidirectional", "twoway", "bothways", "bothdirections"})) {
        refuse_direction(builder, comment.line, text::excerpt(comment.text));
    }
    return usual;
}

/// What a heading asks: whether an edge goes one way, whether it goes both, which way, or of what kind it is.
enum class Question : std::uint8_t { one_way, two_way, which_way, kind };

inline std::optional<Question> question_in(const text::Row& header, std::size_t field, const Builder& builder) {
    const bool counts = field < header.fields.size() && !builder.overrules_directions();
    const std::string heading = counts ? letters_of(header.fields[field]) : "";
    if (is_one_of(heading, {"oneway", "isoneway", "directed", "isdirected"})) {
        return Question::one_way;
    }
    if (mentions(heading, {"twoway", "bothways", "bidirectional", "undirected"})) {
        return Question::two_way;
    }
    if (is_one_of(heading, {"direction", "dir"})) {
        return Question::which_way;
    }
    // OSMnx's `reversed` is only a note.
    if (heading != "reversed" && (mentions(heading, {"reverse", "backward"}) || heading == "rcost")) {
        refuse_direction(builder, header.line, "the column " + text::excerpt(header.fields[field]));
    }
    return heading.ends_with("type") ? std::optional{Question::kind} : std::nullopt;
}

inline std::optional<Direction> answer_to(Question question, std::string_view cell) {
    const auto named = direction_named(cell, {"directed", "one-way", "oneway"},
                                       {"undirected", "mutual", "bidirectional", "two-way", "twoway"});
    if (named || question == Question::kind) {
        return named;
    }
    const bool is_yes = is_one_of(cell, {"true", "yes", "y", "1"});
    if (question != Question::which_way && (is_yes || is_one_of(cell, {"false", "no", "n", "0"}))) {
        return is_yes == (question == Question::one_way) ? Direction::forward : Direction::both;
    }
    // OpenStreetMap writes -1.
    if (is_one_of(cell, {"backward", "reverse", "<-"}) || (question == Question::one_way && cell == "-1")) {
        return Direction::backward;
    }
    return direction_named(cell, {"forward", "->"}, {"both", "<->"});
}

} // namespace forage::graph::detail
