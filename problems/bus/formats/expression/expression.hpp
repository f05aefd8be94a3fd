#pragma once

// Schedules use this part of Python's expressions. This header is private to the library.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace forage::bus::detail {

/// Reports what Python would raise, or a limit passed, at a byte of the expression.
class ExpressionError : public std::runtime_error {
public:
    ExpressionError(std::size_t offset, const std::string& cause) : std::runtime_error(cause), offset_(offset) {}

    [[nodiscard]] std::size_t offset() const { return offset_; }

private:
    std::size_t offset_;
};

struct Token {
    enum class Kind : std::uint8_t { number, name, symbol, end };

    Kind kind = Kind::end;
    std::string_view spelling{};
    std::size_t offset = 0;
    std::int64_t number = 0;
};

/// Returns the tokens, the last of which is `end`. Throws ExpressionError.
[[nodiscard]] std::vector<Token> tokenize(std::string_view written);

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

enum class Operation : std::uint8_t {
    constant,
    time,
    tuple,
    list,
    index,
    negate,
    affirm,
    absolute,
    add,
    subtract,
    multiply,
    floor_divide,
    modulo,
    power,
    minimum,
    maximum,
    logical_not,
    logical_and,
    logical_or,
    conditional, // Its operands are then, condition and otherwise.
    chain,       // Its operands are the first value, then one comparison for each further value.
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
    in,
    not_in,
};

struct Expression {
    Operation operation = Operation::constant;
    std::size_t offset = 0;
    std::vector<Expression> operands{};
    Value constant{};
    std::size_t height = 0;
};

/// Parses `lambda t: ...` or its body, working out in advance the parts that do not depend on the time.
[[nodiscard]] Expression parse_expression(std::string_view written);

[[nodiscard]] Value evaluate(const Expression& expression, std::int64_t time);

} // namespace forage::bus::detail
