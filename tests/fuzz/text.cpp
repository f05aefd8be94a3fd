#include "targets.hpp"

#include <forage/text/nested_lists.hpp>
#include <forage/text/table.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace forage::fuzz {
namespace {

using text::LineReader;

void decode_lines(std::string_view bytes) {
    const text::ReadOptions options{.encoding = std::array{"", "", "utf-16", "shift_jis"}[bytes.size() % 4]};
    std::string whole;
    const bool is_text = accepts([&] { whole = LineReader::from_string(bytes, "file", options).read_rest(); });
    require(whole.find_first_of(std::string_view{"\0\r", 2}) == std::string::npos, "text holds no NUL or CR");

    std::string_view rest = bytes;
    const auto pull = [&](char* buffer, std::size_t size) {
        const std::size_t count = rest.copy(buffer, std::min(size, 1 + bytes.size() % 7));
        rest.remove_prefix(count);
        return count;
    };
    std::string pieces;
    const bool is_text_in_pieces = accepts([&] {
        auto lines = LineReader::from_function(pull, "pipe", options);
        static_cast<void>(lines.peek(3));
        while (const auto line = lines.next()) {
            pieces.append(line->untrimmed).push_back('\n');
        }
    });
    require(!is_text || !is_text_in_pieces || pieces == whole, "a pipe reads as a file does");
}

void split_fields(std::string_view bytes) {
    auto lines = LineReader::from_string(bytes);
    text::RowReader rows{lines};
    while (rows.next()) {
        std::string written;
        for (const std::string_view field : rows.fields()) {
            text::append_field(written, field, rows.separator());
        }
        static_cast<void>(rows.error("a fault", rows.fields().size() / 2));
    }
}

void walk_lists(std::string_view bytes) {
    static_cast<void>(text::looks_like_nested_lists(bytes));
    text::read_nested_lists(bytes, "lists", [&](const text::ListItem& item) {
        require(item.depth <= text::max_list_depth, "lists keep to their depth");
        require(bytes.substr(item.offset).starts_with(item.spelling), "an item is where it says");
    });
}

void read_table(std::string_view bytes) {
    constexpr std::array choices{"", "", "", "", "", "", "2,1", "to,from,cost", "1,2,9", "to=1,cost=km", "from=b"};
    std::vector<text::Column> columns{{.name = "from", .other_names = "source", .weak_names = "a"},
                                      {.name = "to", .other_names = "target", .weak_names = "b"},
                                      {.name = "cost", .is_number = true, .is_optional = true}};
    columns.resize(std::min<std::size_t>(bytes.size() % 9, columns.size()));
    const text::TableOptions options{.skip_rows = bytes.size() % 7 == 6 ? std::optional<std::size_t>{1} : std::nullopt,
                                     .columns = choices[bytes.size() % choices.size()],
                                     .is_batch = has_option(bytes, 0)};
    auto lines = LineReader::from_string(bytes);
    text::Table table = bytes.size() % 5 == 4 ? text::Table::csv(lines, columns) : text::Table{lines, columns, options};
    // A table goes on after a bad row, and still comes to an end.
    std::size_t last_line = 0;
    for (bool has_row = true; has_row;) {
        if (!accepts([&] { has_row = table.next(); }) || !has_row) {
            continue;
        }
        require(std::exchange(last_line, table.line_number()) < table.line_number(), "rows come in order");
        for (std::size_t column = 0; column < columns.size(); ++column) {
            require(table.number(column).size() == table[column].size(), "a number changes only its mark");
            static_cast<void>(
                table.error(table.is_quoted(column) ? table.heading(column) : table.role(column), column));
        }
    }
}

const Targets text_targets{{"text-lines", decode_lines},
                           {"text-fields", split_fields},
                           {"text-table", read_table},
                           {"text-lists", walk_lists}};

} // namespace
} // namespace forage::fuzz
