#pragma once

// A JSON object is read as a stream of flat records, so that no tree of the file is kept.

#include <forage/text/lines.hpp>

#include <functional>
#include <span>
#include <string>

namespace forage::graph::detail {

/// A member of an object, or an element of a list. Members that are `null` are left out.
struct JsonField {
    enum class Kind : std::uint8_t { string, number, other };

    std::string key; ///< In an object within a record it is such as `data.weight`.
    /// A number is as the file spells it. A list is written as Python's tuple, `(0, 'a')`, and an object as `{...}`.
    std::string text;
    Kind kind = Kind::other;
};

/// These are called as the parts of the outermost object end. The lines are where the parts start.
struct JsonVisitor {
    /// Takes each member of the object. A list or an object comes before its content, with the text `[` or `{`.
    std::function<void(const JsonField& member, std::size_t line)> member;
    /// Takes each element of the list that `member` took last. An element that is no object has no `fields`.
    std::function<void(std::span<const JsonField> fields, bool is_object, std::size_t line)> element;
};

/// Throws `text::InputError` unless the text is one JSON object within the limits.
void read_json_records(text::LineReader& lines, const JsonVisitor& visitor);

} // namespace forage::graph::detail
