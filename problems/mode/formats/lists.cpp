#include <forage/mode/formats/table.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>

#include <algorithm>

namespace forage::mode {
namespace {

using ItemKind = text::ListItem::Kind;

// Returns one JSON spelling for all the ways to write a number: 7, +7, 7.0 and 0.7e1. Whole numbers keep every digit.
std::string canonical_number(std::string_view number) {
    const bool negative = number.starts_with('-');
    std::string_view digits = number.substr(negative || number.starts_with('+') ? 1 : 0);
    if (!std::ranges::all_of(digits, text::is_digit)) {
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the list reader has parsed this number.
        const double value = text::parse_real(number).value() + 0.0; // The sum turns -0 into 0.
        return value == std::trunc(value) ? fmt::format("{:.0f}", value) : fmt::format("{}", value);
    }
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    return std::string(negative && digits != "0" ? 1 : 0, '-').append(digits);
}

// Text starts with a quote, so that 7 and "7" differ; anything else is its JSON.
void set_key(std::string& key, const text::ListItem& cell) {
    if (cell.kind == ItemKind::string) {
        key.assign(1, '"').append(text::nfc(cell.text));
    } else if (cell.kind == ItemKind::number) {
        key = canonical_number(cell.text);
    } else {
        key = cell.text == "None" ? "null" : text::to_lower(cell.text);
    }
}

} // namespace

bool holds_lists(text::LineReader& lines) {
    // Comments and `name =` may come before the first bracket.
    std::string start;
    for (const text::Line& line : lines.peek(200)) {
        start.append(text::trim_start(line.text).substr(0, 200)).append("\n");
    }
    return text::looks_like_nested_lists(start);
}

Table read_lists(text::LineReader& lines) {
    const std::size_t first_line = lines.line_number() + 1;
    std::string lists = lines.read_rest();
    CodedCells coded;
    std::string key;
    std::size_t rows = 0;
    std::size_t cols = 0;
    const auto add_item = [&](const text::ListItem& item) {
        if (item.is_bracket() == (item.depth == 2)) {
            throw text::InputError(item.is_bracket() ? "a cell cannot be a list: a grid is a list of lists"
                                                     : "expected a row in brackets: a grid is a list of lists");
        }
        if (!item.is_bracket()) {
            set_key(key, item);
            const bool is_text = item.kind == ItemKind::string;
            coded.add(key, [&] {
                return Value{is_text ? std::string{item.text} : key, std::string{item.spelling}, is_text};
            });
        } else if (item.kind == ItemKind::close && item.depth == 1) {
            const std::size_t length = coded.cells.size() - (rows * cols);
            if (++rows > 1 && length != cols) {
                throw text::InputError(fmt::format("row {} has {} cell{}, but the first row has {}", rows, length,
                                                   length == 1 ? "" : "s", cols));
            }
            cols = length;
        }
    };
    text::read_nested_lists(lists, lines.source(), add_item, first_line);
    if (cols == 0) {
        throw text::InputError(lines.source(), "the grid has no cells");
    }
    return {
        .cells = {rows, cols, std::move(coded.cells)}, .values = std::move(coded.values), .lists = std::move(lists)};
}

// Copies the source with other cells in it, so that its name, brackets, spacing and comments stay.
void write_lists(const Table& table, const Write& write) {
    const std::string_view source = text::trim(table.lists);
    std::string piece;
    std::size_t copied = 0;
    std::size_t cell = 0;
    text::read_nested_lists(source, {}, [&](const text::ListItem& item) {
        if (!item.is_bracket()) {
            piece += source.substr(copied, item.offset - copied);
            piece += table.values[table.cells.cells().at(cell++)].spelling;
            copied = item.offset + item.spelling.size();
        } else if (item.kind == ItemKind::close) {
            write(std::exchange(piece, {}));
        }
    });
    write(std::string{source.substr(copied)} + '\n');
}

} // namespace forage::mode
