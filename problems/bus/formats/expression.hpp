#pragma once

// Schedules use this part of Python's expressions. An operation throws std::domain_error where Python would raise.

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
    enum class Kind : std::uint8_t { number, tuple, list };

    std::int64_t number = 0; ///< In a tuple or list, it counts the items at all depths, which a comparison may visit.
    Kind kind = Kind::number;
    std::shared_ptr<const std::vector<Value>> items{};

    explicit operator bool() const { return number != 0; }
    bool operator==(const Value& other) const {
        return kind == other.kind && number == other.number && (!items || *items == *other.items);
    }
};

inline std::string_view kind_of(const Value& value) {
    return !value.items ? "a number" : value.kind == Value::Kind::list ? "a list" : "a tuple";
}

/// The message is made out of line, so that arithmetic stays small enough to inline.
[[noreturn, gnu::noinline]] void refuse(std::string_view cause, auto... values) {
    throw std::domain_error{fmt::format(fmt::runtime(cause), values...)};
}

/// No sum, product or quotient of two numbers overflows this type.
using Wide = __int128_t;

inline Wide number_of(const Value& value) {
    if (value.items) {
        refuse("expected a number, found {}", kind_of(value));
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

inline Value make_sequence(Value::Kind kind, Wide length, const auto& item_at) {
    constexpr std::int64_t most_items = 100'000;
    std::vector<Value> items;
    items.reserve(static_cast<std::size_t>(std::clamp<Wide>(length, 0, most_items)));
    std::int64_t count = 0;
    while (std::ssize(items) < length) {
        const Value& item = items.emplace_back(item_at(items.size()));
        count += 1 + (item.items ? item.number : 0);
        if (count > most_items) {
            refuse("a list longer than the limit of {} items", most_items);
        }
    }
    return {count, kind, std::make_shared<const std::vector<Value>>(std::move(items))};
}

inline Value add(const Value& left, const Value& right) {
    if (!left.items || left.kind != right.kind) {
        return make_number(number_of(left) + number_of(right));
    }
    const std::size_t seam = left.items->size();
    return make_sequence(left.kind, seam + right.items->size(),
                         [&](std::size_t at) { return at < seam ? (*left.items)[at] : (*right.items)[at - seam]; });
}

inline Value subtract(const Value& left, const Value& right) { return make_number(number_of(left) - number_of(right)); }

inline Value multiply(const Value& left, const Value& right) {
    if (!left.items && !right.items) {
        return make_number(number_of(left) * number_of(right));
    }
    const Value& repeated = left.items ? left : right;
    const std::vector<Value>& items = *repeated.items;
    return make_sequence(repeated.kind, number_of(left.items ? right : left) * items.size(),
                         [&](std::size_t at) { return items[at % items.size()]; });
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
    return make_number(multiply(root, root).number * (exponent.number % 2 == 1 ? factor : 1));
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
bool are_ordered(const Value& left, const Value& right) {
    if (left.kind != right.kind) {
        refuse("cannot compare {} with {}", kind_of(left), kind_of(right));
    }
    if (!left.items) {
        return Test{}(left.number, right.number);
    }
    const auto [one, other] = std::ranges::mismatch(*left.items, *right.items);
    if (one == left.items->end() || other == right.items->end()) {
        return Test{}(left.items->size(), right.items->size());
    }
    return are_ordered<Test>(*one, *other);
}

template <bool wanted>
bool are_equal(const Value& left, const Value& right) {
    return (left == right) == wanted;
}

template <bool wanted>
bool is_in(const Value& item, const Value& sequence) {
    return (std::ranges::count(items_of(sequence), item) != 0) == wanted;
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

template <Value::Kind kind>
Value evaluate_sequence(const Expression& node, Time time) {
    return make_sequence(kind, node.operands.size(), [&](std::size_t at) { return node.operands[at].at(time); });
}

inline constexpr Expression::Rule evaluate_tuple = evaluate_sequence<Value::Kind::tuple>;

template <class Beats>
Value evaluate_extreme(const Expression& node, Time time) {
    Value best = node.operands[0].at(time);
    if (node.operands.size() == 1) {
        if (items_of(best).empty()) {
            refuse("min or max of nothing");
        }
        return std::ranges::min(*best.items, are_ordered<Beats>);
    }
    for (const Expression& operand : std::span{node.operands}.subspan(1)) {
        if (Value value = operand.at(time); are_ordered<Beats>(value, best)) {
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
