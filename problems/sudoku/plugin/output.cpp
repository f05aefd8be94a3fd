#include <forage/sudoku/plugin/plugin.hpp>

namespace forage::sudoku::detail {

plugin::Option format_option() {
    return {.name = "format",
            .value_name = "NAME",
            .help = "how to write a board; a grid on a terminal and a line elsewhere when left out",
            .choices = {"line", "grid", "csv"}};
}

std::string board_format(const plugin::Invocation& call) {
    return call.has("format") ? call.value("format") : call.is_terminal() ? "grid" : "line";
}

void write_board(plugin::Query& query, std::string_view format, std::string_view name, const SpeltBoard& spelt) {
    const auto& [board, symbols] = spelt;
    if (query.wants_json()) {
        query.json().field(name, to_line(board, symbols));
    } else if (format == "line") {
        query.write(to_line(board, symbols));
        query.write("\n");
    } else if (format == "grid") {
        query.print("{}\n\n", to_grid(board, symbols));
    } else {
        query.print("{}\n", to_csv(board, symbols));
    }
}

plugin::Svg draw_board(const Board& givens, const Board& filled, Symbols symbols) {
    using plugin::Svg;
    constexpr double margin = 16;
    const int size = givens.size();
    const double side = size > 9 ? 40 : 56;
    const auto edge = [side](double squares) { return margin + (squares * side); };
    const bool is_puzzle = filled == givens;
    Svg svg{edge(size) + margin, edge(size) + margin, is_puzzle ? "A Sudoku puzzle" : "A solved Sudoku"};

    for (int row = 0; row < size; ++row) {
        for (int col = 0; col < size; ++col) {
            const bool is_given = givens.at({row, col}) != 0;
            if (is_given && !is_puzzle) { // Shading keeps the givens apart on a printer without colour.
                svg.rectangle({edge(col), edge(row)}, side, side, {.fill = Svg::pale});
            }
            if (const int value = filled.at({row, col}); value != 0) {
                svg.text({edge(col + 0.5), edge(row + 0.5)},
                         std::string(1, symbol_of(static_cast<std::uint8_t>(value), symbols)),
                         {.size = 0.58 * side,
                          .color = is_given ? Svg::ink : Svg::blue,
                          .anchor = Svg::Anchor::middle,
                          .bold = is_given});
            }
        }
    }
    for (int index = 0; index <= size; ++index) {
        const Svg::Style rule{.stroke = Svg::ink, .width = index % givens.box_size() == 0 ? 3 : 0.6};
        svg.line({edge(0), edge(index)}, {edge(size), edge(index)}, rule);
        svg.line({edge(index), edge(0)}, {edge(index), edge(size)}, rule);
    }
    return svg;
}

} // namespace forage::sudoku::detail
