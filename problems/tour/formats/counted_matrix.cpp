// The benchmarks for time windows have a count, rows of costs that may wrap, and perhaps a window for each stop.

#include <forage/tour/formats/number_reader.hpp>
#include <forage/tour/formats/readers.hpp>

#include <fmt/core.h>

namespace forage::tour::detail {

Instance read_counted_matrix(text::LineReader& lines) {
    NumberReader numbers{lines};
    Instance instance{numbered_stops(lines, numbers.word("the number of stops"), 0)};
    const std::size_t count = instance.stops.size();
    // A row may go on over several lines, but one that ends within a line shows that a number is missing or spare.
    const auto end_row = [&](std::string_view row, std::size_t length) {
        if (numbers.has_more_in_line()) {
            throw numbers.error(fmt::format(
                "{} has its {} numbers here, but the line goes on; under a count, write inf for an empty cell", row,
                length));
        }
    };
    for (std::size_t from = 0; from < count; ++from) {
        instance.costs.emplace_back(count);
        for (std::size_t to = 0; to < count; ++to) {
            instance.costs[from][to] = numbers.cost(instance, from, to);
        }
        end_row(fmt::format("the row of stop {}", from), count);
    }
    if (!numbers.has_more()) {
        return instance;
    }
    for (Stop& stop : instance.stops) {
        stop.opens = numbers.number("the opening time of stop " + stop.name);
        stop.closes = numbers.number("the closing time of stop " + stop.name);
        end_row("the window of stop " + stop.name, 2);
        if (stop.closes < stop.opens) {
            throw numbers.error(
                fmt::format("stop {} closes at {}, before it opens at {}", stop.name, stop.closes, stop.opens));
        }
    }
    if (numbers.has_more()) {
        throw numbers.error(fmt::format("{} follows the last window", text::excerpt(numbers.word("its end"))));
    }
    return instance;
}

} // namespace forage::tour::detail
