#include <forage/bus/formats/expression/expression.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace forage::bus::detail {
namespace {

constexpr std::size_t max_sequence_weight = 100'000;

/// Returns whether it overflowed.
bool raise_to_power(std::int64_t base, std::int64_t exponent, std::int64_t& result) {
    for (result = 1; exponent > 0; exponent /= 2) {
        if ((exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) ||
            (exponent > 1 && __builtin_mul_overflow(base, base, &base))) {
            return true;
        }
    }
    return false;
}

/// Rounds down, and gives the remainder the sign of the divisor. Returns whether it overflowed.
bool divide_down(std::int64_t left, std::int64_t right, bool wants_remainder, std::int64_t& result) {
    if (right == -1) { // The smallest integer divided by -1 traps, even for its remainder.
        return __builtin_sub_overflow(0, wants_remainder ? 0 : left, &result);
    }
    const std::int64_t remainder = left % right;
    const std::int64_t rounded_up = remainder != 0 && (remainder < 0) != (right < 0) ? 1 : 0;
    result = wants_remainder ? remainder + (rounded_up * right) : (left / right) - rounded_up;
    return false;
}

/// Applies Python's `+ - * // % **` to integers, and refuses what does not give a 64-bit integer.
std::int64_t calculate(Operation operation, std::int64_t left, std::int64_t right, std::size_t offset) {
    std::int64_t result = 0;
    bool overflow = false;
    if (operation == Operation::add) {
        overflow = __builtin_add_overflow(left, right, &result);
    } else if (operation == Operation::subtract) {
        overflow = __builtin_sub_overflow(left, right, &result);
    } else if (operation == Operation::multiply) {
        overflow = __builtin_mul_overflow(left, right, &result);
    } else if (operation == Operation::power) {
        if (right < 0) {
            throw ExpressionError(offset, "a negative power");
        }
        overflow = raise_to_power(left, right, result);
    } else {
        if (right == 0) {
            throw ExpressionError(offset, "division by zero");
        }
        overflow = divide_down(left, right, operation == Operation::modulo, result);
    }
    if (overflow) {
        throw ExpressionError(offset, "overflow past 64 bits");
    }
    return result;
}

Value from_truth(bool truth) { return {.number = truth ? 1 : 0}; }

bool is_true(const Value& value) { return value.sequence ? !value.sequence->items.empty() : value.number != 0; }

std::string_view kind_of(const Value& value) {
    return !value.sequence ? "a number" : value.sequence->is_list ? "a list" : "a tuple";
}

std::int64_t number_of(const Value& value, std::size_t offset) {
    if (value.sequence) {
        throw ExpressionError(offset, fmt::format("expected a number, found {}", kind_of(value)));
    }
    return value.number;
}

const std::vector<Value>& items_of(const Value& value, std::size_t offset) {
    if (!value.sequence) {
        throw ExpressionError(offset, "expected a tuple or a list, found a number");
    }
    return value.sequence->items;
}

void append_items(Sequence& sequence, std::span<const Value> items, std::size_t offset) {
    for (const Value& item : items) {
        sequence.weight += 1 + (item.sequence ? item.sequence->weight : 0);
        if (sequence.weight > max_sequence_weight) {
            throw ExpressionError(offset, fmt::format("a list longer than the limit of {} items", max_sequence_weight));
        }
        sequence.items.push_back(item);
    }
}

Value from_sequence(Sequence sequence) { return {.sequence = std::make_shared<const Sequence>(std::move(sequence))}; }

// NOLINTBEGIN(misc-no-recursion): these walk a parse tree and its values, whose height the parser bounds.
bool are_equal(const Value& left, const Value& right) {
    if (!left.sequence || !right.sequence) {
        return !left.sequence && !right.sequence && left.number == right.number;
    }
    return left.sequence->is_list == right.sequence->is_list &&
           std::ranges::equal(left.sequence->items, right.sequence->items, are_equal);
}

bool is_less(const Value& left, const Value& right, std::size_t offset) {
    if (!left.sequence && !right.sequence) {
        return left.number < right.number;
    }
    if (kind_of(left) != kind_of(right)) {
        throw ExpressionError(offset, fmt::format("cannot compare {} with {}", kind_of(left), kind_of(right)));
    }
    const auto& lefts = left.sequence->items;
    const auto& rights = right.sequence->items;
    const auto [one, other] = std::ranges::mismatch(lefts, rights, are_equal);
    return other != rights.end() && (one == lefts.end() || is_less(*one, *other, offset));
}

bool holds(const Expression& comparison, const Value& left, const Value& right) {
    const Operation operation = comparison.operation;
    const std::size_t offset = comparison.offset;
    if (operation == Operation::less || operation == Operation::greater_equal) {
        return is_less(left, right, offset) == (operation == Operation::less);
    }
    if (operation == Operation::greater || operation == Operation::less_equal) {
        return is_less(right, left, offset) == (operation == Operation::greater);
    }
    if (operation == Operation::equal || operation == Operation::not_equal) {
        return are_equal(left, right) == (operation == Operation::equal);
    }
    const auto matches = [&](const Value& item) { return are_equal(left, item); };
    return std::ranges::any_of(items_of(right, offset), matches) == (operation == Operation::in);
}

Value evaluate_chain(const Expression& chain, std::int64_t time) {
    Value left = evaluate(chain.operands.front(), time);
    for (const Expression& comparison : std::span{chain.operands}.subspan(1)) {
        Value right = evaluate(comparison.operands.front(), time);
        if (!holds(comparison, left, right)) {
            return from_truth(false);
        }
        left = std::move(right);
    }
    return from_truth(true);
}

Value evaluate_sequence(const Expression& expression, std::int64_t time) {
    Sequence sequence{.is_list = expression.operation == Operation::list, .items = {}};
    sequence.items.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) {
        const Value item = evaluate(operand, time);
        append_items(sequence, {&item, 1}, expression.offset);
    }
    return from_sequence(std::move(sequence));
}

Value evaluate_index(const Expression& expression, std::int64_t time) {
    const Value indexed = evaluate(expression.operands[0], time);
    const std::int64_t index = number_of(evaluate(expression.operands[1], time), expression.offset);
    const auto& items = items_of(indexed, expression.offset);
    const std::int64_t size = std::ssize(items);
    if (index < -size || index >= size) {
        throw ExpressionError(expression.offset, fmt::format("index {} is out of range for length {}", index, size));
    }
    return items[static_cast<std::size_t>(index < 0 ? index + size : index)];
}

Value evaluate_extreme(const Expression& call, std::int64_t time) {
    Value best = evaluate(call.operands.front(), time);
    const auto consider = [&](const Value& value) {
        if (call.operation == Operation::minimum ? is_less(value, best, call.offset)
                                                 : is_less(best, value, call.offset)) {
            best = value;
        }
    };
    if (call.operands.size() == 1) {
        const Value argument = best;
        const auto& items = items_of(argument, call.offset);
        if (items.empty()) {
            throw ExpressionError(call.offset, "min or max of nothing");
        }
        best = items.front();
        std::ranges::for_each(items, consider);
    }
    for (const Expression& operand : std::span{call.operands}.subspan(1)) {
        consider(evaluate(operand, time));
    }
    return best;
}

/// Joins or repeats sequences; any other arithmetic on them is an error.
Value combine_sequences(const Expression& expression, const Value& left, const Value& right) {
    const std::size_t offset = expression.offset;
    const Sequence& first = left.sequence ? *left.sequence : *right.sequence;
    Sequence combined{.is_list = first.is_list, .items = {}};
    if (expression.operation == Operation::add && kind_of(left) == kind_of(right)) {
        append_items(combined, first.items, offset);
        append_items(combined, right.sequence->items, offset);
    } else if (expression.operation == Operation::multiply && (!left.sequence || !right.sequence)) {
        for (std::int64_t count = left.sequence ? right.number : left.number; count > 0 && first.weight > 0; --count) {
            append_items(combined, first.items, offset);
        }
    } else {
        throw ExpressionError(offset, fmt::format("cannot calculate with {} and {}", kind_of(left), kind_of(right)));
    }
    return from_sequence(std::move(combined));
}

Value evaluate_arithmetic(const Expression& expression, std::int64_t time) {
    const Value left = evaluate(expression.operands[0], time);
    const Value right = evaluate(expression.operands[1], time);
    if (left.sequence || right.sequence) {
        return combine_sequences(expression, left, right);
    }
    return {.number = calculate(expression.operation, left.number, right.number, expression.offset)};
}

Value evaluate_sign(const Expression& expression, std::int64_t time) {
    const std::int64_t number = number_of(evaluate(expression.operands[0], time), expression.offset);
    const bool flips =
        expression.operation == Operation::negate || (expression.operation == Operation::absolute && number < 0);
    return {.number = flips ? calculate(Operation::subtract, 0, number, expression.offset) : number};
}

} // namespace

Value evaluate(const Expression& expression, std::int64_t time) {
    const auto& operands = expression.operands;
    switch (expression.operation) {
    case Operation::constant:
        return expression.constant;
    case Operation::time:
        return {.number = time};
    case Operation::tuple:
    case Operation::list:
        return evaluate_sequence(expression, time);
    case Operation::index:
        return evaluate_index(expression, time);
    case Operation::negate:
    case Operation::affirm:
    case Operation::absolute:
        return evaluate_sign(expression, time);
    case Operation::minimum:
    case Operation::maximum:
        return evaluate_extreme(expression, time);
    case Operation::logical_not:
        return from_truth(!is_true(evaluate(operands[0], time)));
    case Operation::logical_and:
    case Operation::logical_or: {
        const Value left = evaluate(operands[0], time);
        return is_true(left) == (expression.operation == Operation::logical_or) ? left : evaluate(operands[1], time);
    }
    case Operation::conditional:
        return evaluate(operands[is_true(evaluate(operands[1], time)) ? 0 : 2], time);
    case Operation::chain:
        return evaluate_chain(expression, time);
    default:
        return evaluate_arithmetic(expression, time);
    }
}

// NOLINTEND(misc-no-recursion)

} // namespace forage::bus::detail
