#pragma once

// Schedules use this part of Python's expressions.

#include <forage/bus/formats/tokens.hpp>
#include <forage/bus/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace forage::bus::detail {

struct Sequence;

/// A value is an integer, or a tuple or list when `sequence` is set. Truth values are 0 and 1.
struct Value {
    std::int64_t number = 0;
    std::shared_ptr<const Sequence> sequence{};
};

struct Sequence {
    bool is_list = false;
    std::vector<Value> items;
    std::size_t weight = 0; // It counts the items at all depths, which one comparison may have to visit.
};

struct Expression;
using Evaluator = Value (*)(const Expression&, Time);
using Relation = bool (*)(const Value& left, const Value& right, std::size_t offset);

/// A node of the parse tree is a constant unless it has an evaluator.
struct Expression {
    Evaluator evaluator = nullptr;
    std::size_t offset = 0;
    std::vector<Expression> operands{};
    Value constant{};
    std::size_t height = 0;
    std::vector<std::pair<Relation, std::size_t>> comparisons{}; // A chain has these, with their offsets.

    [[nodiscard]] Value at(Time time) const { return evaluator != nullptr ? evaluator(*this, time) : constant; }
};

constexpr std::size_t max_sequence_weight = 100'000;

/// Returns whether it overflowed.
inline bool raise_to_power(std::int64_t base, std::int64_t exponent, std::int64_t& result) {
    for (result = 1; exponent > 0; exponent /= 2) {
        if ((exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) ||
            (exponent > 1 && __builtin_mul_overflow(base, base, &base))) {
            return true;
        }
    }
    return false;
}

/// Rounds down, and gives the remainder the sign of the divisor. Returns whether it overflowed.
inline bool divide_down(std::int64_t left, std::int64_t right, bool wants_remainder, std::int64_t& result) {
    if (right == -1) { // The smallest integer divided by -1 traps, even for its remainder.
        return __builtin_sub_overflow(0, wants_remainder ? 0 : left, &result);
    }
    const std::int64_t remainder = left % right;
    const std::int64_t rounded_up = remainder != 0 && (remainder < 0) != (right < 0) ? 1 : 0;
    result = wants_remainder ? remainder + (rounded_up * right) : (left / right) - rounded_up;
    return false;
}

/// Applies `+ - * %`, or `/` and `^` for Python's `//` and `**`, and refuses what does not give a 64-bit integer.
inline std::int64_t calculate(char operation, std::int64_t left, std::int64_t right, std::size_t offset) {
    if (operation == '^' && right < 0) {
        throw ExpressionError(offset, "a negative power");
    }
    if ((operation == '/' || operation == '%') && right == 0) {
        throw ExpressionError(offset, "division by zero");
    }
    std::int64_t result = 0;
    const bool overflow = operation == '+'   ? __builtin_add_overflow(left, right, &result)
                          : operation == '-' ? __builtin_sub_overflow(left, right, &result)
                          : operation == '*' ? __builtin_mul_overflow(left, right, &result)
                          : operation == '^' ? raise_to_power(left, right, result)
                                             : divide_down(left, right, operation == '%', result);
    if (overflow) {
        throw ExpressionError(offset, "overflow past 64 bits");
    }
    return result;
}

inline Value from_truth(bool truth) { return {.number = truth ? 1 : 0}; }

inline bool is_true(const Value& value) { return value.sequence ? !value.sequence->items.empty() : value.number != 0; }

inline std::string_view kind_of(const Value& value) {
    return !value.sequence ? "a number" : value.sequence->is_list ? "a list" : "a tuple";
}

inline std::int64_t number_of(const Value& value, std::size_t offset) {
    if (value.sequence) {
        throw ExpressionError(offset, fmt::format("expected a number, found {}", kind_of(value)));
    }
    return value.number;
}

inline const std::vector<Value>& items_of(const Value& value, std::size_t offset) {
    if (!value.sequence) {
        throw ExpressionError(offset, "expected a tuple or a list, found a number");
    }
    return value.sequence->items;
}

inline void append_items(Sequence& sequence, std::span<const Value> items, std::size_t offset) {
    for (const Value& item : items) {
        sequence.weight += 1 + (item.sequence ? item.sequence->weight : 0);
        if (sequence.weight > max_sequence_weight) {
            throw ExpressionError(offset, fmt::format("a list longer than the limit of {} items", max_sequence_weight));
        }
        sequence.items.push_back(item);
    }
}

inline Value from_sequence(Sequence sequence) {
    return {.sequence = std::make_shared<const Sequence>(std::move(sequence))};
}

inline bool are_equal(const Value& left, const Value& right) {
    if (!left.sequence || !right.sequence) {
        return !left.sequence && !right.sequence && left.number == right.number;
    }
    return left.sequence->is_list == right.sequence->is_list &&
           std::ranges::equal(left.sequence->items, right.sequence->items, are_equal);
}

inline bool is_less(const Value& left, const Value& right, std::size_t offset) {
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

inline bool is_greater(const Value& one, const Value& other, std::size_t offset) { return is_less(other, one, offset); }

inline bool is_equal(const Value& left, const Value& right, std::size_t /*offset*/) { return are_equal(left, right); }

inline bool is_in(const Value& left, const Value& right, std::size_t offset) {
    return std::ranges::any_of(items_of(right, offset), [&](const Value& item) { return are_equal(left, item); });
}

template <Relation holds>
bool negated(const Value& left, const Value& right, std::size_t offset) {
    return !holds(left, right, offset);
}

inline Value evaluate_chain(const Expression& chain, Time time) {
    Value left = chain.operands.front().at(time);
    for (std::size_t link = 0; link < chain.comparisons.size(); ++link) {
        Value right = chain.operands[link + 1].at(time);
        if (const auto [holds, offset] = chain.comparisons[link]; !holds(left, right, offset)) {
            return from_truth(false);
        }
        left = std::move(right);
    }
    return from_truth(true);
}

template <bool is_list>
Value evaluate_sequence(const Expression& expression, Time time) {
    Sequence sequence{.is_list = is_list, .items = {}};
    sequence.items.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) {
        const Value item = operand.at(time);
        append_items(sequence, {&item, 1}, expression.offset);
    }
    return from_sequence(std::move(sequence));
}

inline Value evaluate_index(const Expression& expression, Time time) {
    const Value indexed = expression.operands[0].at(time);
    const std::int64_t index = number_of(expression.operands[1].at(time), expression.offset);
    const auto& items = items_of(indexed, expression.offset);
    const std::int64_t size = std::ssize(items);
    if (index < -size || index >= size) {
        throw ExpressionError(expression.offset, fmt::format("index {} is out of range for length {}", index, size));
    }
    return items[static_cast<std::size_t>(index < 0 ? index + size : index)];
}

/// One operand holds the values to choose from.
template <Relation beats>
Value evaluate_extreme(const Expression& call, Time time) {
    Value best = call.operands.front().at(time);
    const auto consider = [&](const Value& value) { best = beats(value, best, call.offset) ? value : best; };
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
        consider(operand.at(time));
    }
    return best;
}

/// Joins or repeats sequences; any other arithmetic on them is an error.
inline Value combine_sequences(char operation, const Value& left, const Value& right, std::size_t offset) {
    const Sequence& first = left.sequence ? *left.sequence : *right.sequence;
    Sequence combined{.is_list = first.is_list, .items = {}};
    if (operation == '+' && kind_of(left) == kind_of(right)) {
        append_items(combined, first.items, offset);
        append_items(combined, right.sequence->items, offset);
    } else if (operation == '*' && (!left.sequence || !right.sequence)) {
        for (std::int64_t count = left.sequence ? right.number : left.number; count > 0 && first.weight > 0; --count) {
            append_items(combined, first.items, offset);
        }
    } else {
        throw ExpressionError(offset, fmt::format("cannot calculate with {} and {}", kind_of(left), kind_of(right)));
    }
    return from_sequence(std::move(combined));
}

template <char operation>
Value evaluate_arithmetic(const Expression& expression, Time time) {
    const Value left = expression.operands[0].at(time);
    const Value right = expression.operands[1].at(time);
    if (left.sequence || right.sequence) {
        return combine_sequences(operation, left, right, expression.offset);
    }
    return {.number = calculate(operation, left.number, right.number, expression.offset)};
}

/// `-` flips both signs, `abs` only the negative, and `+` neither.
template <bool flips_negative, bool flips_positive>
Value evaluate_sign(const Expression& expression, Time time) {
    const std::int64_t number = number_of(expression.operands[0].at(time), expression.offset);
    const bool flips = number < 0 ? flips_negative : flips_positive;
    return {.number = flips ? calculate('-', 0, number, expression.offset) : number};
}

inline Value evaluate_time(const Expression& /*variable*/, Time time) { return {.number = time}; }

inline Value evaluate_not(const Expression& negation, Time time) {
    return from_truth(!is_true(negation.operands[0].at(time)));
}

template <bool is_or>
Value evaluate_logic(const Expression& expression, Time time) {
    const Value left = expression.operands[0].at(time);
    return is_true(left) == is_or ? left : expression.operands[1].at(time);
}

inline Value evaluate_conditional(const Expression& expression, Time time) {
    return expression.operands[is_true(expression.operands[1].at(time)) ? 0 : 2].at(time);
}

} // namespace forage::bus::detail
