#include <forage/bus/formats.hpp>
#include <forage/bus/formats/expression.hpp>

#include <array>
#include <charconv>

namespace forage::bus {
namespace {

using namespace detail;

constexpr std::size_t max_schedule_length = std::size_t{1} << 20U;
constexpr std::size_t max_nesting = 200;
constexpr std::size_t max_height = 1000;

/// These are Python's levels of precedence, the loosest first.
enum class Binding : std::uint8_t { choice, disjunction, conjunction, negation, comparison, sum, product, sign, power };

struct Infix {
    std::string_view spelling;
    Expression::Rule rule;
    Binding binding;
    Binding right; // Its right operand binds at least this tightly.
    Expression::Relation relation = nullptr;
};

constexpr std::array<Infix, 17> infixes{{
    {"if", evaluate_conditional, Binding::choice, Binding::disjunction},
    {"or", evaluate_logic<true>, Binding::disjunction, Binding::conjunction},
    {"and", evaluate_logic<false>, Binding::conjunction, Binding::negation},
    {"<", evaluate_chain, Binding::comparison, Binding::sum, are_ordered<std::less<>>},
    {"<=", evaluate_chain, Binding::comparison, Binding::sum, are_ordered<std::less_equal<>>},
    {">", evaluate_chain, Binding::comparison, Binding::sum, are_ordered<std::greater<>>},
    {">=", evaluate_chain, Binding::comparison, Binding::sum, are_ordered<std::greater_equal<>>},
    {"==", evaluate_chain, Binding::comparison, Binding::sum, are_equal<true>},
    {"!=", evaluate_chain, Binding::comparison, Binding::sum, are_equal<false>},
    {"in", evaluate_chain, Binding::comparison, Binding::sum, is_in<true>},
    {"not", evaluate_chain, Binding::comparison, Binding::sum, is_in<false>},
    {"+", evaluate_both<add>, Binding::sum, Binding::product},
    {"-", evaluate_both<subtract>, Binding::sum, Binding::product},
    {"*", evaluate_both<multiply>, Binding::product, Binding::sign},
    {"//", evaluate_both<divide<false>>, Binding::product, Binding::sign},
    {"%", evaluate_both<divide<true>>, Binding::product, Binding::sign},
    {"**", evaluate_both<power>, Binding::power, Binding::sign},
}};

/// These are the operators that people try, and that a schedule lacks.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> refusals{{
    {"<<", "a shift is not allowed; multiply by a power of 2"},
    {">>", "a shift is not allowed; divide by a power of 2"},
    {"/", "'/' is not allowed; divide whole numbers with '//'"},
    {"^", "'^' is not allowed; write a power with '**'"},
    {"=", "'=' is not allowed; compare with '=='"},
}};

constexpr bool is_in_word(char character) {
    return text::is_letter(character) || text::is_digit(character) || character == '_' || character == '.';
}

/// A token is a word, an operator of two characters, or else one character. It is empty at the end.
std::string_view first_token(std::string_view rest) {
    constexpr std::array<std::string_view, 8> pairs{"**", "//", "<=", ">=", "==", "!=", "<<", ">>"};
    if (std::ranges::count(pairs, rest.substr(0, 2)) != 0) {
        return rest.substr(0, 2);
    }
    const std::string_view word{rest.begin(), std::ranges::find_if_not(rest, is_in_word)};
    return word.empty() ? text::first_character(rest) : word;
}

class Parser {
public:
    Parser(std::string_view written, std::string_view source) : written_{written}, source_{source} { take(); }

    Expression parse() {
        if (accept("lambda")) {
            if (token_.empty() || (!text::is_letter(token_[0]) && token_[0] != '_')) {
                fail_expecting("a name for the time");
            }
            variable_ = token_;
            take();
            expect(":");
        }
        return parse_group("", offset_);
    }

private:
    /// Moves past the token, and returns where it was.
    std::size_t take() {
        const std::string_view rest = text::trim_start(written_.substr(offset_ + token_.size()));
        token_ = first_token(rest);
        return std::exchange(offset_, written_.size() - rest.size());
    }

    bool accept(std::string_view spelling) {
        const bool found = token_ == spelling;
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

    [[noreturn]] void fail(std::size_t offset, std::string_view cause) const {
        throw text::error_at(source_, written_, offset, cause);
    }

    [[noreturn]] void fail_expecting(std::string_view wanted) const {
        for (const auto& [spelling, advice] : refusals) {
            if (token_ == spelling) {
                fail(offset_, advice);
            }
        }
        fail(offset_, fmt::format("expected {}, found {}", wanted, token_.empty() ? "the end" : text::excerpt(token_)));
    }

    /// Adds a node's last operands, checks its height, and replaces it by its value where that is known.
    Expression finish(Expression node, auto... operands) {
        (node.operands.push_back(std::move(operands)), ...);
        for (const Expression& operand : node.operands) {
            node.height = std::max(node.height, operand.height + 1);
        }
        if (node.height > max_height) {
            fail(node.offset, fmt::format("more operators in a row than the limit of {}", max_height));
        }
        if (folding_budget_ > 0 && std::ranges::none_of(node.operands, std::identity{}, &Expression::rule)) {
            try {
                const Value value = node.at(0);
                folding_budget_ -= value.items ? std::ssize(*value.items) : 0;
                return {.offset = node.offset, .constant = value, .height = node.height};
            } catch (const ExpressionError&) {
                folding_budget_ -= failure_cost; // It is an error only if it is ever reached.
            }
        }
        return node;
    }

    /// Reads comma-separated operands up to `closer`, and tells whether one stands alone, with no comma.
    bool parse_items(Expression& node, std::string_view closer) {
        bool has_comma = true;
        while (has_comma && token_ != closer) {
            node.operands.push_back(parse_from(Binding::choice));
            has_comma = accept(",");
        }
        expect(closer);
        return node.operands.size() == 1 && !has_comma;
    }

    /// Parses one value, or a tuple.
    Expression parse_group(std::string_view closer, std::size_t offset) {
        if (closer != ")" && token_ == closer) {
            fail_expecting("a value");
        }
        Expression tuple{evaluate_tuple, offset};
        return parse_items(tuple, closer) ? std::move(tuple.operands[0]) : finish(std::move(tuple));
    }

    [[nodiscard]] const Infix* next_infix(Binding loosest) const {
        const auto* found = std::ranges::find(infixes, token_, &Infix::spelling);
        return found != infixes.end() && found->binding >= loosest ? found : nullptr;
    }

    Expression parse_from(Binding loosest) {
        if (++nesting_ > max_nesting) {
            fail(offset_, fmt::format("nested deeper than the limit of {}", max_nesting));
        }
        Expression left = parse_prefixed(loosest);
        while (const Infix* infix = next_infix(loosest)) {
            Expression node{infix->rule, offset_};
            node.operands.push_back(std::move(left));
            do {
                take();
                if (infix->spelling == "not") {
                    expect("in");
                }
                node.relations.push_back(infix->relation);
                node.operands.push_back(parse_from(infix->right));
            } while (infix->relation != nullptr && (infix = next_infix(Binding::comparison)) != nullptr);
            if (node.rule == evaluate_conditional) {
                expect("else");
                node.operands.push_back(parse_from(Binding::choice));
            }
            left = finish(std::move(node));
        }
        --nesting_;
        return left;
    }

    Expression parse_prefixed(Binding loosest) {
        const std::size_t offset = offset_;
        if (loosest <= Binding::negation && accept("not")) {
            return finish({evaluate_not, offset}, parse_from(Binding::negation));
        }
        if (const Infix* sign = next_infix(Binding::sum); accept("-") || accept("+")) {
            return finish({sign->rule, offset}, Expression{}, parse_from(Binding::sign)); // -x is 0 - x.
        }
        Expression value = parse_atom();
        while (token_ == "[") {
            const std::size_t bracket = take();
            value = finish({evaluate_both<item_at>, bracket}, std::move(value), parse_group("]", bracket));
        }
        return value;
    }

    Expression parse_atom() {
        const std::string_view token = token_;
        if (!token.empty() && text::is_digit(token[0])) {
            const Value number{read_literal()};
            return {.offset = take(), .constant = number};
        }
        if (token == "True" || token == "False") {
            return {.offset = take(), .constant = {token == "True" ? 1 : 0}};
        }
        if (token == variable_) {
            return {evaluate_time, take()};
        }
        if (token == "(") {
            return parse_group(")", take());
        }
        if (token == "[") {
            Expression list{evaluate_sequence<Value::Kind::list>, take()};
            parse_items(list, "]");
            return finish(std::move(list));
        }
        if (token != "abs" && token != "min" && token != "max") {
            const bool is_word = !token.empty() && is_in_word(token[0]);
            fail_expecting(is_word ? fmt::format("a number, {}, abs, min or max", variable_) : "a value");
        }
        const auto extreme = token == "min" ? &evaluate_extreme<std::less<>> : &evaluate_extreme<std::greater<>>;
        Expression call{token == "abs" ? &evaluate_abs : extreme, take()};
        expect("(");
        parse_items(call, ")");
        if (call.operands.empty() || (token == "abs" && call.operands.size() != 1)) {
            fail(call.offset, fmt::format("{} takes {}one value", token, token == "abs" ? "" : "at least "));
        }
        return finish(std::move(call));
    }

    /// Python spells an integer in decimal, or after `0x`, `0o` or `0b`, with single underscores between digits.
    [[nodiscard]] std::int64_t read_literal() const {
        std::string digits = text::to_lower(token_);
        const std::string prefix = digits.substr(0, 2);
        const int base = prefix == "0x" ? 16 : prefix == "0o" ? 8 : prefix == "0b" ? 2 : 10;
        digits.erase(0, base == 10 ? 0 : 2);
        std::erase(digits, '_');
        std::int64_t number = 0;
        const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
        if (token_.ends_with('_') || token_.find("__") != std::string::npos || digits.empty() || *stop != '\0') {
            fail(offset_,
                 text::excerpt(token_) + (*stop == 't' ? " needs a * before the t" : " is not a whole number"));
        }
        if (error != std::errc{}) {
            fail(offset_, text::excerpt(token_) + " does not fit in 64 bits");
        }
        if (base == 10 && digits.starts_with('0') && number != 0) {
            fail(offset_, text::excerpt(token_) + " has a leading zero");
        }
        return number;
    }

    static constexpr std::ptrdiff_t failure_cost = 100'000;

    std::string_view written_, source_;
    std::string_view token_;
    std::size_t offset_ = 0;
    std::size_t nesting_ = 0;
    std::string_view variable_ = "t";
    std::ptrdiff_t folding_budget_ = 1'000'000; // It counts list items, so that many of `[0] * 99999` stay small.
};

Position position_of(std::span<const Value> values) {
    if (values.size() != 2) {
        throw ExpressionError{fmt::format("expected the 2 values (row, col), found {}", values.size()), 0};
    }
    if (values[0].items || values[1].items) {
        throw ExpressionError{"the row and the column must be numbers", 0};
    }
    return {values[0].number, values[1].number};
}

/// The copies of a schedule share one of these.
struct Formula {
    Expression expression;
    std::string written, source;

    [[nodiscard]] Position at(Time time) const {
        try {
            // The usual form needs no tuple on the heap.
            if (expression.rule == evaluate_tuple && expression.operands.size() == 2) {
                return position_of(std::array{expression.operands[0].at(time), expression.operands[1].at(time)});
            }
            const Value value = expression.at(time);
            return position_of(value.items ? std::span{*value.items} : std::span{&value, 1});
        } catch (const ExpressionError& error) {
            throw text::error_at(source, written, error.offset, fmt::format("at time {}: {}", time, error.what()));
        }
    }
};

} // namespace

Schedule parse_schedule(std::string_view written, std::string_view source) {
    if (written.size() > max_schedule_length) {
        throw text::InputError(source, fmt::format("longer than the limit of {} bytes", max_schedule_length));
    }
    Formula formula{Parser{written, source}.parse(), std::string{written}, std::string{source}};
    return [shared = std::make_shared<const Formula>(std::move(formula))](Time time) { return shared->at(time); };
}

} // namespace forage::bus
