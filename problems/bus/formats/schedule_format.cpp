#include <forage/bus/formats.hpp>
#include <forage/bus/formats/expression/expression.hpp>

#include <fmt/core.h>

#include <memory>
#include <string>

namespace forage::bus {
namespace {

constexpr std::size_t max_schedule_length = std::size_t{1} << 20U;

struct ParsedSchedule {
    std::string written;
    std::string source;
    detail::Expression expression;
};

Position position_of(const detail::Value& row, const detail::Value& col, std::size_t offset) {
    if (row.sequence || col.sequence) {
        throw detail::ExpressionError(offset, "the row and the column must be numbers");
    }
    return {row.number, col.number};
}

Position evaluate_position(const detail::Expression& expression, Time time) {
    // The usual form needs no tuple on the heap.
    if (expression.operation == detail::Operation::tuple && expression.operands.size() == 2) {
        const detail::Value row = evaluate(expression.operands[0], time);
        return position_of(row, evaluate(expression.operands[1], time), expression.offset);
    }
    const detail::Value value = evaluate(expression, time);
    const std::size_t count = value.sequence ? value.sequence->items.size() : 1;
    if (count != 2) {
        throw detail::ExpressionError(0, fmt::format("expected the 2 values (row, col), found {}", count));
    }
    return position_of(value.sequence->items[0], value.sequence->items[1], 0);
}

} // namespace

Schedule parse_schedule(std::string_view written, std::string_view source) {
    if (written.size() > max_schedule_length) {
        throw text::InputError(source, fmt::format("longer than the limit of {} bytes", max_schedule_length));
    }
    auto parsed = std::make_shared<ParsedSchedule>(ParsedSchedule{std::string{written}, std::string{source}, {}});
    try {
        parsed->expression = detail::parse_expression(written);
    } catch (const detail::ExpressionError& error) {
        throw text::error_at(source, written, error.offset(), error.what());
    }
    return [parsed](Time time) {
        try {
            return evaluate_position(parsed->expression, time);
        } catch (const detail::ExpressionError& error) {
            throw text::error_at(parsed->source, parsed->written, error.offset(),
                                 fmt::format("at time {}: {}", time, error.what()));
        }
    };
}

} // namespace forage::bus
