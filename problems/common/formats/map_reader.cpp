#include <forage/common/formats.hpp>
#include <forage/common/formats/map_reader.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace forage {
namespace common {
namespace {

constexpr auto unknown = static_cast<Terrain>(255);

bool is_one_of(std::string_view symbol, std::string_view symbols) {
    return symbol.size() == 1 && symbols.find(symbol.front()) != std::string_view::npos;
}

/// Unicode's box drawings and blocks are walls too.
bool is_wall(std::string_view symbol) {
    return is_one_of(symbol, "#@OTWotw+-|") || (symbol.size() == 3 && symbol >= "\u2500" && symbol <= "\u259f");
}

} // namespace

Map MapReader::read() {
    known_.fill(unknown);
    is_drawing() ? read_drawing() : read_rows();
    end_map();
    return Map{Grid<Terrain>{rows(), cols(), std::move(cells_)}};
}

// Blanks part the cells where no two cells touch and something else is the floor. Otherwise they are the floor.
bool MapReader::is_drawing() const {
    constexpr std::size_t sample = 64;
    const auto ahead = lines().peek(sample);
    if (ahead.empty() || starts_with_list() || ahead[0].text.find_first_of(",;\"\t") != std::string_view::npos) {
        return false;
    }
    bool is_parted = false;
    bool has_floor = false;
    bool is_even = true;
    for (const text::Line& row : ahead) {
        std::size_t words = 0;
        for (std::string_view rest = row.text; !rest.empty(); ++words) {
            const std::string_view word = text::take_word(rest);
            const bool is_floor = word == "." || text::parse_real(word) || given_cost(word) > 0.0;
            if (!is_floor && !given_cost(word) && word != text::first_character(word)) {
                return true;
            }
            has_floor |= is_floor;
        }
        is_parted |= words > 1;
        const std::size_t width = text::count_characters(text::trim(row.text));
        is_even &= width == (2 * words) - 1 && width == text::count_characters(text::trim(ahead[0].text));
    }
    if (is_parted && is_even && !has_floor) {
        throw text::InputError{lines().source(), ahead[0].number,
                               "the blanks may be floor or may part the cells; write the floor with dots"};
    }
    return !is_parted || !has_floor;
}

// Editors drop the blanks that end a line, so where blanks are the floor, short and empty rows are filled with it.
void MapReader::read_drawing() {
    const std::size_t first_line = lines().line_number() + 1;
    const std::string drawing = lines().read_rest();
    const auto for_each_row = [&](const auto& visit) {
        std::size_t line = first_line;
        for (std::string_view rest = drawing; !rest.empty(); ++line) {
            const std::string_view row = text::take_until('\n', rest);
            try {
                visit(text::trim_end(row), row, line);
            } catch (const text::InputError& error) {
                throw text::InputError{lines().source(), line, error.column(), error.cause()};
            }
        }
    };
    std::size_t width = 0;
    std::size_t last_line = 0;
    bool has_blanks = false;
    bool is_indented = true;
    for_each_row([&](std::string_view cells, std::string_view /*row*/, std::size_t line) {
        if (!cells.empty()) {
            width = std::max(width, text::count_characters(cells));
            last_line = line;
            has_blanks |= cells.find(' ') != std::string_view::npos;
            is_indented &= cells.front() == ' ';
            check_size(width * (line - first_line + 1));
        }
    });
    const auto holds = [&](std::string_view symbol) { return drawing.find(symbol) != std::string::npos; };
    const bool has_other_floor = is_moving_ai() || holds(".") || holds("0") || holds("1");
    const bool is_maze = has_blanks || (!has_other_floor && symbols().empty());
    for_each_row([&](std::string_view cells, std::string_view row, std::size_t line) {
        const std::size_t missing = is_maze ? width - text::count_characters(cells) : 0;
        const bool is_full = row.size() - cells.size() >= missing;
        if (cells.empty() && !(is_maze && (is_full || (rows() > 0 && line < last_line)))) {
            return;
        }
        if (is_indented && has_other_floor) {
            throw text::InputError{"the blanks before every row may be floor or a margin; remove them, or write dots"};
        }
        add_run(cells);
        add_run(std::string(is_full || cells.empty() || !has_other_floor ? missing : 0, ' '));
        end_row();
    });
}

void MapReader::add_run(std::string_view run) {
    if (size() + run.size() > Map::max_cells) {
        check_size(size() + text::count_characters(run));
    }
    const std::size_t first = size();
    while (!run.empty()) {
        run.remove_prefix(add_known(run));
        if (const std::string_view symbol = text::first_character(run); !symbol.empty()) {
            add_symbol(symbol, size() - first + 1);
            run.remove_prefix(symbol.size());
        }
    }
}

/// Adds the leading symbols that need no more than a look-up, which on a plain map is nearly all, and counts them.
std::size_t MapReader::add_known(std::string_view run) {
    std::array<Terrain, 256> chunk;
    const std::size_t most = std::min(run.size(), chunk.size());
    std::size_t count = 0;
#pragma GCC unroll 8
    for (; count < most; ++count) {
        chunk[count] = known_[static_cast<unsigned char>(run[count])];
        if (chunk[count] == unknown) {
            break;
        }
    }
    cells_.insert(cells_.end(), chunk.data(), chunk.data() + count);
    return count;
}

void MapReader::add_cell(std::string_view written) {
    check_size(size() + 1);
    if (written.size() != 1 || add_known(written) == 0) {
        // 01 is more likely two cells than the number 1.
        const auto number = written.find('.') == 1 ? text::parse_real(written) : std::nullopt;
        add_symbol(number == 0.0 ? "0" : number == 1.0 ? "1" : written, 0);
    }
}

void MapReader::add_symbol(std::string_view symbol, std::size_t column) {
    auto* const marks = is_one_of(symbol, "SAsa") ? &starts : is_one_of(symbol, "GEBgeb") ? &goals : nullptr;
    const auto given = given_cost(symbol);
    const Terrain terrain = given == 0.0                ? Terrain::wall
                            : given || marks != nullptr ? Terrain::free
                                                        : terrain_of(symbol, column);
    if (marks != nullptr && marks->size() < 2 && terrain == Terrain::free) {
        marks->push_back(size());
    } else if (symbols().empty() && symbol.size() == 1) {
        known_[static_cast<unsigned char>(symbol.front())] = terrain;
    }
    cells_.push_back(terrain);
    if (!symbols().empty()) {
        costs.push_back(given.value_or(terrain == Terrain::wall ? 0 : 1));
    }
}

Terrain MapReader::terrain_of(std::string_view symbol, std::size_t column) {
    // The first symbol decides on digits, since 0 and O mean opposite things.
    const bool has_digits = has_digits_.value_or(text::parse_real(symbol).has_value());
    has_digits_ = has_digits;
    if (has_digits ? symbol == "0" : is_one_of(symbol, ". ")) {
        return Terrain::free;
    }
    if (has_digits ? symbol == "1" : is_wall(symbol)) {
        return is_moving_ai() && is_one_of(symbol, "Ww") ? Terrain::water : Terrain::wall;
    }
    throw text::InputError({}, 0, column,
                           fmt::format("{} is not a map cell; write {} for a free cell and {} for a wall{}",
                                       text::excerpt(symbol), has_digits ? "0" : "'.'", has_digits ? "1" : "'#'",
                                       has_digits ? advice_on_numbers : advice_on_symbols));
}

} // namespace common

Position parse_position(std::string_view written) {
    std::string_view pair = text::trim(written);
    if ((pair.starts_with('(') && pair.ends_with(')')) || (pair.starts_with('[') && pair.ends_with(']'))) {
        pair = pair.substr(1, pair.size() - 2);
    }
    if (const std::size_t comma = pair.find(','); comma != std::string_view::npos) {
        const auto row = text::parse_integer(pair.substr(0, comma));
        const auto col = text::parse_integer(pair.substr(comma + 1));
        if (row && col) {
            return {*row, *col};
        }
    }
    throw text::InputError(fmt::format("{} is not ROW,COL: two whole numbers, such as 2,1", text::excerpt(written)));
}

Map read_map(text::LineReader& lines) {
    static const common::SymbolCosts no_costs;
    return common::MapReader{lines, no_costs, 0}.read();
}

} // namespace forage
