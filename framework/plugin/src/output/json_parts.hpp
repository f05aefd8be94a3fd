#pragma once

// These take apart JSON that a `JsonWriter` wrote. They build no tree, so a number keeps its digits.

#include <string>
#include <string_view>

namespace forage::plugin::detail {

/// Removes the next key or value from a list of them, and returns it. It is empty at the end of the list.
std::string_view take_json(std::string_view& list);

/// What lies between the brackets of an array or an object, or between a string's quotes.
inline std::string_view inside(std::string_view json) { return json.substr(1, json.size() - 2); }

std::string unescaped(std::string_view json);

/// The value of one of an object's members, or nothing.
std::string_view find_member(std::string_view members, std::string_view name);

} // namespace forage::plugin::detail
