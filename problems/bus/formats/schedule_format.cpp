#include <forage/bus/formats.hpp>
#include <forage/bus/formats/expression.hpp>

#include <fmt/core.h>

#include <array>
#include <functional>
#include <memory>
#include <string>

namespace forage::bus {
namespace {

using namespace detail;

constexpr std::size_t max_nesting = 200;
constexpr std::size_t max_height = 1000;

/// These are Python's levels of precedence, the loosest first.
enum class Binding : std::uint8_t {
    conditional,
    disjunction,
    conjunction,
    negation,
    comparison,
    sum,
    product,
    sign,
    power
};

struct Infix {
    std::string_view spelling;
    Evaluator evaluator;
    Binding binding;
    Binding right; // Its right operand binds at least this tightly.
    Relation relation = nullptr;
};

constexpr std::array<Infix, 17> infixes{{
    {"if", evaluate_conditional, Binding::conditional, Binding::disjunction},
    {"or", evaluate_logic<true>, Binding::disjunction, Binding::conjunction},
    {"and", evaluate_logic<false>, Binding::conjunction, Binding::negation},
    {"<", evaluate_chain, Binding::comparison, Binding::sum, is_less},
    {"<=", evaluate_chain, Binding::comparison, Binding::sum, negated<is_greater>},
    {">", evaluate_chain, Binding::comparison, Binding::sum, is_greater},
    {">=", evaluate_chain, Binding::comparison, Binding::sum, negated<is_less>},
    {"==", evaluate_chain, Binding::comparison, Binding::sum, is_equal},
    {"!=", evaluate_chain, Binding::comparison, Binding::sum, negated<is_equal>},
    {"in", evaluate_chain, Binding::comparison, Binding::sum, is_in},
    {"not", evaluate_chain, Binding::comparison, Binding::sum, negated<is_in>},
    {"+", evaluate_arithmetic<'+'>, Binding::sum, Binding::product},
    {"-", evaluate_arithmetic<'-'>, Binding::sum, Binding::product},
    {"*", evaluate_arithmetic<'*'>, Binding::product, Binding::sign},
    {"//", evaluate_arithmetic<'/'>, Binding::product, Binding::sign},
    {"%", evaluate_arithmetic<'%'>, Binding::product, Binding::sign},
    {"**", evaluate_arithmetic<'^'>, Binding::power, Binding::sign},
}};

class Parser {
public:
    explicit Parser(std::string_view written) : tokens_(tokenize(written)) {}

    Expression parse() {
        if (accept("lambda")) {
            if (peek().kind != Token::Kind::name) {
                fail_expecting("a name for the time");
            }
            variable_ = take().spelling;
            expect(":");
        }
        return parse_group("", peek().offset);
    }

private:
    [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
    const Token& take() { return tokens_[peek().kind == Token::Kind::end ? next_ : next_++]; }

    bool accept(std::string_view spelling) {
        const bool found = peek().spelling == spelling;
        if (found) {
            take();
        }
        return found;
    }

    void expect(std::string_view spelling) {
        if (!accept(spelling)) {
            fail_expecting(spelling.empty() ? "an operator" : text::excerpt(spelling));
        }
    }

    [[noreturn]] void fail_expecting(std::string_view wanted) const {
        const std::string found = peek().kind == Token::Kind::end ? "the end" : text::excerpt(peek().spelling);
        throw ExpressionError(peek().offset, fmt::format("expected {}, found {}", wanted, found));
    }

    template <class... Operands>
    static Expression node(Evaluator evaluator, std::size_t offset, Operands... operands) {
        Expression expression{.evaluator = evaluator, .offset = offset};
        (expression.operands.push_back(std::move(operands)), ...);
        return expression;
    }

    /// Checks a finished node's height, and replaces it by its value where that is known.
    Expression finish(Expression expression) {
        for (const Expression& operand : expression.operands) {
            expression.height = std::max(expression.height, operand.height + 1);
        }
        if (expression.height > max_height) {
            throw ExpressionError(expression.offset,
                                  fmt::format("more operators in a row than the limit of {}", max_height));
        }
        if (folding_budget_ > 0 && std::ranges::none_of(expression.operands, std::identity{}, &Expression::evaluator)) {
            try {
                Value value = expression.at(0);
                folding_budget_ -= value.sequence ? std::ssize(value.sequence->items) : 0;
                return {.offset = expression.offset, .constant = std::move(value), .height = expression.height};
            } catch (const ExpressionError&) {
                folding_budget_ -= failure_cost; // It is an error only if it is ever reached.
            }
        }
        return expression;
    }

    /// Reads comma-separated items up to `closer` into `expression`, and tells whether there was a comma.
    bool parse_items(Expression& expression, std::string_view closer) {
        bool has_comma = false;
        while (peek().spelling != closer) {
            expression.operands.push_back(parse_from(Binding::conditional));
            if (!accept(",")) {
                break;
            }
            has_comma = true;
        }
        expect(closer);
        return has_comma;
    }

    /// Parses one value, or a tuple.
    Expression parse_group(std::string_view closer, std::size_t offset) {
        if (closer != ")" && peek().spelling == closer) {
            fail_expecting("a value");
        }
        Expression tuple = node(evaluate_sequence<false>, offset);
        const bool has_comma = parse_items(tuple, closer);
        return has_comma || tuple.operands.empty() ? finish(std::move(tuple)) : std::move(tuple.operands.front());
    }

    [[nodiscard]] const Infix* next_infix(Binding loosest) const {
        const auto* found = std::ranges::find(infixes, peek().spelling, &Infix::spelling);
        return found != infixes.end() && found->binding >= loosest ? found : nullptr;
    }

    Expression parse_from(Binding loosest) {
        if (++nesting_ > max_nesting) {
            throw ExpressionError(peek().offset, fmt::format("nested deeper than the limit of {}", max_nesting));
        }
        Expression left = parse_prefixed(loosest);
        while (const Infix* infix = next_infix(loosest)) {
            if (infix->binding == Binding::comparison) {
                left = parse_chain(std::move(left));
                continue;
            }
            left = node(infix->evaluator, take().offset, std::move(left));
            left.operands.push_back(parse_from(infix->right));
            if (infix->spelling == "if") {
                expect("else");
                left.operands.push_back(parse_from(Binding::conditional));
            }
            left = finish(std::move(left));
        }
        --nesting_;
        return left;
    }

    Expression parse_chain(Expression first) {
        Expression chain = node(evaluate_chain, peek().offset, std::move(first));
        while (const Infix* infix = next_infix(Binding::comparison)) {
            chain.comparisons.emplace_back(infix->relation, take().offset);
            if (infix->spelling == "not") {
                expect("in");
            }
            chain.operands.push_back(parse_from(infix->right));
        }
        return finish(std::move(chain));
    }

    Expression parse_prefixed(Binding loosest) {
        const std::size_t offset = peek().offset;
        if (loosest <= Binding::negation && accept("not")) {
            return finish(node(evaluate_not, offset, parse_from(Binding::negation)));
        }
        if (const bool negative = accept("-"); negative || accept("+")) {
            return finish(node(negative ? &evaluate_sign<true, true> : &evaluate_sign<false, false>, offset,
                               parse_from(Binding::sign)));
        }
        Expression value = parse_atom();
        while (peek().spelling == "[") {
            const std::size_t bracket = take().offset;
            value = finish(node(evaluate_index, bracket, std::move(value), parse_group("]", bracket)));
        }
        return value;
    }

    Expression parse_atom() {
        const Token& token = peek();
        if (token.kind == Token::Kind::number || token.spelling == "True" || token.spelling == "False") {
            return {.offset = take().offset, .constant = {.number = token.spelling == "True" ? 1 : token.number}};
        }
        if (accept(variable_)) {
            return node(evaluate_time, token.offset);
        }
        if (accept("(")) {
            return parse_group(")", token.offset);
        }
        if (accept("[")) {
            Expression list = node(evaluate_sequence<true>, token.offset);
            parse_items(list, "]");
            return finish(std::move(list));
        }
        if (token.spelling == "abs" || token.spelling == "min" || token.spelling == "max") {
            return parse_call(take());
        }
        fail_expecting(token.kind == Token::Kind::name ? fmt::format("a number, {}, abs, min or max", variable_)
                                                       : "a value");
    }

    Expression parse_call(const Token& name) {
        const bool is_absolute = name.spelling == "abs";
        const Evaluator extreme = name.spelling == "min" ? &evaluate_extreme<is_less> : &evaluate_extreme<is_greater>;
        Expression call = node(is_absolute ? &evaluate_sign<true, false> : extreme, name.offset);
        expect("(");
        parse_items(call, ")");
        if (call.operands.empty() || (is_absolute && call.operands.size() != 1)) {
            throw ExpressionError(name.offset,
                                  fmt::format("{} takes {}one value", name.spelling, is_absolute ? "" : "at least "));
        }
        return finish(std::move(call));
    }

    static constexpr std::ptrdiff_t failure_cost = 100'000;

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    std::size_t nesting_ = 0;
    std::string_view variable_ = "t";
    std::ptrdiff_t folding_budget_ = 1'000'000; // It counts list items, so that many of `[0] * 99999` stay small.
};

constexpr std::size_t max_schedule_length = std::size_t{1} << 20U;

Position position_of(const Value& row, const Value& col, std::size_t offset) {
    if (row.sequence || col.sequence) {
        throw ExpressionError(offset, "the row and the column must be numbers");
    }
    return {row.number, col.number};
}

Position evaluate_position(const Expression& expression, Time time) {
    // The usual form needs no tuple on the heap.
    if (expression.evaluator == &evaluate_sequence<false> && expression.operands.size() == 2) {
        const Value row = expression.operands[0].at(time);
        return position_of(row, expression.operands[1].at(time), expression.offset);
    }
    const Value value = expression.at(time);
    const std::size_t count = value.sequence ? value.sequence->items.size() : 1;
    if (count != 2) {
        throw ExpressionError(0, fmt::format("expected the 2 values (row, col), found {}", count));
    }
    return position_of(value.sequence->items[0], value.sequence->items[1], 0);
}

} // namespace

Schedule parse_schedule(std::string_view written, std::string_view source) {
    if (written.size() > max_schedule_length) {
        throw text::InputError(source, fmt::format("longer than the limit of {} bytes", max_schedule_length));
    }
    try {
        return [expression = std::make_shared<const Expression>(Parser{written}.parse()),
                written = std::string{written}, source = std::string{source}](Time time) {
            try {
                return evaluate_position(*expression, time);
            } catch (const ExpressionError& error) {
                throw text::error_at(source, written, error.offset(),
                                     fmt::format("at time {}: {}", time, error.what()));
            }
        };
    } catch (const ExpressionError& error) {
        throw text::error_at(source, written, error.offset(), error.what());
    }
}

} // namespace forage::bus
