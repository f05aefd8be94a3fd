#include <forage/text/error.hpp>
#include <forage/text/nested_lists.hpp>

#include <doctest/doctest.h>

#include <string>

using namespace forage::text;

namespace {

/// Brackets as their depth, strings in angle brackets, numbers after `#` and constants after `!`.
std::string items_of(std::string_view written) {
    std::string items;
    read_nested_lists(written, "in", [&](const ListItem& item) {
        if (item.kind == ListItem::Kind::open || item.kind == ListItem::Kind::close) {
            items += (item.kind == ListItem::Kind::open ? "+" : "-") + std::to_string(item.depth);
        } else if (item.kind == ListItem::Kind::string) {
            items += '<' + std::string{item.text} + '>';
        } else {
            items += (item.kind == ListItem::Kind::number ? '#' : '!') + std::string{item.text};
        }
    });
    return items;
}

} // namespace

TEST_CASE("JSON and Python spellings give the same items") {
    for (const char* written : {R"([[7,"7"],[]])", "grid = ((7, '7',), # first\n (),);", "# c\n[ [7 , '7'] , [ ] ]"}) {
        CHECK(looks_like_nested_lists(written));
        CHECK(items_of(written) == "+0+1#7<7>-1+1-1-0");
    }
    CHECK(items_of("[-1.5e3, None, true]") == "+0#-1.5e3!None!true-0");
    CHECK(items_of(R"(['\'\n\\', "\u00e9\ud83d\ude00", '\xe9\U0001f600'])") == "+0<'\n\\><é😀><é😀>-0");
    CHECK_FALSE(looks_like_nested_lists("a,[b]"));
    CHECK_FALSE(looks_like_nested_lists(""));
}

TEST_CASE("a reader's error gets the place of its item") {
    const auto refuse_numbers = [](const ListItem& item) {
        if (!item.is_bracket()) {
            throw InputError{"no numbers"};
        }
    };
    CHECK_THROWS_WITH(read_nested_lists("[\n [7]]", "in", refuse_numbers, 3), "in:4:3: no numbers");
}

TEST_CASE("broken lists are refused with their place") {
    const auto refused = [](const std::string& written, const char* message) {
        CHECK_THROWS_WITH_AS(items_of(written), doctest::Contains(message), InputError);
    };
    refused("[[1],\n [2", "in:2:2: this bracket is never closed");
    refused("[1 2]", "in:1:4: expected a comma");
    refused("[1,,2]", "in:1:4: expected a value");
    refused("[1)", "in:1:3: ')' cannot close '['");
    refused("[1] [2]", "in:1:5: unexpected '['");
    refused("[a]", "text needs quotes");
    refused("['a]", "in:1:2: this quote is never closed");
    refused(R"(['\q'])", "unknown escape");
    refused(R"(['\u12'])", "4 hexadecimal digits");
    refused(R"(['\ud83d'])", "not a Unicode character");
    refused("", "expected a list");
    refused(std::string(max_list_depth + 1, '['), "nest deeper");
}
