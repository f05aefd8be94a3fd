#pragma once

// Schedules use this part of Python's expressions. An operation throws std::domain_error where Python would raise,
// and for a tuple or a list in arithmetic or a comparison.

#include <forage/bus/schedule.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

namespace forage::bus::detail {

/// Truth values are the numbers 0 and 1.
struct Value {
    std::int64_t number = 0; ///< In a tuple or a list, it counts the items.
    std::shared_ptr<const std::vector<Value>> items{};

    explicit operator bool() const { return number != 0; }
};

/// The message is made out of line, so that arithmetic stays small enough to inline.
[[noreturn, gnu::noinline]] void refuse(std::string_view cause, auto... values) {
    throw std::domain_error{fmt::format(fmt::runtime(cause), values...)};
}

/// No sum, product or quotient of two numbers overflows this type.
using Wide = __int128_t;

inline Wide number_of(const Value& value) {
    if (value.items) {
        refuse("expected a number, found a tuple or a list");
    }
    return value.number;
}

inline const std::vector<Value>& items_of(const Value& value) {
    if (!value.items) {
        refuse("expected a tuple or a list, found a number");
    }
    return *value.items;
}

inline Value make_number(Wide number) {
    if (number < INT64_MIN || number > INT64_MAX) {
        refuse("overflow past 64 bits");
    }
    return {static_cast<std::int64_t>(number)};
}

template <class Operation>
Value calculate(const Value& left, const Value& right) {
    return make_number(Operation{}(number_of(left), number_of(right)));
}

/// The quotient is rounded down, so the remainder has the sign of the divisor.
template <bool wants_remainder>
Value divide(const Value& left, const Value& right) {
    const Wide dividend = number_of(left);
    if (number_of(right) == 0) {
        refuse("division by zero");
    }
    const Wide cut = right.number == -1 ? -dividend : left.number / right.number; // The least number over -1 traps.
    const Wide rest = dividend - cut * right.number;
    const Wide quotient = rest != 0 && (rest < 0) != (right.number < 0) ? cut - 1 : cut;
    return make_number(wants_remainder ? dividend - quotient * right.number : quotient);
}

inline Value power(const Value& base, const Value& exponent) {
    if (number_of(exponent) < 0) {
        refuse("a negative power");
    }
    const Wide factor = number_of(base);
    const Value root = exponent.number < 2 ? Value{1} : power(base, {exponent.number / 2});
    return make_number(calculate<std::multiplies<>>(root, root).number * (exponent.number % 2 == 1 ? factor : 1));
}

inline Value item_at(const Value& sequence, const Value& index) {
    const std::vector<Value>& items = items_of(sequence);
    const Wide place = number_of(index) + (index.number < 0 ? items.size() : 0);
    if (place < 0 || place >= items.size()) {
        refuse("index {} is out of range for length {}", index.number, items.size());
    }
    return items[static_cast<std::size_t>(place)];
}

template <class Test>
bool compare(const Value& left, const Value& right) {
    return Test{}(number_of(left), number_of(right));
}

template <bool wanted>
bool is_in(const Value& item, const Value& sequence) {
    return (std::ranges::count(items_of(sequence), number_of(item), number_of) != 0) == wanted;
}

/// The offset is the byte of the schedule at which an operation failed.
struct ExpressionError : std::runtime_error {
    ExpressionError(const std::string& cause, std::size_t place) : std::runtime_error{cause}, offset{place} {}

    std::size_t offset;
};

/// A node of the parse tree is a constant unless it has a rule.
struct Expression {
    using Rule = Value (*)(const Expression&, Time);
    using Relation = bool (*)(const Value&, const Value&);

    Rule rule = nullptr;
    std::size_t offset = 0;
    std::vector<Expression> operands{};
    std::vector<Relation> relations{}; ///< A chain has these between its operands.
    Value constant{};
    std::size_t height = 0;

    [[nodiscard, gnu::always_inline]] Value at(Time time) const {
        try {
            return rule != nullptr ? rule(*this, time) : constant;
        } catch (const std::domain_error& error) {
            throw ExpressionError{error.what(), offset};
        }
    }
};

template <Value (*operation)(const Value&, const Value&)>
Value evaluate_both(const Expression& node, Time time) {
    const Value left = node.operands[0].at(time);
    return operation(left, node.operands[1].at(time));
}

inline Value evaluate_chain(const Expression& node, Time time) {
    Value left = node.operands[0].at(time);
    for (std::size_t link = 0; link < node.relations.size(); ++link) {
        Value right = node.operands[link + 1].at(time);
        if (!node.relations[link](left, right)) {
            return {0};
        }
        left = std::move(right);
    }
    return {1};
}

inline Value evaluate_sequence(const Expression& node, Time time) {
    std::vector<Value> items(node.operands.size());
    std::ranges::transform(node.operands, items.begin(), [&](const Expression& operand) { return operand.at(time); });
    return {std::ssize(node.operands), std::make_shared<const std::vector<Value>>(std::move(items))};
}

template <class Beats>
Value evaluate_extreme(const Expression& node, Time time) {
    Value best = node.operands[0].at(time);
    if (node.operands.size() == 1) {
        if (items_of(best).empty()) {
            refuse("min or max of nothing");
        }
        return std::ranges::min(*best.items, compare<Beats>);
    }
    for (const Expression& operand : std::span{node.operands}.subspan(1)) {
        if (Value value = operand.at(time); compare<Beats>(value, best)) {
            best = std::move(value);
        }
    }
    return best;
}

inline Value evaluate_abs(const Expression& node, Time time) {
    const Wide number = number_of(node.operands[0].at(time));
    return make_number(std::max(number, -number));
}

inline Value evaluate_time(const Expression& /*node*/, Time time) { return {time}; }

inline Value evaluate_not(const Expression& node, Time time) { return {node.operands[0].at(time) ? 0 : 1}; }

template <bool is_or>
Value evaluate_logic(const Expression& node, Time time) {
    const Value left = node.operands[0].at(time);
    return static_cast<bool>(left) == is_or ? left : node.operands[1].at(time);
}

inline Value evaluate_conditional(const Expression& node, Time time) {
    return node.operands[node.operands[1].at(time) ? 0 : 2].at(time);
}

} // namespace forage::bus::detail
