#include <forage/graph/formats/directions.hpp>

#include <algorithm>

namespace forage::graph::detail {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, Words words) {
    return std::ranges::any_of(words, [&](std::string_view known) { return text::equal_ignoring_case(word, known); });
}

std::string letters_of(std::string_view words) {
    std::string letters = text::to_lower(words);
    std::erase_if(letters, [](char character) { return !text::is_letter(character); });
    return letters;
}

bool mentions(std::string_view letters, Words words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return letters.find(word) != std::string::npos; });
}

/// The shorter words mean a direction only in a column that `is_about_it`.
std::optional<Direction> direction_named(std::string_view word, bool is_about_it) {
    if (is_one_of(word, {"undirected", "mutual", "bidirectional", "two-way", "twoway"}) ||
        (is_about_it && is_one_of(word, {"both", "<->"}))) {
        return Direction::both;
    }
    if (is_one_of(word, {"directed", "one-way", "oneway"}) || (is_about_it && is_one_of(word, {"forward", "->"}))) {
        return Direction::forward;
    }
    return is_about_it && is_one_of(word, {"backward", "reverse", "<-"}) ? std::optional{Direction::backward}
                                                                         : std::nullopt;
}

} // namespace

void StatedDirection::refuse(std::size_t line, const std::string& what) const {
    throw text::InputError{source_, line,
                           what + " may say which way edges go; settle it for all with --directed or --undirected"};
}

void StatedDirection::read_comment(std::string_view comment, std::size_t line, bool above_rows) {
    const std::string letters = is_overruled_ ? "" : letters_of(comment);
    // These are SNAP's words, and KONECT's.
    if (above_rows &&
        (letters == "undirected" || letters.starts_with("undirectedgraph") || comment.starts_with("% sym "))) {
        of_all_ = Direction::both;
    } else if (of_all_ != Direction::both &&
               mentions(letters, {"undirected", "nondirected", "notdirected", "directedfalse", "bidirectional",
                                  "twoway", "bothways", "bothdirections"})) {
        refuse(line, text::excerpt(comment));
    }
}

void StatedDirection::read_header(const text::Table& table) {
    const text::Row& header = table.header();
    for (const std::size_t field : is_overruled_ ? std::vector<std::size_t>{} : table.other_fields()) {
        const std::string heading = field < header.fields.size() ? letters_of(header.fields[field]) : "";
        if (is_one_of(heading, {"oneway", "isoneway", "directed", "isdirected"})) {
            fields_.emplace(field, Question::one_way);
        } else if (mentions(heading, {"twoway", "bothways", "bidirectional", "undirected"})) {
            fields_.emplace(field, Question::two_way);
        } else if (is_one_of(heading, {"direction", "dir"})) {
            fields_.emplace(field, Question::which_way);
        } else if (heading != "reversed" && (mentions(heading, {"reverse", "backward"}) || heading == "rcost")) {
            refuse(header.line, "the column " + text::excerpt(header.fields[field])); // OSMnx's `reversed` is a note.
        } else if (heading.ends_with("type")) {
            fields_.emplace(field, Question::kind);
        }
    }
}

Direction StatedDirection::of_row(const text::Table& table) const {
    std::optional<Direction> stated;
    for (const auto& [field, question] : fields_) {
        const std::string_view cell = field < table.fields().size() ? table.fields()[field] : "";
        std::optional<Direction> said = direction_named(cell, question != Question::kind);
        const bool is_yes = is_one_of(cell, {"true", "yes", "y", "1"});
        if (question <= Question::two_way && (is_yes || is_one_of(cell, {"false", "no", "n", "0"}))) {
            said = is_yes == (question == Question::one_way) ? Direction::forward : Direction::both;
        } else if (question == Question::one_way && cell == "-1") {
            said = Direction::backward; // OpenStreetMap says so.
        }
        if (said ? stated && stated != said : question != Question::kind) {
            refuse(table.line_number(), text::excerpt(cell) + " under " + text::excerpt(table.header().fields[field]));
        }
        stated = said ? said : stated;
    }
    return stated.value_or(of_all_);
}

} // namespace forage::graph::detail
